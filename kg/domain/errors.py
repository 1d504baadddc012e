"""Errors that a user can act on. Each message names the cause and the remedy."""


class KgError(Exception):
    """The base of every error that the product raises on purpose."""


class InputError(KgError):
    """A file, or a value in it, cannot be used."""


class ServerError(KgError):
    """Neo4j cannot be set up, reached or used."""


class QueryError(KgError):
    """Neo4j refused a user's query."""


class NotFoundError(KgError):
    """Nothing has the given name."""


class AmbiguousError(KgError):
    """Several things have the given name."""


def at_least_one(**numbers: int) -> None:
    for name, number in numbers.items():
        if number < 1:
            raise InputError(f"{name} is {number}; it must be 1 or more")

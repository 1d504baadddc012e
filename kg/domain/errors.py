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

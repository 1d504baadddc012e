"""What a user means by a place on a chain, and by a chain."""

import re
from collections.abc import Sequence

from kg.domain.accident_types import TYPE_NAMES
from kg.domain.catalogue import Catalogue, wording_key
from kg.domain.errors import InputError, NotFoundError
from kg.domain.tables import shipped


def codes_at(catalogue: Catalogue, text: str) -> list[str]:
    """An accident type, the risks of a crane part, or a risk with its finer ones."""
    for part in shipped("parts"):
        if wording_key(text) in map(wording_key, part.values()):
            return [code for code, risk in catalogue.items() if risk.part == part["code"]]
    try:
        return catalogue.with_finer(code_of(catalogue, text))
    except NotFoundError as error:
        raise NotFoundError(f"{error}. The parts are {', '.join(part['code'] for part in shipped('parts'))}") from None


def code_of(catalogue: Catalogue, text: str) -> str:
    """A risk or accident type by its code or a catalogue wording. Nothing is guessed."""
    if text.strip().upper() in catalogue:
        return text.strip().upper()
    if code := TYPE_NAMES.get(text.strip().casefold()):
        return code
    key = wording_key(text)
    for wordings in ("own_wordings", "wordings"):
        for code, risk in catalogue.items():
            if key in map(wording_key, getattr(risk, wordings)):
                return code
    raise NotFoundError(f"{text!r} is no risk or accident type in the catalogue; `kg risk TEXT` finds a risk's code")


def chain_of(catalogue: Catalogue, steps: str | Sequence[str]) -> tuple[str, ...]:
    """Steps one by one, or joined by arrows. A loop is turned to start at its first code, as `kg cycles` lists it."""
    words = re.split("->|[>→]", steps if isinstance(steps, str) else ">".join(steps))
    chain = tuple(code_of(catalogue, word) for word in words if word.strip())
    closed = len(chain) > 2 and chain[0] == chain[-1]
    codes = chain[:-1] if closed else chain
    if len(codes) < 2 or len(set(codes)) < len(codes):
        raise InputError("a chain has two codes or more, and only a loop's first comes twice; write it as M1 P2 fall")
    if any(code.islower() for code in chain[:-1]):
        raise InputError("an accident type can only end a chain; write the causes first")
    first = codes.index(min(codes))
    return (*codes[first:], *codes[: first + 1]) if closed else chain

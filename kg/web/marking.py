"""Text cut into pieces that are marked or plain. Templates escape each piece, so no markup is ever built here."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from kg.api.results import Record
from kg.domain.language import language_of

Span = tuple[int, int, str]
Piece = tuple[str, set[str]]
_AROUND = {"en": 130, "zh": 55}


def pieces(text: str, spans: Sequence[Span]) -> list[Piece]:
    """Each stretch of the text with the kinds of the spans that cover it. Spans may overlap."""
    cuts = sorted({0, len(text), *(at for span in spans for at in span[:2])})
    return [(text[a:b], {kind for start, end, kind in spans if start <= a < end}) for a, b in pairwise(cuts)]


def sentences(quotes: Iterable[Record]) -> list[list[Piece]]:
    """Each sentence once, with all its findings marked, and shortened where it runs on far beyond them."""
    spans: dict[str, list[Span]] = {}
    for each in quotes:
        at = each["at"] if "at" in each else max(0, each["quote"].find(each["text"]))
        spans.setdefault(each["quote"], []).append((at, at + len(each["text"]), "phrase"))
    return [_shortened(pieces(text, marks), _AROUND[language_of(text)]) for text, marks in spans.items()]


def _shortened(cut: list[Piece], around: int) -> list[Piece]:
    if cut and not cut[0][1] and len(text := cut[0][0]) > around:
        cut[0] = "…" + _from_a_word(text[-around:]), set()
    if cut and not cut[-1][1] and len(text := cut[-1][0]) > around + 1:
        cut[-1] = _from_a_word(text[:around][::-1])[::-1] + "…", set()
    return cut


def _from_a_word(text: str) -> str:
    return text[text.find(" ", 0, 20) + 1 :]

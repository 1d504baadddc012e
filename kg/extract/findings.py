"""The findings in one window: spans, their codes and status, their links and who is faulted."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from kg.domain.language import language_of
from kg.domain.records import AFFIRMED, LINK_KINDS, STATUSES
from kg.extract import heads
from kg.extract.model import Floats, Model, Reading, sigmoid, softmax
from kg.extract.names import Name
from kg.extract.span_edges import Edges

# Chosen on the development sets. A Chinese report says a thing many times, and a narrative once.
FOUND = {"zh": 0.55, "en": 0.4}
LINKED = 0.2
FAULTED = 0.5
# A span runs on for as long as its tokens keep this share of its peak.
_EDGE = 0.4
_WIDEST_GAP = 12
_SHARES_NEGATION = 0.15
_SURELY_A_FINDING = 0.9

# First token, last token and strength.
Run = tuple[int, int, float]


@dataclass
class Found:
    """A finding by its first and last token. `entry` is the model's nearest one, which `code` may overrule."""

    first: int
    last: int
    entry: int
    code: str | None
    confidence: float
    status: str
    direct: bool
    part: str | None
    party: Name | None = None


def find_spans(reading: Reading, codes: list[str], text: str) -> list[Found]:
    body = reading.window.sentences[reading.window.lead :]
    least = FOUND[language_of(text[body[0].start : body[-1].end])]
    chances = sigmoid(reading.entries)
    chances[: reading.window.lead_tokens] = 0
    anything = sigmoid(reading.tags[:, heads.TOKEN["finding"]][:, 0])
    anything[: reading.window.lead_tokens] = 0
    if anything.max() < _SURELY_A_FINDING and chances.max() < least:
        return []
    sentences, edges = np.array(reading.window.sentence_numbers), Edges(reading.window, text)
    runs = [
        (first, last, int(entry), strength)
        for entry in np.flatnonzero(chances.max(0) >= least)
        for first, last, strength in _joined(_runs(chances[:, entry], sentences, least), edges)
    ]
    found = []
    for first, last, entry, strength in runs:
        around = {at for a, b, _, _ in runs if a < first and b < last + 2 for at in range(a, b + 1)}
        # The negation is this finding's too if its code reaches that far, as in 未进行培训和交底.
        taken = {at for at in around if chances[at, entry] < _SHARES_NEGATION}
        span = described(reading, first, last, entry, codes[entry], strength)
        span.first, span.last = edges.tidied(first, last, taken)
        if span.confidence >= least:
            found.append(span)
    found = [span for span in found if span.code or not any(other.code and overlap(span, other) for other in found)]
    # Plainly a cause, yet no entry fits: it is kept for review, not forced into the nearest.
    for first, last, strength in _runs(anything, sentences, _SURELY_A_FINDING):
        entry = int(chances[first : last + 1].max(0).argmax())
        span = described(reading, *edges.tidied(first, last, set()), entry, heads.UNCATALOGUED, strength)
        if last > first and not any(overlap(span, other) for other in found):
            found.append(span)
    return found


def overlap(one: Found, other: Found) -> bool:
    return one.first <= other.last and other.first <= one.last


def described(reading: Reading, first: int, last: int, entry: int, code: str, confidence: float) -> Found:
    """A span with what the model says of its tokens."""
    tags = reading.tags[first : last + 1]
    weights = softmax(reading.entries[first : last + 1, entry] / np.float32(2))
    status = weights @ softmax(tags[:, heads.TOKEN["status"]])
    # Present and probable are one answer to "did it happen?", so they vote together.
    affirmed = status[: len(AFFIRMED)].sum()
    chosen = status[: len(AFFIRMED)].argmax() if affirmed > 0.5 else 2 + status[len(AFFIRMED) :].argmax()
    part = (weights @ softmax(tags[:, heads.TOKEN["part"]])).argmax()
    return Found(
        first,
        last,
        entry,
        code=None if code == heads.UNCATALOGUED else code,
        confidence=confidence * float(affirmed if affirmed > 0.5 else 1 - affirmed),
        status=STATUSES[chosen],
        direct=bool(weights @ sigmoid(tags[:, heads.TOKEN["direct"]][:, 0]) > 0.5),
        part=heads.PARTS[part - 1] if part else None,
    )


def relate(model: Model, reading: Reading, found: list[Found], names: list[Name]) -> list[tuple[int, int, str, float]]:
    """Sets each finding's party, and returns the links as indexes into `found`, a kind and a confidence."""
    affirmed = [number for number, span in enumerate(found) if span.status in AFFIRMED]
    parties = [name for name in names if name.kind == "organization"]
    if not affirmed or len(affirmed) + len(parties) < 2:
        return []
    spans = [(found[number].first, found[number].last, found[number].entry) for number in affirmed]
    logits = model.score_pairs(reading, spans + [(name.first, name.last, len(model.codes)) for name in parties])
    faults = sigmoid(logits[len(affirmed) :, :, heads.PAIR["fault"]][..., 0])
    for column, number in enumerate(affirmed):
        if parties and faults[:, column].max() >= FAULTED:
            found[number].party = parties[faults[:, column].argmax()]
    linked = sigmoid(logits[..., heads.PAIR["link"]][..., 0])
    return [
        (cause, effect, LINK_KINDS[logits[a, b, heads.PAIR["kind"]].argmax()], float(linked[a, b]))
        for (a, cause), (b, effect) in permutations(enumerate(affirmed), 2)
        if linked[a, b] >= LINKED and linked[a, b] > linked[b, a] and found[cause].code != found[effect].code
    ]


def _runs(chances: Floats, sentences: NDArray[np.int64], least: float) -> Iterator[Run]:
    """The stretch around each peak, within its sentence."""
    left = chances.copy()
    while (peak := float(left.max())) >= least:
        first = last = top = int(left.argmax())
        inside = (left >= _EDGE * peak) & (sentences == sentences[top])
        # One weak token does not end a span.
        while inside[max(first - 2, 0) : first].any():
            first -= 1
        while inside[last + 1 : last + 3].any():
            last += 1
        left[first : last + 1] = 0
        yield first, last, peak


def _joined(runs: Iterable[Run], edges: Edges) -> list[Run]:
    """One code twice in a clause is one finding."""
    joined: list[Run] = []
    for first, last, strength in sorted(runs):
        if joined and first - joined[-1][1] <= _WIDEST_GAP and edges.in_one_clause(joined[-1][1], first):
            first, _, other = joined.pop()
            strength = max(strength, other)
        joined.append((first, last, strength))
    return joined

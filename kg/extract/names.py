"""The names in one window: people, organisations, projects and crane models."""

import re
from dataclasses import dataclass

import numpy as np

from kg.domain.language import HAN, SURNAMES
from kg.extract import heads
from kg.extract.model import Floats, Reading, softmax

# A missed person is a leak, so less evidence is asked of one.
_LEAST_CHANCE = np.array([0.25 if kind == "person" else 0.5 for kind in heads.ENTITIES])
_NOT_IN_A_NAME = " ,，、。;；:：\"“”'"


@dataclass(frozen=True, eq=False)
class Name:
    kind: str
    text: str
    first: int
    last: int
    start: int
    end: int
    chance: float
    # The tags' logits, averaged over the name's tokens.
    tags: Floats

    def shares(self, tag: str) -> Floats:
        return softmax(self.tags[heads.TOKEN[tag]])


def find_names(reading: Reading, text: str) -> list[Name]:
    shares = softmax(reading.tags[:, heads.TOKEN["entity"]])
    opening, going_on = shares[:, 1::2], shares[:, 2::2]
    chances = opening + going_on
    kinds = (chances / _LEAST_CHANCE).argmax(1)
    offsets, sentences = reading.window.offsets, reading.window.sentence_numbers
    runs: list[list[int]] = []
    for token in np.flatnonzero((chances >= _LEAST_CHANCE).any(1)).tolist():
        kind = kinds[token]
        follows = bool(runs) and runs[-1][-1] == token - 1 and sentences[token] == sentences[token - 1]
        # A sentence's first token may be a bare word mark, which shares its character with the second.
        opens = opening[token, kind] > 2 * going_on[token, kind] and offsets[token][0] > offsets[token - 1][0]
        if follows and kinds[token - 1] == kind and not opens:
            runs[-1].append(token)
        else:
            runs.append([token])
    names = []
    for run in runs:
        start, end = offsets[run[0]][0], offsets[run[-1]][1]
        words = text[start:end].strip(_NOT_IN_A_NAME) if start >= 0 else ""
        start, kind = text.index(words, max(start, 0)), kinds[run[0]]
        if heads.ENTITIES[kind] == "person" and re.fullmatch(f"[{HAN}]{{1,2}}", words):
            start, words = _with_both_names(text, start, words)
        if len(words) > 1:
            chance, tags = float(chances[run, kind].mean()), reading.tags[run].mean(0)
            names.append(Name(heads.ENTITIES[kind], words, run[0], run[-1], start, start + len(words), chance, tags))
    return names


def _with_both_names(text: str, start: int, words: str) -> tuple[int, str]:
    """The tokens found may hold only the surname, or only the given name."""
    if words[0] not in SURNAMES and start and text[start - 1] in SURNAMES:
        return start - 1, text[start - 1] + words
    if words in SURNAMES and re.fullmatch(f"[{HAN}]{{2}}", text[start : start + 2]):
        return start, text[start : start + 2]
    return start, words

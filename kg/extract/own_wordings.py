"""Matching spans to wordings that the model was never trained on: a user's entries and synonyms."""

import re
from dataclasses import replace

import numpy as np

from kg.domain.catalogue import Catalogue
from kg.domain.records import Section
from kg.extract.findings import Found, described, overlap
from kg.extract.model import Floats, Model, Reading
from kg.extract.windows import cut_windows

ALIKE = 0.8
# A user's wording takes a span only from shipped wordings that it beats by this much.
_MARGIN = 0.05
_WRITTEN_OUT = 0.9


class OwnWordings:
    def __init__(self, model: Model, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._own = [(risk.code, words) for risk in catalogue.values() for words in risk.own_wordings]
        if not self._own:
            return
        others = [w for risk in catalogue.values() for w in risk.wordings if w not in risk.own_wordings]
        vectors = np.stack([embed(model, words) for words in [*others, *(words for _, words in self._own)]])
        self._centre = vectors[: len(others)].mean(0)
        self._others, self._vectors = np.split(self._unit(vectors), [len(others)])
        self._patterns = [
            (code, re.compile(rf"(?<![A-Za-z]){re.escape(words)}s?(?![A-Za-z])", re.IGNORECASE))
            for code, words in self._own
        ]

    def apply(self, reading: Reading, text: str, found: list[Found]) -> list[Found]:
        """Recodes the spans that are nearest a user's wording, and adds those where one is written out."""
        if not self._own:
            return found
        own = self._written_out(reading, text)
        for span in found:
            vector = self._unit(reading.middle[span.first : span.last + 1].mean(0))
            likeness = self._vectors @ vector
            code, best = self._own[likeness.argmax()][0], float(likeness.max())
            known = any(other.code == code and overlap(span, other) for other in own)
            if not known and best >= max(ALIKE, float((self._others @ vector).max()) + _MARGIN):
                own.append(replace(span, code=code, confidence=span.confidence * best))
        return own + [span for span in found if not any(self._replaces(new, span) for new in own)]

    def _replaces(self, new: Found, old: Found) -> bool:
        """A longer finding around the new one, such as failing to stop it, stays."""
        same_words = overlap(new, old) and old.last - old.first < 1.5 * (new.last - new.first + 1)
        parent = self._catalogue[new.code].parent if new.code else None
        return same_words or (overlap(new, old) and old.code in (None, new.code, parent))

    def _written_out(self, reading: Reading, text: str) -> list[Found]:
        window = reading.window
        starts, ends = np.array(window.offsets).T
        spans: list[Found] = []
        for sentence in window.sentences[window.lead :]:
            for code, pattern in self._patterns:
                for match in pattern.finditer(text, sentence.start, sentence.end):
                    tokens = np.flatnonzero((starts < match.end()) & (ends > match.start()))
                    entry = int(reading.entries[tokens].max(0).argmax())
                    # The model still says whether it happened, was ruled out or is advice.
                    span = described(reading, int(tokens[0]), int(tokens[-1]), entry, code, _WRITTEN_OUT)
                    if not any(other.code == code and overlap(span, other) for other in spans):
                        spans.append(span)
        return spans

    def _unit(self, vectors: Floats) -> Floats:
        centred = vectors - self._centre
        unit: Floats = centred / np.linalg.norm(centred, axis=-1, keepdims=True)
        return unit


def read_phrase(model: Model, words: str) -> Reading:
    """A phrase read as if it stood among a report's causes."""
    return model.read(cut_windows(model.tokenizer, words, [Section("causes", 0, len(words))])[0][0])


def embed(model: Model, words: str) -> Floats:
    vector: Floats = read_phrase(model, words).middle.mean(0)
    return vector

"""Which risk a typed phrase means."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from kg.domain.catalogue import Catalogue, wording_key

if TYPE_CHECKING:
    from kg.extract.extractor import Extractor

# A lookup has no sentence around it to go by, so it must be surer than a finding in a report.
SURE = 0.75
_WORTH_LISTING = 0.25
_MOST_CANDIDATES = 8


class PhraseMatch(NamedTuple):
    code: str | None
    # "code", "wording" or "model".
    matched_by: str | None
    candidates: list[str]


class PhraseMatcher:
    """The model is loaded only for a phrase that the catalogue does not have."""

    def __init__(self, catalogue: Catalogue, extractor: Callable[[], "Extractor"]) -> None:
        self._catalogue, self._extractor = catalogue, extractor
        self._codes = {wording_key(words): risk.code for risk in catalogue.values() for words in risk.wordings}
        self._codes |= {wording_key(words): risk.code for risk in catalogue.values() for words in risk.own_wordings}

    def match(self, phrase: str) -> PhraseMatch:
        key = wording_key(phrase)
        for code in (phrase.strip().upper(), key.upper()):
            if code in self._catalogue:
                return PhraseMatch(code, "code", [])
        if not key:
            return PhraseMatch(None, None, [])
        if key in self._codes:
            return PhraseMatch(self._codes[key], "wording", [])
        read = self._read(phrase)
        best = next((code for code, chance in read[:1] if chance >= SURE), None)
        partial = [code for words, code in self._codes.items() if key in words and (len(key) > 2 or not key.isascii())]
        candidates = dict.fromkeys([*(code for code, _ in read), *([] if best else partial)])
        others = [code for code in candidates if code != best][:_MOST_CANDIDATES]
        return PhraseMatch(best, best and "model", others)

    def _read(self, phrase: str) -> list[tuple[str, float]]:
        """The risks that the model reads in the phrase, likeliest first. Asking how to prevent one counts too."""
        from kg.extract.model import sigmoid
        from kg.extract.own_wordings import read_phrase

        extractor, words = self._extractor(), " ".join(phrase.split())
        reading = read_phrase(extractor.model, words)
        chances = dict(zip(extractor.model.codes, sigmoid(reading.entries.max(0)).tolist(), strict=True))
        for span in extractor.findings(reading, words):
            if span.code and span.code != extractor.model.codes[span.entry]:
                chances[span.code], chances[extractor.model.codes[span.entry]] = max(span.confidence, SURE), 0
        listed = [(code, chance) for code, chance in chances.items() if code in self._catalogue]
        return sorted((pair for pair in listed if pair[1] >= _WORTH_LISTING), key=lambda pair: -pair[1])

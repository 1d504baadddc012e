"""A span's ends are moved to where a reader would put them: whole words, and its negation."""

import re
from itertools import pairwise

from kg.extract.windows import Window

_BREAK = re.compile(r"[，,、；;：:。！？]|^\.$")
_NEGATION = re.compile(r"(?i)未|没有?|无|不|(?:no|not|never|without|failed)$")
# A piece of a clause this short is left out of a span, or taken into it. In tokens.
_SCRAP = 3
_NEGATION_WITHIN = 14


class Edges:
    def __init__(self, window: Window, text: str) -> None:
        offsets, sentences = window.offsets, window.sentence_numbers
        self._words = [text[start:end] if start >= 0 else "" for start, end in offsets]
        # Whether each token goes on with the Latin word before it.
        self._glued = [False] + [
            before[1] >= token[0] > 0 and bool(re.fullmatch("[A-Za-z0-9]{2}", text[token[0] - 1 : token[0] + 1]))
            for before, token in pairwise(offsets)
        ]
        # Each token's clause, as a range of tokens. A mark of punctuation is in none.
        self._clauses: list[range] = []
        start = 0
        for at, word in enumerate([*self._words, "。"]):
            is_break = bool(_BREAK.search(word)) and len(word.strip()) == 1
            if is_break or sentences[at] != sentences[start]:
                self._clauses += [range(start, at)] * (at - start) + [range(0)] * is_break
                start = at + is_break

    def in_one_clause(self, one: int, other: int) -> bool:
        return one in self._clauses[other]

    def tidied(self, first: int, last: int, taken: set[int]) -> tuple[int, int]:
        """`taken` are the tokens of findings around this one: in 未制止违章作业 the 未 is not the violation's."""
        pieces = [
            (max(clause.start, first), min(clause.stop - 1, last), clause)
            for clause in dict.fromkeys(self._clauses[first : last + 1])
            if clause
        ]
        pieces = [(a, b, clause) for a, b, clause in pieces if b - a + 1 >= min(_SCRAP, len(clause))] or pieces
        if not pieces:
            return first, last
        (first, _, opening), (_, last, closing) = pieces[0], pieces[-1]
        if not any(_NEGATION.match(word) for word in self._words[first : first + 2]):
            before = range(first - 1, max(opening.start, first - _NEGATION_WITHIN) - 1, -1)
            negation = next((at for at in before if _NEGATION.match(self._words[at])), None)
            near = negation is not None and (not self._words[negation].isascii() or first - negation <= _SCRAP)
            if negation is not None and near and negation not in taken:
                first = negation
        if not self._words[last].isascii() and closing.stop - 1 - last < _SCRAP:
            last = closing.stop - 1
        return self.whole_words(first, last)

    def whole_words(self, first: int, last: int) -> tuple[int, int]:
        while self._glued[first]:
            first -= 1
        while last + 1 < len(self._glued) and self._glued[last + 1]:
            last += 1
        return first, last

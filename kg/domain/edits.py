"""Replacing parts of a text while keeping track of offsets into it."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


class EditedText:
    """A text after edits. Of two edits that overlap, the earlier, then longer, one covers both."""

    def __init__(self, text: str, edits: Iterable[Edit]) -> None:
        self._edits: list[Edit] = []
        for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if self._edits and edit.start < self._edits[-1].end:
                self._edits[-1] = self._edits[-1]._replace(end=max(edit.end, self._edits[-1].end))
            else:
                self._edits.append(edit)
        self._starts = [edit.start for edit in self._edits]
        self._new_starts: list[int] = []
        pieces, done, length = [], 0, 0
        for edit in self._edits:
            pieces += [text[done : edit.start], edit.replacement]
            self._new_starts.append(length + edit.start - done)
            length, done = self._new_starts[-1] + len(edit.replacement), edit.end
        self.text = "".join(pieces) + text[done:]

    def offset(self, old: int, *, closing: bool = False) -> int:
        """Where an offset now lies. One inside an edit moves to its start or, if `closing`, its end."""
        index = bisect_right(self._starts, old) - 1
        if index < 0:
            return old
        edit, start = self._edits[index], self._new_starts[index]
        if old == edit.start or (old < edit.end and not closing):
            return start
        return start + len(edit.replacement) + max(old - edit.end, 0)

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.offset(start), self.offset(end, closing=True)

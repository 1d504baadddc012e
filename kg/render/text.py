"""Fitting words to a space without knowing the reader's fonts."""

import re
from unicodedata import east_asian_width

_WIDE = "\u2e80-\u9fff\uff00-\uffef"
# A line may break after a space or a Chinese character, but not before closing punctuation or in a listed term.
_PIECE = re.compile(rf"(?:(?<=、)[\u4e00-\u9fff]{{1,8}}|[（“]?[{_WIDE}]|[^\s{_WIDE}]{{1,18}})[，。、；：）”,.;:)]* ?")


def tidy(text: object) -> str:
    """One line, without the characters that XML forbids."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", str(text)).split())


def ems(text: str) -> float:
    """About how wide it is in a sans-serif font."""
    return sum(map(_letter_ems, text))


def clipped(text: str, room: float, *, keep_end: bool = False) -> str:
    """As much as fits in `room` ems, cut between words, with an ellipsis where it was cut."""
    if ems(text) <= room:
        return text
    pieces, kept, used = _PIECE.findall(text), [], 1.0
    for piece in reversed(pieces) if keep_end else pieces:
        if (used := used + ems(piece)) > room:
            break
        kept.append(piece)
    lead = " " * text.startswith(" ")
    return f"…{''.join(reversed(kept))}" if keep_end else f"{lead}{''.join(kept).rstrip()}…"


def wrapped(text: str, room: float, most: int = 3) -> list[str]:
    """At most `most` lines of `room` ems."""
    lines = [""]
    for piece in _PIECE.findall(tidy(text)):
        if lines[-1] and len(lines) < most and ems(lines[-1] + piece.rstrip()) > room:
            lines.append("")
        lines[-1] += piece
    return [*(line.strip() for line in lines[:-1]), clipped(lines[-1].strip(), room)]


def _letter_ems(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1
    return 0.29 if letter in "fijlrtI .,:;-()" else 0.85 if letter in "mwMW%" else 0.7 if letter.isupper() else 0.56

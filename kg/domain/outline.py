"""The numbering that opens a heading or a list item."""

import re

_NUMERAL = "[一二三四五六七八九十]{1,3}"
# Outermost first, as Chinese official documents nest them.
_LEVELS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"第{_NUMERAL}(?:章|部分)|{_NUMERAL}\s*[、.．]|[IVX]{{1,4}}\.\s",
        rf"[（(]{_NUMERAL}[)）]、?",
        r"\d{1,2}\s*[.、．](?!\d(?!\d{3}年))|\d{1,2}[,，](?!\s?\d)|\d{1,2}\.0\s",
        r"[（(]\d{1,2}[)）]|\d{1,2}[)）]|\d{1,2}(?:\.\d{1,2})+\.?\s(?=[^a-z\d])",
        r"[①-⑳•●▪]|[-*]\s|\(?[a-z]\)\s",
    )
)


def numbering(line: str) -> tuple[int | None, str]:
    """A line's depth in the outline (None if it has no number), and the line without its number."""
    for level, pattern in enumerate(_LEVELS, 1):
        if found := pattern.match(line):
            return level, line[found.end() :].strip()
    return None, line

"""Word draws the numbers of automatic lists itself. Headings are told by their numbers, so they are put back."""

import re
from collections import defaultdict
from typing import Any

import cn2an

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


class Numbering:
    """Ask for each paragraph's label once, in the document's order."""

    def __init__(self, document: Any) -> None:
        parts = [each.target_part for each in document.part.rels.values() if each.reltype.endswith("/numbering")]
        self._definitions = parts[0].element if parts else None
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._styles = {style.style_id: style.element for style in document.styles}

    def label(self, paragraph: Any) -> str:
        holders = [paragraph._p, self._styles.get(paragraph._p.style)]
        found = [each for holder in holders if holder is not None for each in holder.xpath("w:pPr/w:numPr")]
        if not found or self._definitions is None:
            return ""
        name, depth = _value(found[0], "numId", "0"), int(_value(found[0], "ilvl", "0"))
        levels = self._definitions.xpath(
            f"w:abstractNum[@w:abstractNumId = ../w:num[@w:numId = {int(name)}]/w:abstractNumId/@w:val]/w:lvl"
        )
        if depth >= len(levels):
            return ""
        if _value(levels[depth], "numFmt") == "bullet":
            return "• "
        counts = self._counts[name] = {at: n for at, n in self._counts[name].items() if at <= depth}
        counts[depth] = counts.get(depth, 0) + 1

        def shown(slot: re.Match[str]) -> str:
            level = levels[min(int(slot[1]) - 1, depth)]
            count = int(_value(level, "start", "1")) + counts.get(int(slot[1]) - 1, 1) - 1
            return _written(count, _value(level, "numFmt"))

        return re.sub("%([1-9])", shown, _value(levels[depth], "lvlText")) + " "


def _value(element: Any, child: str, default: str = "") -> str:
    found = element.find(_W + child)
    return default if found is None else str(found.get(f"{_W}val", default))


def _written(count: int, form: str) -> str:
    if re.search("chinese|japanese|taiwanese|ideograph", form):
        return str(cn2an.an2cn(count))
    if form.startswith("decimalEnclosedCircle") and 0 < count <= 20:
        return chr(ord("①") + count - 1)
    return chr(ord("a") + (count - 1) % 26) if form.endswith("Letter") else str(count)

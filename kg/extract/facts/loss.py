"""The direct economic loss, in yuan."""

import re

from kg.domain.numbers import ARABIC, CHINESE, UNITS, number

_CHINESE = re.compile(
    rf"(?:(?<!间接)经济|财产|直接)损失[^。；\d\n]{{0,14}}?\n?[^。；\d\n]{{0,4}}?(?P<sum>{ARABIC}|{CHINESE})[余多]?"
    r"(?:(?P<unit>[百千]?万|亿)(?![余多]?[美港欧日]元)[余多]?元?|元)(?![余多]?元?以[上下])"
)
_ENGLISH = re.compile(
    rf"(?i)\bloss(?:es)?\b[^.\d\n]{{0,40}}?(?P<sign>RMB|CNY|¥)? ?(?P<sum>{ARABIC}) ?(?P<unit>million|billion)?"
    r"(?(sign)| ?(?:yuan|RMB|CNY))"
)


def direct_loss(text: str) -> int | None:
    """The first sum given as the loss; not a threshold quoted from law, nor a sum in another currency."""
    found = _CHINESE.search(text) or _ENGLISH.search(text)
    try:
        return round(number(found["sum"]) * UNITS.get((found["unit"] or "").lower(), 1)) if found else None
    except ValueError:
        return None

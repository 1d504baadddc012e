"""Counts and sums of money as reports and tables write them."""

import re
from decimal import Decimal

ENGLISH_NUMBERS = {
    word: number
    for number, word in enumerate(
        "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "  # noqa: SIM905
        "sixteen seventeen eighteen nineteen twenty".split()
    )
}
ARABIC = r"\d{1,3}(?:[,，]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?"
CHINESE = "[零〇一二两三四五六七八九十百千]+"
UNITS = {
    "万": 10**4,
    "亿": 10**8,
    "千": 10**3,
    "百万": 10**6,
    "千万": 10**7,
    "million": 10**6,
    "billion": 10**9,
}


def number(words: str) -> Decimal:
    """The value of 1,200, 3.5, 十二 or "four". Anything else is a ValueError."""
    if re.fullmatch(ARABIC, words):
        return Decimal(re.sub("[,，]", "", words))
    if words.lower() in ENGLISH_NUMBERS:
        return Decimal(ENGLISH_NUMBERS[words.lower()])
    if not re.fullmatch(CHINESE, words):
        raise ValueError(words)
    import cn2an

    return Decimal(int(cn2an.cn2an(words.replace("〇", "零"), "normal")))

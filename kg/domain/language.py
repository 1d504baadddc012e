"""Telling Chinese from English."""

import re
from functools import cache
from typing import Any

from kg.domain.records import Language

HAN = "\u3400-\u9fff"


def language_of(text: str) -> Language:
    """Chinese when its characters outnumber the Latin words."""
    return "zh" if len(re.findall(f"[{HAN}]", text)) > len(re.findall("[A-Za-z]+", text)) else "en"


def simplified(text: str) -> str:
    """Traditional characters as simplified ones, one for one."""
    return text if text.isascii() else str(_to_simplified().convert(text))


@cache
def _to_simplified() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")

"""Telling Chinese from English."""

import re

from kg.domain.records import Language

HAN = "\u3400-\u9fff"


def language_of(text: str) -> Language:
    """Chinese when its characters outnumber the Latin words."""
    return "zh" if len(re.findall(f"[{HAN}]", text)) > len(re.findall("[A-Za-z]+", text)) else "en"

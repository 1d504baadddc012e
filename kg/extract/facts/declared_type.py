"""The type of accident that a Chinese report declares."""

import re

from kg.domain.accident_types import TYPE_NAMES

_TYPES = {name: code for name, code in TYPE_NAMES.items() if not name.isascii() and code != "other"} | {
    "高空坠落": "fall",
    "坠亡": "fall",
    "垮塌": "collapse",
    "爆燃": "explosion",
    "闪爆": "explosion",
    "中毒": "poisoning",
    "窒息": "poisoning",
    "溺水": "drowning",
    "起重机械伤害": "lifting",
}
_NAME = "|".join(sorted(_TYPES, key=len, reverse=True))
_CLASSIFIED = re.compile(rf"事故类[别型][为是:：]+({_NAME})")
_CALLED = re.compile(rf"({_NAME})(?:一般|较大|重大|特别|生产|安全|责任|死亡|伤亡|亡人|致人|涉险|类|的|[（()）])*事故")
_IN_GENERAL = re.compile("预防|防止|防范|预案|类似|杜绝|避免")


def declared_type(text: str) -> str | None:
    if classified := _CLASSIFIED.search(text):
        return _TYPES[classified[1]]
    for called in _CALLED.finditer(text):
        if not _IN_GENERAL.search(text, max(called.start() - 8, 0), called.end() + 6):
            return _TYPES[called[1]]
    return None

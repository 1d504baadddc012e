"""Telling Chinese from English."""

import re
from functools import cache
from typing import Any

from kg.domain.records import Language

HAN = "\u3400-\u9fff"
# The commonest, which nine people in ten have.
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪"
    "范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜"
)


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

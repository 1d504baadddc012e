"""Whether a project's name picks out one site, and whether a text speaks of that site."""

import re

_COMMON = re.compile(
    r"(?i)[某*]+\w?|\d+[#号]?|[一二三四五六七八九十]+(?:期|标段|标|区)|项目|工程|工地|在建|建设|建筑|施工|现场|住宅|小区|商业|商住|"
    r"办公|综合|教学|宿舍|厂房|车间|仓库|房屋|自建房|民房|安置房|装修|装饰|改造|扩建|新建|改建|维修|"
    r"修缮|防水|防漏|边坡|基坑|支护|污水|管网|管道|园区|工业|企业|物业|老旧|提升|拆除|安装|屋面|道路|市政|外墙|楼|栋|该|本|事故|"
    r"\b(?:the|a|new|project|site|construction|building|development|residential|commercial|office|apartments?|"
    r"high|rise|tower|bridge|highway|plant|hospital|school|hotel|warehouse|parking|garage|phase|block)\b|\W"
)
_ENDING = re.compile(r"(?i)(?:在建|建设|施工|工程|项目|工地|现场|\s(?:project|site|construction|development))+$")
_PLACE = re.compile(r"(.{2,4}?)[省市县区镇](?=.{4})")
_MASKED = re.compile("[某*]")


def is_named_site(name: str) -> bool:
    """住宅楼项目 could be anywhere; 华容明珠三期 could not."""
    particular = _COMMON.sub("", name)
    return len(particular) >= (4 if name.isascii() else 2) and not _MASKED.search(name)


def speaks_of_site(text: str, name: str) -> bool:
    """Whether the text has the name's own words and each place in it, however it joins them."""
    rest, places = _ENDING.sub("", name), []
    while place := _PLACE.match(rest):
        places.append(place[1])
        rest = rest[place.end() :]
    return all(words.casefold() in text.casefold() for words in (rest, *places))

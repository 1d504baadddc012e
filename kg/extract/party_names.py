"""The names of organisations: where one ends, which are short for which, and which name a firm in full."""

import re
from collections.abc import Collection, Mapping

# What a report calls a party when it does not name it.
GENERIC_NAMES = {
    name: role
    for role, names in {
        "client": "建设单位 业主单位 建设方 发包单位",
        "contractor": "施工总承包单位 总承包单位 总包单位 施工单位 总包方 施工方",
        "subcontractor": "劳务分包单位 专业分包单位 分包单位 劳务单位",
        "supervisor": "监理单位 监理方",
        "installer": "安拆单位 安装单位 拆卸单位 维保单位",
        "lessor": "租赁单位 出租单位 产权单位",
        "manufacturer": "制造单位 生产厂家",
        "designer": "设计单位",
        "inspector": "检测单位 检验单位 检测机构",
    }.items()
    for name in names.split()
}
_ENDING = "公司|集团|项目部|[院所厂局厅站队]|政府|委员?会|党委|办事处|办公室|办|中心|街道|单位"
_UP_TO_ENDING = re.compile(f".{{2,}}(?:{_ENDING})")
_REST_OF_ENDING = re.compile(
    r"[^\W与和及的在对将向为等未是由]{0,6}?(?:有限(?:责任)?公司|公司)|[\w]{0,2}?(?:政府|[局站])"
)
_LEGAL_FORM = re.compile(
    r"(?i).{4}(?:有限(?:责任)?公司|总公司|研究院|设计院)(?:.{1,8}公司)?$"
    r"|\w,? (?:inc|llc|ltd|limited|plc|corp|corporation|gmbh|co)\.?$"
)
_PLACED_AUTHORITY = re.compile(r"[^省市县]{2,}[省市县].*(?:局|厅|政府|委员会|办事处|站)$")
_PLACED = re.compile(r"\w{2,3}[省市县区]")
_MASKED = re.compile(r"[某*×]|XX")


def completed(words: str, following: str) -> str:
    """The model's span may stop just short of a name's ending, or run on past it."""
    if words.isascii() or words in GENERIC_NAMES or _UP_TO_ENDING.fullmatch(words):
        return words
    cut, rest = _UP_TO_ENDING.match(words), _REST_OF_ENDING.match(following)
    return cut[0] if cut else words + rest[0] if rest else words


def has_ending(words: str) -> bool:
    return words.isascii() or bool(_UP_TO_ENDING.fullmatch(words))


def without_strays(words: str, counts: Mapping[str, int]) -> str:
    """A name found once with a stray word before it is the name that the text has more often."""
    inner = [other for other in counts if other != words and words.endswith(other) and len(words) - len(other) <= 3]
    usual = max(inner, key=lambda other: (counts[other], other), default=words)
    return usual if counts[words] == 1 and counts[usual] > 2 and not _PLACED.match(words) else words


def full_form(words: str, longer: Collection[str]) -> str:
    """The one longer name that these words abbreviate, or else the words themselves."""
    if _LEGAL_FORM.search(words):
        # Two firms may differ by one word in the middle, but not by the start of the name alone.
        found = [full for full in longer if full.endswith(words)]
        return found[0] if len(found) == 1 else words
    abbreviates = re.compile(".*?".join(map(re.escape, re.findall(r"[A-Za-z0-9]+|\w", words))), re.IGNORECASE)
    # A bureau is no short form of its own inspection station.
    found = [full for full in longer if abbreviates.search(full) and (words.isascii() or full[-1] == words[-1])]
    found = found or [full for full in longer if abbreviates.search(full) and _LEGAL_FORM.search(full)]
    return found[0] if len(found) == 1 else words


def is_full_name(name: str) -> bool:
    return not _MASKED.search(name) and bool(_LEGAL_FORM.search(name) or _PLACED_AUTHORITY.match(name))

"""The organisations of a report: one for all the ways in which it is named."""

import re
from collections.abc import Sequence

import numpy as np

from kg.domain.records import PARTY_ROLES, Organization
from kg.extract.names import Name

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
_GENERIC_ENGLISH = re.compile(r"(?i)(?:the )?(?:general |sub|main |principal )?(?:contractor|employer|company)")
_SHORT_FORM = re.compile(r"[（(,，](?:以下|下文|下)[均统]?简?称为?[:：]?[“\"]?([^”\"）)，,]{2,20})")
_LEGAL_FORM = re.compile(
    r"(?i).{2}(?:有限(?:责任)?公司|总公司|研究院|设计院)(?:.{1,8}公司)?$"
    r"|\w,? (?:inc|llc|ltd|limited|plc|corp|corporation|gmbh|co)\.?$"
)
_PLACED_AUTHORITY = re.compile(r"[^省市县]{2,}[省市县].*(?:局|厅|政府|委员会|办事处|站)$")
_MASKED = re.compile(r"[某*×]|XX")


class Parties:
    """`organizations` are the firms named, and the authorities and unnamed parties that are faulted."""

    def __init__(self, text: str, names: Sequence[Name], faulted: Sequence[Name]) -> None:
        mentions: dict[str, list[Name]] = {}
        for name in (*names, *faulted):
            if name.kind == "organization":
                mentions.setdefault(name.text, []).append(name)
        declared = {
            short[1]: name.text
            for name in reversed(names)
            if name.kind == "organization" and (short := _SHORT_FORM.match(text, name.end))
        }
        self._full: dict[str, str] = {}
        groups: dict[str, list[Name]] = {}
        # Longest first, so that a short form finds its full name in place.
        for words in sorted(set(mentions) - set(GENERIC_NAMES), key=lambda words: (-len(words), words)):
            full = self._full.get(declared.get(words, "")) or _full_form(words, groups)
            self._full[words] = full
            groups.setdefault(full, []).extend(mentions[words])
        roles = {full: _role(group) for full, group in groups.items()}
        for words in sorted(set(mentions) & set(GENERIC_NAMES)):
            named = [full for full in groups if roles[full] == GENERIC_NAMES[words]]
            self._full[words] = named[0] if len(named) == 1 else words
            roles.setdefault(self._full[words], GENERIC_NAMES[words])
        at_fault = {self.name_of(name) for name in faulted}
        self.organizations = tuple(
            Organization(full, role, _is_full_name(full))
            for full, role in sorted(roles.items())
            if full in at_fault or (full in groups and role != "authority" and _is_firm(full, groups[full]))
        )

    def name_of(self, name: Name) -> str:
        return self._full[name.text]


def _full_form(words: str, groups: dict[str, list[Name]]) -> str:
    """The one longer name that these words abbreviate, or else the words themselves."""
    if _LEGAL_FORM.search(words):
        return words
    pieces = re.findall(r"[A-Za-z0-9]+|\w", words)
    abbreviates = re.compile(".*?".join(map(re.escape, pieces)), re.IGNORECASE)
    # A bureau is no short form of its own inspection station.
    longer = [full for full in groups if abbreviates.search(full) and (words.isascii() or full[-1] == words[-1])]
    longer = longer or [full for full in groups if abbreviates.search(full) and _LEGAL_FORM.search(full)]
    return longer[0] if len(longer) == 1 else words


def _role(names: list[Name]) -> str:
    return PARTY_ROLES[int(np.sum([name.shares("party_role") ** 2 for name in names], axis=0).argmax())]


def _is_firm(name: str, mentions: list[Name]) -> bool:
    sure = max(mention.chance for mention in mentions) > 0.8
    return sure and len(name) > 3 and not _GENERIC_ENGLISH.fullmatch(name)


def _is_full_name(name: str) -> bool:
    return not _MASKED.search(name) and bool(_LEGAL_FORM.search(name) or _PLACED_AUTHORITY.match(name))

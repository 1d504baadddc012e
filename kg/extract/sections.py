"""A report's headings divide it into sections."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kg.domain.language import HAN
from kg.domain.outline import numbering
from kg.domain.records import Section

_THE = "(?:the |accident |incident |main |key |probable )*"
# The first that matches names the section. Chinese patterns are searched for; English ones fill the heading.
_KINDS = tuple(
    (kind, re.compile(f"{chinese}|^{_THE}(?:{english})$", re.IGNORECASE))
    for kind, chinese, english in (
        ("causes", "直接.{0,3}间接原因", "(?:direct|immediate) and \\w+ causes"),
        ("direct", "直接原因(?:分析|认定)?$|技术原因$", "(?:direct|immediate|proximate|technical) causes?"),
        (
            "indirect",
            "(?:间接|管理|深层次?|根本|次要)(?:方面的?)?原因(?:分析|认定)?$",
            "(?:indirect|underlying|root|contribut\\w+|management|organi[sz]ational|basic|and| )+"
            "(?:causes?|factors?|failings|failures)",
        ),
        (
            "causes",
            "(?<!死亡)原因(?:初步)?(?:分析|认定|调查|如下|$|[及和与、])|^(?:事故的?)?(?:类别.)?性质",
            "causes?(?: of .*| analysis)?|caus\\w+ (?:factors|analysis)|analysis(?: .*)?|conclusions?"
            "|(?:investigation )?findings(?: .*)?|why it happened",
        ),
        ("problems", "(?:存在|暴露出?|发现)的?(?:主要|突出)?问题|主要问题$", "problems (?:found|identified)"),
        (
            "measures",
            "(?:防范|整改|预防|改进|防控|对策).{0,6}(?:措施|建议|意见)|措施建议$|教训$|工作(?:建议|要求)$|^建议$",
            "(?:safety )?recommend\\w+(?: .*)?|lessons?(?: learn\\w+)?|prevention"
            "|(?:corrective|preventive|preventative|remedial|and| )+(?:actions?|measures)",
        ),
        (
            "responsibility",
            "责任的?(?:认定|划分|分析|追究)|处理的?(?:建议|意见|人员|单位)|责任.*处理|追究|问责|追责|处罚|处分|履职情况",
            "(?:responsibilit\\w+|liability|accountability|citations?|enforcement|penalties)(?: .*)?",
        ),
        (
            "summary",
            "^(?:事故)?(?:摘要|概述|简况|概要)$|^前言$",
            "(?:executive )?summary|abstract|overview|synopsis",
        ),
        (
            "course",
            "经过|概况|基本情况|救援|应急处置|伤亡|经济损失|勘[查察验]|善后",
            "(?:course|sequence|description|circumstances|details)(?: of .*)?|background|introduction"
            "|what happened|investigation|narrative|events?|timeline",
        ),
    )
)
_LONGEST_HEADING = {True: 32, False: 60}
_LONGEST_UNNUMBERED = 16


class _Heading(NamedTuple):
    start: int
    level: int | None
    kind: str | None


def find_sections(text: str) -> tuple[Section, ...]:
    """Sections that cover the text. One without known headings is a single `narrative`."""
    headings = list(_headings(text))
    kinds = {heading.kind for heading in headings}
    if not kinds - {None, "course", "summary"}:
        return (Section("narrative", 0, len(text)),)
    # "Problems found" are the indirect causes, unless the report has already given those.
    problems = "responsibility" if "indirect" in kinds else "indirect"
    # Without a cause section the faults are told in the story itself.
    has_causes = kinds & {"causes", "direct", "indirect", "problems"}
    names = {"problems": problems} if has_causes else {"summary": "narrative", "course": "narrative"}
    starts: list[tuple[int, str]] = []
    for start, kind in {0: "summary", **dict(_walk(headings))}.items():
        if not starts or starts[-1][1] != names.get(kind, kind):
            starts.append((start, names.get(kind, kind)))
    ends = [start for start, _ in starts[1:]] + [len(text)]
    return tuple(Section(kind, start, end) for (start, kind), end in zip(starts, ends, strict=True))


def _headings(text: str) -> Iterator[_Heading]:
    for line in re.finditer(".+", text):
        level, rest = numbering(line[0])
        words = re.split("[：:。]", rest, maxsplit=1)[0].strip()
        chinese = bool(re.search(f"[{HAN}]", words))
        words = re.sub(r"[（(][^)）]*[)）]$|(?<=原因)[是为有]$", "", words if chinese else re.sub(r"^\d+ ", "", words))
        longest = _LONGEST_UNNUMBERED if chinese and level is None else _LONGEST_HEADING[chinese]
        kind = None
        if len(words) <= longest and not re.search("[，,；]|^[和及与为]", words):
            kind = next((kind for kind, pattern in _KINDS if pattern.search(words)), None)
        if kind or level is not None:
            yield _Heading(line.start(), level if chinese else None, kind)


def _walk(headings: list[_Heading]) -> Iterator[tuple[int, str]]:
    """The section in force after each heading. An unknown heading takes its parent's."""
    parents: list[tuple[int, str]] = []
    for start, level, kind in headings:
        if level is None:
            if kind and not (kind == "problems" and parents and parents[-1][1] == "indirect"):
                parents = [(1, kind)]
                yield start, kind
            continue
        closed = None
        while parents and parents[-1][0] >= level:
            closed = parents.pop()[1]
        parent = parents[-1][1] if parents else None
        if kind is None or not _may_open(kind, parent):
            kind = _inherited(level, parent, closed)
        parents.append((level, kind))
        yield start, kind


def _inherited(level: int, parent: str | None, closed: str | None) -> str:
    """The section of a heading that names none. `closed` is that of the heading which it ends."""
    if level == 1:
        return closed if closed in ("responsibility", "measures") else "course"
    # A list's items are often numbered at the depth of the heading above them.
    return closed if closed and level >= 3 else parent or closed or "course"


def _may_open(kind: str, parent: str | None) -> bool:
    """Items such as 加强应急救援 in a list of measures, or of faults, are no headings."""
    if parent == "measures" or (parent == "indirect" and kind == "problems"):
        return False
    if parent == "responsibility":
        return kind in ("measures", "direct", "indirect", "causes")
    return kind != "course" or parent in (None, "summary", "course", "causes")

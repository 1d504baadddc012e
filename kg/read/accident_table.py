"""A user's table of accidents with their figures, and of inspections that found no accident."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from kg.domain.accident_types import grade_of
from kg.domain.cases import Case
from kg.domain.catalogue import Catalogue, wording_key
from kg.domain.provinces import province_named
from kg.domain.records import Facts
from kg.domain.tables import shipped, split
from kg.read import cells
from kg.read.forms import PROJECT, reading, rows_in, tidy
from kg.read.sheet import Sheet

_UNITS = {
    "risk": split("risk;risks;risk code;risk factor;risk factors;tertiary risk;风险;风险因素;三级风险;三级风险因素"),
    "crane": split("crane;crane id;tower crane;unit;塔机;塔吊;塔机编号;塔吊编号;设备;设备编号;起重设备;单元"),
    "project": PROJECT,
    "part": split("part;parts;crane part;部位;事故部位"),
    "province": split("province;省;省份;地区"),
}
_FIGURES = {
    "deaths": split("deaths;fatalities;killed;死亡;死亡人数"),
    "serious_injuries": split("serious injuries;seriously injured;重伤;重伤人数"),
    "loss_cny": split("loss cny;loss yuan;loss wan;loss;economic loss;direct loss;直接经济损失;经济损失;直接损失;损失"),
    "grade": split("grade;severity;severity level;severity factor;等级;事故等级;严重程度"),
}
_NAMES = _UNITS | _FIGURES
_NAMES |= {
    "id": split("accident id;id;事故编号;编号"),
    "date": split("date;accident date;日期;事故日期;发生日期;事故时间;时间"),
    "accidents": split("accidents;frequency;事故数;事故次数;事故起数;频次"),
}
# Mildest first.
_GRADES = {
    "general": "一般;1",
    "larger": "较大;relatively large;3",
    "major": "重大;7",
    "particularly_serious": "特别重大;特大;9",
}
_GRADE_NAMED = {wording_key(name): grade for grade, names in _GRADES.items() for name in (grade, *split(names))}
_SINGLE = ("date", "province", "project", "crane_model")
_TOTALS = {"total", "totals", "sum", "合计", "总计", "小计"}


@dataclass(frozen=True)
class AccidentTable:
    """A crane's name is in `crane_model`. A risk outside the catalogue keeps its own name."""

    accidents: list[Case]
    inspections: list[Case]
    conflicts: list[dict[str, Any]]
    fields: frozenset[str]

    @property
    def likeliest_unit(self) -> str:
        return next(field for field in _UNITS if field in self.fields)


def read_accident_table(path: Path, catalogue: Catalogue) -> AccidentTable:
    """Rows with one id, or else one date, project and crane, are one accident. The graver figure counts."""
    wanted = f"column for a unit ({', '.join(_UNITS)}) beside one for a figure ({', '.join(_FIGURES)})"
    groups: dict[object, list[Case]] = defaultdict(list)
    inspections, conflicts = [], []
    with reading(path):
        rows = rows_in(path, _NAMES, lambda has: bool(has & _UNITS.keys() and has & _FIGURES.keys()), wanted)
        reader = _RowReader(catalogue, rows)
        for sheet, number in rows:
            is_total = next(filter(None, sheet.table.rows[number])).casefold().rstrip(":：") in _TOTALS
            # A footnote is no accident either.
            if is_total or not any(sheet.cell(number, field) for field in _UNITS | _FIGURES):
                continue
            case = reader.case(sheet, number)
            if sheet.value(number, "accidents", _none_or_one) == 0:
                if case.deaths or case.serious_injuries or case.loss_cny or case.grade:
                    raise sheet.error(number, f"it has 0 under {sheet.header('accidents')!r}, yet harm; correct one")
                inspections.append(case)
                continue
            site = case.date and case.project and (case.date, case.project, case.crane_model)
            same = groups[sheet.cell(number, "id") or site or case.key]
            same.append(case)
            for field, column in (("date", "date"), ("project", "project"), ("crane_model", "crane")):
                if len({getattr(each, field) for each in same} - {None}) > 1:
                    problem = f"an earlier row has the id {case.key!r} and another {sheet.header(column)!r}"
                    raise sheet.error(number, f"{problem}; give each accident its own id")
    accidents = []
    for same in groups.values():
        case, stated = _merged(same)
        accidents.append(case)
        conflicts += conflicts_of(case, case.key, stated)
    # Sums of floats depend on their order, and no score may depend on that of the rows.
    accidents.sort(key=lambda case: (repr(case[1:]), case.key))
    return AccidentTable(accidents, inspections, conflicts, frozenset(f for sheet, _ in rows for f in sheet.places))


def _merged(same: Sequence[Case]) -> tuple[Case, dict[str, list[Any]]]:
    def given(field: str) -> list[Any]:
        return [value for each in same if (value := getattr(each, field)) is not None]

    stated = {field: given(field) for field in _FIGURES}
    figures: dict[str, Any] = {field: max(stated[field], default=None) for field in _FIGURES if field != "grade"}
    derived, order = grade_of(Facts(**figures)), list(_GRADES)
    grade = max(filter(None, [*stated["grade"], derived]), key=order.index, default=None)
    # A grade above what the figures reach is no conflict while one of them is missing.
    if derived and (derived == grade or None not in figures.values()):
        stated["grade"].append(derived)
    about: dict[str, Any] = {field: min(given(field), default=None) for field in _SINGLE}
    about |= {field: tuple(sorted({item for each in given(field) for item in each})) for field in ("risks", "parts")}
    return same[0]._replace(**figures, **about, grade=grade), stated


def conflicts_of(case: Case, label: str, stated: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    """The figures on which an accident's sources disagree."""
    return [
        {"accident": label, "figure": field, "stated": sorted(values), "used": getattr(case, field)}
        for field, said in stated.items()
        if len(values := set(said) - {None}) > 1
    ]


class _RowReader:
    def __init__(self, catalogue: Catalogue, rows: Sequence[tuple[Sheet, int]]) -> None:
        self._risks = {wording_key(name): code for code, risk in catalogue.items() for name in risk.wordings}
        self._risks |= {wording_key(code): code for code in catalogue}
        self._parts = {wording_key(name): row["code"] for row in shipped("parts") for name in row.values()}
        self._decimal_comma = cells.comma_is_decimal(sheet.cell(number, "loss_cny") for sheet, number in rows)
        # Names that differ only in case are one, under the spelling that sorts first.
        names = {name for sheet, at in rows for field in _UNITS for name in _names_in(sheet.cell(at, field))}
        self._spelling = {name.casefold(): name for name in sorted(names, reverse=True)}

    def case(self, sheet: Sheet, number: int) -> Case:
        def name(field: str) -> str | None:
            return self._spelling.get(tidy(sheet.cell(number, field)).casefold())

        day, province = sheet.date(number), name("province")
        return Case(
            key=sheet.cell(number, "id") or f"{sheet.table.sheet} row {number}".strip(),
            date=day.isoformat() if day else None,
            province=province and (province_named(province) or province),
            deaths=sheet.value(number, "deaths", cells.read_count),
            serious_injuries=sheet.value(number, "serious_injuries", cells.read_count),
            loss_cny=sheet.value(number, "loss_cny", partial(self._yuan, sheet)),
            grade=sheet.value(number, "grade", _grade),
            crane_model=name("crane"),
            project=name("project"),
            parts=self._listed(sheet.cell(number, "part"), self._parts.get),
            risks=self._listed(sheet.cell(number, "risk"), self._risks.get),
        )

    def _listed(self, cell: str, code_of: Callable[[str], str | None]) -> tuple[str, ...]:
        """A name may hold a comma or a space, so those part only names that are known."""
        found: set[str | None] = set()
        for name in _names_in(cell)[1:]:
            readings = ([code_of(wording_key(p)) for p in re.split(mark, name) if p] for mark in (";", ",", "[, ]"))
            found.update(next((codes for codes in readings if codes and all(codes)), [self._spelling[name.casefold()]]))
        return tuple(sorted(filter(None, found)))

    def _yuan(self, sheet: Sheet, cell: str) -> int:
        cell, header = tidy(cell), _in_yuan(sheet.header("loss_cny"))
        if cell == "无":
            return 0
        if not re.fullmatch(r"[\d.,' ]+(?:[eE]\+?\d+)?", cell):
            return cells.read_yuan(cell, header)
        return round(cells.read_number(cell, self._decimal_comma) * cells.read_yuan("1", header))


def _names_in(cell: str) -> list[str]:
    """The whole cell, then the items of it as a list."""
    return [name for name in map(tidy, (cell, *re.split(r"[;；、|\n]", cell))) if name]


@cache
def _in_yuan(header: str) -> str:
    if re.search(r"(?i)[$€£]|usd|eur|gbp|dollar|[美欧港日]元", header):
        raise ValueError("is not in yuan, in which the grades are set; convert the column")
    return re.sub(r"(?i)thousands?|\b1,?000\b", "千", re.sub(r"(?i)wan|10 ?k|10,?000|ten thousand", "万", header))


def _grade(cell: str) -> str:
    if not (grade := _GRADE_NAMED.get(wording_key(re.sub(r"事故$|[.,]0+$", "", cell)))):
        raise ValueError(
            "is no grade; write general, larger, major or particularly serious (一般, 较大, 重大, 特别重大)"
        )
    return grade


def _none_or_one(cell: str) -> int:
    if (count := cells.read_count(cell)) > 1:
        raise ValueError("sums several accidents; write a row for each accident, with 1 here")
    return count

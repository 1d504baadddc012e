"""Accidents counted by one thing at a time, each count with its severity."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from kg.domain.cases import Case
from kg.domain.catalogue import Catalogue
from kg.domain.controllability import controllable

GRADES = ("general", "larger", "major", "particularly_serious")
GROUPINGS = ("type", "grade", "causes", "controllability", "class", "year", "phase", "province", "part", "risk")


def count_by(cases: Sequence[Case], by: str, catalogue: Catalogue) -> list[dict[str, Any]]:
    """Commonest first, but years and grades in order; None, "not stated", is last.

    An accident counts under each of its phases, parts, classes and risks, so those rows overlap.
    """
    values_of = _groupings(catalogue)[by]
    groups: dict[str | None, list[Case]] = defaultdict(list)
    for case in cases:
        for value in values_of(case) or (None,):
            groups[value].append(case)

    def order(value: str | None) -> tuple[bool, int, str]:
        rank = GRADES.index(value) if value in GRADES else 0 if by == "year" else -len(groups[value])
        return value is None, rank, value or ""

    return [{"value": value, **_severity(groups[value])} for value in sorted(groups, key=order)]


def _severity(cases: Sequence[Case]) -> dict[str, Any]:
    deaths, grades = [case.deaths for case in cases], Counter([case.grade for case in cases])
    types = Counter([case.type for case in cases if case.type])
    return {
        "accidents": len(cases),
        "deaths": sum(filter(None, deaths)),
        "injuries": sum([case.injuries or 0 for case in cases]),
        "accidents_without_toll": deaths.count(None),
        **{grade: grades[grade] for grade in GRADES},
        "ungraded": grades[None],
        "commonest_types": sorted(code for code, count in types.items() if count == max(types.values())),
    }


def _groupings(catalogue: Catalogue) -> dict[str, Callable[[Case], Iterable[str | None]]]:
    parents = {code: risk.parent for code, risk in catalogue.items()}
    classes = {code: risk.risk_class for code, risk in catalogue.items()}
    kinds = {code: "controllable" if controllable(risk) else "uncontrollable" for code, risk in catalogue.items()}

    @cache
    def causes(risks: tuple[str, ...]) -> tuple[str, ...]:
        # A risk and its finer code are one cause.
        count = len(set(risks).difference(map(parents.get, risks)))
        return ("single" if count == 1 else "multiple",) if count else ()

    @cache
    def controllability(risks: tuple[str, ...]) -> set[str]:
        found = {kinds[code] for code in risks if code in kinds}
        return {"mixed"} if len(found) > 1 else found

    return {
        "type": lambda case: (case.type,),
        "grade": lambda case: (case.grade,),
        "causes": lambda case: causes(case.risks),
        "controllability": lambda case: controllability(case.risks),
        "class": lambda case: {classes[code] for code in case.risks if code in classes},
        "year": lambda case: (case.date and case.date[:4],),
        "phase": lambda case: case.phases,
        "province": lambda case: (case.province,),
        "part": lambda case: case.parts,
        "risk": lambda case: case.risks,
    }

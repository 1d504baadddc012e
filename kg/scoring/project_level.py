"""A project's score from 0 to 100, where higher is safer, and its level."""

from bisect import bisect_right
from collections.abc import Mapping
from statistics import fmean
from typing import Any

from kg.domain.factors import Factors

LEVELS = ("very poor", "poor", "average", "good", "excellent")
_STARTS = (30, 60, 70, 90)
# A mark short of good is weak, and a score short of average is a crisis.
WEAK, CRISIS = 70, 60


def level_of(score: float) -> str:
    """By the score as it is shown."""
    return LEVELS[bisect_right(_STARTS, round(score, 1))]


def project_score(marks: Mapping[str, float], factors: Factors) -> dict[str, Any]:
    """A criterion is the weighted mean of its marked indicators or, with none, its own mark. Weakest come first."""

    def mean(values: Mapping[str, float]) -> float:
        return fmean(values.values(), [factors[code].weight for code in values])

    def listed(values: Mapping[str, float]) -> list[dict[str, Any]]:
        ranked = sorted(values.items(), key=lambda pair: pair[1])
        return [factors[code].names() | {"value": round(mark, 1), "level": level_of(mark)} for code, mark in ranked]

    criteria: dict[str, float] = {}
    finest: dict[str, float] = {}
    missing: list[str] = []
    for criterion in (code for code, factor in factors.items() if factor.kind == "criterion"):
        indicators = [code for code, factor in factors.items() if factor.criterion == criterion]
        given = {code: marks[code] for code in indicators if code in marks}
        missing += [code for code in indicators if given and code not in marks]
        criteria[criterion] = mean(given) if given else marks[criterion]
        finest |= given or {criterion: marks[criterion]}
    score = mean(criteria)
    return {
        "score": round(score, 1),
        "level": level_of(score),
        "crisis": round(score, 1) < CRISIS,
        "criteria": listed(criteria),
        "weak": [row for row in listed(finest) if row["value"] < WEAK],
        "missing": missing,
        "factors": finest,
    }

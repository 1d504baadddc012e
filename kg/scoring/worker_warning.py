"""A worker's score from 0 (safe) to 1, its grade, and the changes that would lower it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.domain.factors import STATE, Questionnaire, Response
from kg.scoring.ahp import Floats

Record = dict[str, Any]
Predictor = Callable[[Floats], Floats]
LEVELS = ("safe", "mild risk", "moderate risk", "severe risk")
# A factor under the middle of its scale is weak.
WEAK = 0.5
# A score needs answers on this share of the factors' weight.
ENOUGH = 2 / 3
RAISES = (25, 50, 75, 100)


def grades(scores: Floats | float) -> NDArray[np.intp]:
    """1 to 4, by quarters of the score as it is shown. A score on a boundary takes the riskier grade."""
    return np.digitize(np.round(scores, 3), (0.25, 0.5, 0.75)) + 1


class Survey:
    """Responses as numbers from 0 to 1. In `values` higher is safer; in `states`, riskier. No answer is NaN."""

    def __init__(self, questionnaire: Questionnaire, responses: Sequence[Response]) -> None:
        self.factors = questionnaire.factors
        self.weights: Floats = np.array([factor.weight for factor in self.factors], dtype=float)
        self.weights /= self.weights.sum()
        items, codes = questionnaire.items, [*(factor.code for factor in self.factors), STATE]
        belongs = np.array([[item.factor == code for code in codes] for item in items], dtype=float)
        points = np.array([1 / (len(item.answers) - 1) for item in items])
        places = np.array([[each.answers.get(item.column, np.nan) for item in items] for each in responses])
        counts = ~np.isnan(places) @ belongs
        counts[counts == 0] = np.nan
        means = np.nan_to_num((places - 1) * points) @ belongs / counts
        self.values: Floats = means[:, :-1]
        self.states: Floats = np.where(counts[:, -1] >= belongs[:, -1].sum() / 2, 1 - means[:, -1], np.nan)
        # What one point on one answer adds to each of a worker's factors.
        self.steps: Floats = (~np.isnan(places) * points @ belongs / counts**2)[:, :-1]
        self.scorable = ~np.isnan(self.values) @ self.weights >= ENOUGH - 1e-9

    def filled(self, values: Floats) -> Floats:
        """An unanswered factor takes the weighted mean of the worker's others."""
        own = np.nan_to_num(values) @ self.weights / (~np.isnan(values) @ self.weights)
        return np.where(np.isnan(values), own[:, None], values)

    def by_weights(self, values: Floats) -> Floats:
        """The score that needs no training: the weighted shortfall from the safest answers."""
        return np.clip(1 - values @ self.weights, 0, 1)

    def smallest_change(self, worker: int, predict: Predictor) -> Record | None:
        """The fewest answer points found that lower the grade; None at grade 1, or if none do.

        Each round tries every rise in any one factor, then takes the best single point. By weights, that is exact.
        """
        start, steps = self.values[worker], self.steps[worker]
        values, score = start, float(predict(self.filled(start[None]))[0])
        grade, open_to_change = grades(score), self._open(worker)
        best: tuple[int, float, Floats] | None = None
        spent = 0
        while grade > 1 and (best is None or spent + 1 < best[0]):
            room = np.where(open_to_change, np.ceil(np.nan_to_num((1 - values) / steps) - 1e-9), 0)
            factors, points = np.nonzero(room[:, None] > np.arange(room.max()))
            if not len(factors):
                break
            points = points + 1
            trials = self._raised(values, factors, points * steps[factors])
            scores = predict(self.filled(trials))
            ranked = np.lexsort((scores.round(9), points))
            for at in ranked[grades(scores[ranked]) < grade][:1]:
                if best is None or spent + points[at] < best[0]:
                    best = spent + int(points[at]), float(scores[at]), trials[at]
            if scores[ranked[0]] > score:
                break
            values, score, spent = trials[ranked[0]], scores[ranked[0]], spent + 1
        if best is None:
            return None
        rises = np.ceil(np.nan_to_num((best[2] - start) / steps) - 1e-9)
        changes = [
            self.factors[at].names() | {"points": int(rises[at]), "from": _3(start[at]), "to": _3(best[2][at])}
            for at in np.argsort(-rises, kind="stable")[: np.count_nonzero(rises)]
        ]
        return {"points": best[0], "score": _3(best[1]), "grade": int(grades(best[1])), "changes": changes}

    def sensitivity(self, worker: int, predict: Predictor) -> list[Record]:
        """The score as each factor alone makes up a share of its distance from the top, greatest fall first."""
        values, rows = self.values[worker], []
        for at in np.flatnonzero(self._open(worker) & (values < 1)):
            rises = (1 - values[at]) * np.array(RAISES) / 100
            scores = predict(self.filled(self._raised(values, np.full(len(RAISES), at), rises)))
            row: Record = self.factors[at].names() | {"value": _3(values[at])}
            for share, score in zip(RAISES, scores, strict=True):
                row |= {f"score_{share}": _3(score), f"grade_{share}": int(grades(score))}
            rows.append(row)
        return sorted(rows, key=lambda row: row["score_100"])

    def _open(self, worker: int) -> NDArray[np.bool_]:
        return np.asarray(np.logical_and([not factor.fixed for factor in self.factors], ~np.isnan(self.values[worker])))

    @staticmethod
    def _raised(values: Floats, factors: NDArray[np.intp], rises: Floats) -> Floats:
        trials = np.tile(values, (len(factors), 1))
        trials[np.arange(len(factors)), factors] += rises
        return np.minimum(trials, 1)


def assessed(survey: Survey, worker: int, predict: Predictor) -> Record:
    """Too few answers leave `score` None. `reported` is the score by the worker's own state answers."""
    values, state = survey.values[worker], survey.states[worker]
    answered = [(survey.factors[at], _3(values[at])) for at in np.flatnonzero(~np.isnan(values))]
    score = _3(predict(survey.filled(values[None]))[0]) if survey.scorable[worker] else None
    grade = None if score is None else int(grades(score))
    weak = sorted((pair for pair in answered if pair[1] < WEAK), key=lambda pair: (pair[1], -pair[0].weight))
    return {
        "score": score,
        "grade": grade,
        "level": grade and LEVELS[grade - 1],
        "reported": None if np.isnan(state) else _3(state),
        "answered": len(answered),
        "asked": len(values),
        "factors": {factor.code: value for factor, value in answered},
        "weak": [factor.names() | {"value": value} for factor, value in weak],
        "advice": grade and survey.smallest_change(worker, predict),
    }


def grouped(rows: Sequence[Mapping[str, Any]], by: str) -> list[Record]:
    """Each group's workers by grade, riskiest group first. A worker counts once, by the latest score."""
    scored = sorted((row for row in rows if row["grade"]), key=lambda row: row["date"])
    groups = defaultdict(list)
    for row in {(row["project"], row["worker"]): row for row in scored}.values():
        groups[row[by]].append(row)
    summaries = [
        {by: group, "workers": len(members), "score": _3(np.mean([row["score"] for row in members]))}
        | {f"grade_{grade}": sum(row["grade"] == grade for row in members) for grade in range(1, 5)}
        for group, members in groups.items()
    ]
    return sorted(summaries, key=lambda summary: (-summary["score"], summary[by] or ""))


def _3(value: Any) -> float:
    return float(np.round(value, 3))

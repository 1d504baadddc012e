"""Forecasts of projects' scores. Every model is tried on the same later weeks, and the best one forecasts."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from kg.domain.errors import InputError
from kg.scoring.ahp import Floats
from kg.scoring.project_level import CRISIS, level_of

Record = dict[str, Any]
Series = Mapping[str, Sequence[tuple[date, float]]]
Forecaster = Callable[[Floats], Floats]
# From windows and the scores that followed them, oldest first.
Fit = Callable[[Floats, Floats], Forecaster]

WINDOW = 8
SHORTEST = 4
# A network is not trained on fewer windows than this.
FOR_A_NETWORK = 40
_TRAINING_SHARE = 0.7
# A project with this many back-test errors has an interval of its own.
_OWN_ERRORS = 5
_NOTABLE_FALL = 3


class Windows(NamedTuple):
    """Each score that has a past, oldest first, with the scores before it."""

    past: Floats
    scores: Floats
    days: NDArray[np.int64]
    projects: NDArray[np.str_]

    @classmethod
    def of(cls, series: Series) -> "Windows":
        rows = sorted(
            (points[at][0].toordinal(), project, points[at][1], _window(points[:at]))
            for project, points in series.items()
            for at in range(1, len(points))
        )
        days, projects, scores, past = map(np.array, zip(*rows, strict=True))
        return cls(past, scores, days, projects)

    def training(self) -> NDArray[np.bool_]:
        """One date divides all the projects, so that no model learns from one's future to predict another's."""
        days = np.unique(self.days)
        cut = np.quantile(self.days, _TRAINING_SHARE, method="lower")
        return np.asarray(self.days < np.clip(cut, days[1], days[-1]))


def _window(points: Sequence[tuple[date, float]]) -> list[float]:
    """The last scores; a short past is padded with its first."""
    return ([points[0][1]] * WINDOW + [score for _, score in points[-WINDOW:]])[-WINDOW:]


def _smoothing(past: Floats, scores: Floats) -> Forecaster:
    """Exponential smoothing over the window, at the rate that fits the training scores best."""
    rates = np.linspace(0.05, 1, 20)[:, None]
    weights = rates * (1 - rates) ** np.arange(WINDOW)[::-1]
    weights /= weights.sum(axis=1, keepdims=True)
    best = weights[((past @ weights.T - scores[:, None]) ** 2).sum(axis=0).round(9).argmin()]
    return lambda windows: windows @ best


def _straight_line(windows: Floats) -> Floats:
    slope, intercept = np.polyfit(np.arange(WINDOW), windows.T, 1)
    return np.asarray(intercept + slope * WINDOW)


SIMPLE: dict[str, Fit] = {
    "last value": lambda *_: lambda windows: windows[:, -1],
    "exponential smoothing": _smoothing,
    "trend": lambda *_: _straight_line,
}


def forecast(series: Series, networks: Mapping[str, Fit], steps: int = 1, crisis: float = CRISIS) -> Record:
    """Each project's next scores with 95% intervals, and the back-test. Ties go to the simpler model."""
    usable = {project: sorted(points) for project, points in series.items() if len(points) >= SHORTEST}
    if not usable:
        raise InputError(f"no project has {SHORTEST} dated scores; a forecast needs at least that many")
    windows = Windows.of(usable)
    early = windows.training()
    fits = SIMPLE | dict(networks if early.sum() >= FOR_A_NETWORK else {})
    actual = windows.scores[~early]
    predicted = {
        name: np.clip(fit(windows.past[early], windows.scores[early])(windows.past[~early]), 0, 100)
        for name, fit in fits.items()
    }
    backtest = [{"model": name} | _errors(each, actual, crisis) for name, each in predicted.items()]
    backtest.sort(key=lambda row: row["rmse"])
    winner = backtest[0]["model"]
    forecaster, errors = fits[winner](windows.past, windows.scores), predicted[winner] - actual
    rows = []
    for project, points in usable.items():
        own = errors[windows.projects[~early] == project]
        basis = own if len(own) >= _OWN_ERRORS else errors
        about = {"project": project, "scores": len(points), "last": round(points[-1][1], 1), "model": winner}
        trend = decline([score for _, score in points]) | {"tested_on": len(basis)}
        rows += [about | ahead | trend for ahead in _ahead(points, forecaster, basis, steps, crisis)]
    return {
        "forecasts": sorted(rows, key=lambda row: (not row["declining"], row["project"])),
        "backtest": backtest,
        "tested_from": date.fromordinal(int(windows.days[~early][0])).isoformat(),
        "trained_on": int(early.sum()),
        "too_short": sorted(series.keys() - usable.keys()),
    }


def decline(scores: Sequence[float]) -> Record:
    """Declining: the last scores fall steadily (Kendall's test, one-sided, 5%) and by 3 points or more in all."""
    recent = scores[-WINDOW:]
    if len(recent) < SHORTEST:
        return {"declining": None, "slope": None}
    slope = float(stats.theilslopes(recent).slope)
    falls = slope * (len(recent) - 1) <= -_NOTABLE_FALL
    steady = falls and stats.kendalltau(range(len(recent)), recent, alternative="less").pvalue < 0.05
    return {"declining": bool(steady), "slope": round(slope, 2)}


def crisis_rates(predicted: NDArray[np.bool_], actual: NDArray[np.bool_]) -> Record:
    """A rate with nothing to be out of is None."""
    crises, missed, false = (int(each.sum()) for each in (actual, actual & ~predicted, predicted & ~actual))
    calm = len(actual) - crises
    return {
        "crises": crises,
        "missed": missed,
        "false_alarms": false,
        "accuracy": round(1 - (missed + false) / len(actual), 4),
        "miss_rate": round(missed / crises, 4) if crises else None,
        "false_alarm_rate": round(false / calm, 4) if calm else None,
    }


def _errors(predicted: Floats, actual: Floats, crisis: float) -> Record:
    errors = np.abs(predicted - actual)
    return {
        "tested_on": len(actual),
        "rmse": round(float(np.sqrt(np.mean(errors**2))), 3),
        "mae": round(float(errors.mean()), 3),
        "mape": round(float(100 * np.mean(errors / actual)), 2) if actual.all() else None,
    } | crisis_rates(predicted.round(1) < crisis, actual.round(1) < crisis)


def _ahead(
    points: Sequence[tuple[date, float]], forecaster: Forecaster, errors: Floats, steps: int, crisis: float
) -> list[Record]:
    """The interval is the back-test's error, widened as a random walk's would be."""
    gap = median((later - earlier).days for (earlier, _), (later, _) in pairwise(points))
    margin = float(stats.t.ppf(0.975, len(errors)) * np.sqrt(np.mean(errors**2)))
    window, rows = _window(points), []
    for step in range(1, steps + 1):
        window.append(float(np.clip(forecaster(np.array([window[-WINDOW:]]))[0], 0, 100)))
        score, reach = window[-1], margin * step**0.5
        rows.append(
            {
                "date": (points[-1][0] + timedelta(days=round(gap * step))).isoformat(),
                "forecast": round(score, 1),
                "low": round(max(score - reach, 0), 1),
                "high": round(min(score + reach, 100), 1),
                "level": level_of(score),
                "crisis": round(score, 1) < crisis,
            }
        )
    return rows

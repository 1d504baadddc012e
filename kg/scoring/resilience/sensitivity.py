"""How far the scores depend on the method's choices, and whether the intervals hold what they claim to."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from kg.scoring.resilience.records import Record
from kg.scoring.resilience.sample import Floats, Indexes, Sample, cleaned
from kg.scoring.resilience.scores import Scores, TooAlikeError, score
from kg.scoring.resilience.settings import INDICATORS

_GRID = (0, 0.05, 0.1, 0.2, 0.3)
_EXPECTED_ACCIDENTS = (1, 2, 5, 10, 30, 100)
# A simulated unit with tilt t meets the gravest accident e^t times as often as the mildest.
_TILTS = (-3, -1.5, 0, 1.5, 3)
_STUDIES, _COPIES = 100, 2


def sensitivity_rows(base: Scores) -> list[Record]:
    """One setting changed at a time. `stability` is the share of graded units that keep their tier."""
    changes: dict[str, tuple[Any, ...]] = {
        "draws": (500, 1000, 3000),
        "seed": ((base.settings.seed + 1) % 2**32,),
        "noise": (0.05, 0.1, 0.15),
        "severity": ((1, 3, 7, 9), (1, 2, 3, 4), (1, 3, 5, 7)),
        "bins": ("quantile", "equal", "natural"),
        "imputation": ("median", "mean", "complete"),
        "trim": (0, 0.01, 0.05),
        "without": tuple(name for name, weight in zip(INDICATORS, base.standard.weights, strict=True) if weight),
    }
    rows = []
    for name, value in ((n, v) for n, values in changes.items() for v in values if v != getattr(base.settings, n)):
        try:
            other = score(base.sample, replace(base.settings, **{name: value}))
        except TooAlikeError:
            continue
        rows.append(
            {
                "setting": name,
                "value": list(value) if isinstance(value, tuple) else value,
                "stability": _kept(base.tier, other.tier),
                "mean_change": _mean(other.score - base.score),
                "width_change": _mean(other.high - other.low - base.high + base.low),
                "weight_change": round(float(abs(other.standard.weights - base.standard.weights).max()), 4),
                "heaviest": INDICATORS[other.standard.weights.argmax()],
            }
        )
    return rows


def grid_rows(base: Scores) -> list[Record]:
    """The extended score and its tier at each λ and ρ, against those at the chosen pair."""
    rows = []
    for mbi_weight, rdi_weight in product(_GRID, _GRID):
        other = replace(base, settings=replace(base.settings, mbi_weight=mbi_weight, rdi_weight=rdi_weight))
        rows.append(
            {
                "mbi_weight": mbi_weight,
                "rdi_weight": rdi_weight,
                "stability": _kept(base.extended_tier, other.extended_tier),
                "mean_change": _mean(other.extended - base.extended),
            }
        )
    return rows


def coverage_rows(base: Scores) -> list[Record]:
    """How often each interval holds a simulated unit's true score, by how many accidents the unit can expect.

    Units draw a Poisson number of accidents from those of `base`. Each study of 60 units is scored from its own draws
    alone; the truth is the score of a unit's long-run means and rate, on that study's scale and weights.
    """
    sample, rng = base.sample, np.random.default_rng(base.settings.seed)
    pool = cleaned(sample, base.settings)[np.unique(sample.accident, return_index=True)[1]]
    pool = pool[np.lexsort(pool.T[[2, 1, 0, 3]])]
    grades = np.searchsorted(base.settings.severity, pool[:, 3])
    figures = np.column_stack([pool[:, :2], np.expm1(pool[:, 2]), grades])
    chances = np.exp(np.outer(_TILTS, np.linspace(0, 1, len(pool))))
    chances /= chances.sum(axis=1, keepdims=True)
    design = np.array([*product(_EXPECTED_ACCIDENTS, range(len(_TILTS)))] * _COPIES)
    rates, tilts = design[:, 0], design[:, 1]
    long_run = np.column_stack([(chances @ pool)[tilts], np.log1p(rates)])
    outcomes: dict[str, list[Floats]] = {"evidence": [], "paper": []}
    for _ in range(_STUDIES):
        counts = rng.poisson(rates)
        # A unit with no accident is not in the records.
        seen = np.flatnonzero(counts)
        unit = np.repeat(np.arange(len(seen)), counts[seen])
        drawn = np.empty(len(unit), int)
        for tilt, chance in enumerate(chances):
            own = tilts[seen][unit] == tilt
            drawn[own] = rng.choice(len(pool), int(own.sum()), p=chance)
        study = Sample(list(map(str, seen)), figures[drawn], unit, np.arange(len(unit)), np.zeros(len(seen)))
        for interval, found in outcomes.items():
            got = score(study, replace(base.settings, interval=interval, trim=0, bins="quantile", without=None))
            truth = (1 - got.standard.scaled(long_run[seen]) @ got.standard.weights).clip(0, 1).round(4)
            found.append(np.column_stack([rates[seen], (got.low <= truth) & (truth <= got.high), got.high - got.low]))
    rows: list[Record] = [{"expected_accidents": rate} for rate in _EXPECTED_ACCIDENTS]
    for row, (interval, found) in product(rows, outcomes.items()):
        results = np.concatenate(found)
        _, held, width = results[results[:, 0] == row["expected_accidents"]].T
        row.update({"units": len(held), f"{interval}_coverage": _mean(held), f"{interval}_width": _mean(width)})
    return rows


def _kept(before: Indexes, after: Indexes) -> float | None:
    graded = (before >= 0) & (after >= 0)
    return _mean((before == after)[graded]) if graded.any() else None


def _mean(values: Floats) -> float:
    # Adding 0 turns -0.0 into 0.0.
    return round(float(values.mean()), 4) + 0.0

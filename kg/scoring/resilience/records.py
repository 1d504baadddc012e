"""Scores as plain rows that explain themselves."""

from typing import Any

import numpy as np

from kg.scoring.resilience.sample import Floats, Sample
from kg.scoring.resilience.scores import Scores
from kg.scoring.resilience.settings import INDICATORS, TIERS
from kg.scoring.resilience.tiers import NO_TIER

Record = dict[str, Any]
RECTIFY_FROM = 0.6


def tier_name(tier: int) -> str | None:
    return None if tier == NO_TIER else TIERS[tier]


def by_indicator(values: Floats) -> dict[str, float]:
    return dict(zip(INDICATORS, values.round(4).tolist(), strict=False))


def natural_units(indicators: Floats) -> Floats:
    """With the logarithms undone, so that the loss is a geometric mean."""
    values = indicators.copy()
    values[:, [2, 4]] = np.expm1(values[:, [2, 4]]).round()
    return values


def advice_for(tier: str | None, deaths: int, without_toll: int) -> str:
    """The key of the action. What has killed, or may have, never gets reassuring advice."""
    if tier in TIERS[:2]:
        return str(tier)
    if deaths:
        return "has_killed"
    return "toll_unknown" if without_toll else tier or "no_tier"


def unit_rows(scores: Scores) -> list[Record]:
    """Weakest first; ties by name."""
    sample, standard = scores.sample, scores.standard
    figures = sample.figures[sample.accident]
    deaths = sample.totals(np.nan_to_num(figures[:, 0]))
    imputed = np.column_stack([sample.totals(column) for column in np.isnan(figures).T]).astype(int)
    shares = standard.scaled(scores.indicators) * standard.weights
    inputs, worst = natural_units(scores.indicators), _worst_accidents(sample)
    unreported = {name: None for name, count in imputed_counts(sample).items() if count == len(sample.figures)}
    return [
        {
            "unit": sample.units[at],
            "accidents": int(sample.counts[at]),
            "score": float(scores.score[at]),
            "low": float(scores.low[at]),
            "high": float(scores.high[at]),
            "tier": tier_name(scores.tier[at]),
            "advice": advice_for(tier_name(scores.tier[at]), deaths[at], imputed[at, 0]),
            "deaths": int(deaths[at]) if imputed[at, 0] < max(sample.counts[at], 1) else None,
            "mbi": float(scores.mbi[at]),
            "rdi": float(scores.rdi[at]),
            "extended": float(scores.extended[at]),
            "extended_tier": tier_name(scores.extended_tier[at]),
            "driver": INDICATORS[shares[at].argmax()] if shares[at].max() > 0 else None,
            "inputs": by_indicator(inputs[at]) | unreported,
            "points_lost": by_indicator(shares[at]),
            "imputed": dict(zip(INDICATORS, imputed[at].tolist(), strict=False)),
            "worst_accident": worst.get(at),
        }
        for at in np.argsort(scores.score, kind="stable").tolist()
    ]


def imputed_counts(sample: Sample) -> dict[str, int]:
    """How many distinct accidents lack each figure."""
    return dict(zip(INDICATORS, np.isnan(sample.figures).sum(axis=0).tolist(), strict=False))


def _worst_accidents(sample: Sample) -> dict[int, str]:
    """By grade, then deaths, serious injuries and loss."""
    if not sample.cases:
        return {}
    rank = np.lexsort(np.nan_to_num(sample.figures).T[[2, 1, 0, 3]])
    worst = np.full(len(sample.units), -1)
    np.maximum.at(worst, sample.unit, rank.argsort()[sample.accident])
    return {unit: sample.cases[rank[at]].key for unit, at in enumerate(worst.tolist()) if at >= 0}

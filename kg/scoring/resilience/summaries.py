"""What a set of scores says as a whole: weights, overlaps, tiers, provinces."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from kg.scoring.resilience.records import RECTIFY_FROM, Record, by_indicator, imputed_counts, natural_units, unit_rows
from kg.scoring.resilience.scores import Scores
from kg.scoring.resilience.settings import INDICATORS, TIERS
from kg.scoring.resilience.weights import entropies, min_max, ranges

OVERLAP_FROM = 0.8
_TYPICAL = 2


def weight_rows(scores: Scores) -> list[Record]:
    entropy, imputed = by_indicator(entropies(min_max(scores.indicators))), imputed_counts(scores.sample)
    return [
        {"indicator": name, "entropy": entropy[name], "weight": weight, "imputed": imputed.get(name, 0)}
        for name, weight in by_indicator(scores.standard.weights).items()
    ]


def correlation_rows(scores: Scores) -> list[Record]:
    """Each pair of indicators that vary. Two that `overlap` count much the same thing twice."""
    from scipy.stats import kendalltau, spearmanr

    rows = []
    for one, other in combinations(np.flatnonzero(ranges(scores.indicators)[1]), 2):
        pair = scores.indicators[:, [one, other]].round(9).T
        spearman, kendall = (round(float(measure(*pair).statistic), 4) for measure in (spearmanr, kendalltau))
        names = {"indicator": INDICATORS[one], "other": INDICATORS[other]}
        rows.append(names | {"spearman": spearman, "kendall": kendall, "overlap": abs(spearman) >= OVERLAP_FROM})
    return sorted(rows, key=lambda row: -abs(row["spearman"]))


def profile_rows(scores: Scores) -> list[Record]:
    """Each tier's median unit. Its accidents and deaths are distinct ones, however many of its units share them."""
    sample, inputs, rows = scores.sample, natural_units(scores.indicators), []
    for tier in np.unique(scores.tier[scores.graded]):
        members = scores.tier == tier
        accidents = np.unique(sample.accident[members[sample.unit]])
        rows.append(
            {
                "tier": TIERS[tier],
                "units": int(members.sum()),
                "share": round(float(members.sum() / len(scores.graded)), 4),
                "accidents": len(accidents),
                "deaths": int(np.nansum(sample.figures[accidents, 0])),
                "score": round(float(np.median(scores.score[members])), 4),
                "width": round(float(np.median((scores.high - scores.low)[members])), 4),
                "inputs": by_indicator(np.median(inputs[members], axis=0)),
            }
        )
    return rows


def typical_rows(scores: Scores) -> list[Record]:
    """The two units nearest to the median score of each tier."""
    rows, typical = unit_rows(scores), []
    for profile in profile_rows(scores):
        members = [(abs(row["score"] - profile["score"]), row) for row in rows if row["tier"] == profile["tier"]]
        typical += [row for _, row in sorted(members, key=lambda pair: pair[0])[:_TYPICAL]]
    return typical


def province_rows(scores: Scores) -> list[Record]:
    """The tiers of the units with an accident in each province. `narrow` intervals are no wider than the median."""
    sample, width = scores.sample, (scores.high - scores.low).round(4)
    narrow = width <= np.median(width[scores.graded])
    pairs = defaultdict(list)
    for pair, accident in enumerate(sample.accident.tolist()):
        if province := sample.cases[accident].province:
            pairs[province].append(pair)
    rows: list[Record] = []
    for province, own in sorted(pairs.items()):
        units = np.unique(sample.unit[own])
        graded = np.intersect1d(units, scores.graded)
        rows.append(
            {"province": province, "accidents": len(np.unique(sample.accident[own]))}
            | dict(zip(TIERS, np.bincount(scores.tier[graded], minlength=5).tolist(), strict=True))
            | {"no_tier": len(units) - len(graded)}
            | {"narrow": round(float(narrow[graded].mean()), 4) if len(graded) else None}
        )
    return sorted(rows, key=lambda row: -row["accidents"])


def rectify_rows(scores: Scores) -> list[Record]:
    """The units with a human or management cue, or with a finding, by MBI."""
    sample = scores.sample
    cued = {name for name, cue, count in zip(sample.units, sample.cues, sample.counts, strict=True) if cue or not count}
    rows = [row for row in unit_rows(scores) if row["unit"] in cued and row["mbi"]]
    return sorted((row | {"rectify": row["mbi"] >= RECTIFY_FROM} for row in rows), key=lambda row: -row["mbi"])


def no_accident_rows(scores: Scores) -> list[Record]:
    """What the extended score makes of units whose record is clean."""
    return sorted((row for row in unit_rows(scores) if not row["accidents"]), key=lambda row: row["extended"])

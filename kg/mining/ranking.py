"""Ranks by centrality, and how far they move when the accidents are drawn again."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.domain.cases import Case
from kg.mining.centrality import DECIMALS, Floats


class Stability(NamedTuple):
    """The ranks that 95% of resamples keep within, and the share in which it is clearly among the first three."""

    rank_low: int
    rank_high: int
    top_three: float


def resampled_scores(
    cases: Iterable[Case], codes: Sequence[str], measure: Callable[[Floats], Floats], resamples: int, seed: int
) -> Floats:
    """A row for each draw of as many accidents, with replacement. A code left without a link scores 0.

    `codes` are all the ends of the accidents' links.
    """
    size, number = len(codes), {code: place for place, code in enumerate(codes)}
    # Accidents with the same links are one kind; sorted, the draws do not depend on the accidents' order.
    kinds = sorted(Counter(case.links for case in cases).items())
    counts = np.array([count for _, count in kinds])
    stated = [(kind, number[a] * size + number[b]) for kind, (links, _) in enumerate(kinds) for a, b in links]
    kind_of, cells = np.array(stated).T
    kind_of_accident = np.repeat(np.arange(len(kinds)), counts)
    random, scores = np.random.default_rng(seed), np.zeros((resamples, size))
    for row in scores:
        drawn = np.bincount(random.choice(kind_of_accident, len(kind_of_accident)), minlength=len(kinds))
        gross = np.bincount(cells, drawn[kind_of], size * size).reshape(size, size)
        net = np.maximum(gross - gross.T, 0.0)
        if len(linked := np.flatnonzero((net + net.T).any(axis=0))):
            row[linked] = measure(net[np.ix_(linked, linked)])
    return scores


def rank_range(scores: Floats, groups: Sequence[str]) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """The best and the worst place of each score within its group, which differ where it ties. Rows rank apart."""
    rounded, rivals = scores.round(DECIMALS), np.equal.outer(np.array(groups), np.array(groups))
    own, others = rounded[..., :, None], rounded[..., None, :]
    return 1 + (rivals & (others > own)).sum(axis=-1), (rivals & (others >= own)).sum(axis=-1)


def stability(resampled: Floats, groups: Sequence[str]) -> list[Stability]:
    """A tie counts against certainty: it widens the range both ways."""
    best, worst = rank_range(resampled, groups)
    low, high = np.quantile(best, 0.025, axis=0, method="lower"), np.quantile(worst, 0.975, axis=0, method="higher")
    first = ((worst <= 3) & (resampled.round(DECIMALS) > 0)).mean(axis=0)
    return [Stability(*each) for each in zip(low.tolist(), high.tolist(), first.round(3).tolist(), strict=True)]

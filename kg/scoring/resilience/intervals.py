"""How far a unit's risk may be from its estimate: by noise in the figures, and by the fewness of its accidents."""

import numpy as np

from kg.scoring.resilience.sample import Floats, Sample
from kg.scoring.resilience.settings import Settings

_Z = 1.96
# So many simulated scores at a time stay in the processor's cache.
_BLOCK = 200_000


def monte_carlo(shares: Floats, settings: Settings) -> tuple[Floats, Floats, Floats]:
    """The mean, 2.5% and 97.5% points of each row's sum, when each term has proportional normal noise.

    All units share the draws. Each one's distribution is unchanged by that, and equal units get equal answers.
    """
    factors = np.random.default_rng(settings.seed).normal(1, settings.noise, (shares.shape[1], settings.draws))
    places = np.array([0.025, 0.975]) * (settings.draws - 1)
    before, beyond = places.astype(int), places % 1
    narrow_shares, narrow_factors = shares.astype(np.float32), factors.astype(np.float32)
    bounds, step = np.empty((len(shares), 2)), _BLOCK // settings.draws
    for start in range(0, len(shares), step):
        sums = narrow_shares[start : start + step] @ narrow_factors
        sums.sort(axis=1)
        bounds[start : start + step] = sums[:, before] * (1 - beyond) + sums[:, before + 1] * beyond
    return (shares * factors.mean(axis=1)).sum(axis=1), bounds[:, 0], bounds[:, 1]


def sampling_margins(sample: Sample, by_pair: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """How much less and more each unit's long-run risk may be. `slopes` is the risk that each indicator adds.

    Harm is long-tailed, so a few accidents seldom show the worst. Each bound imagines one accident more: a harmless
    one for the lower, and a grave one for the upper. For harm that is all or nothing, this is near Clopper-Pearson.
    """
    harm = ((by_pair - by_pair.min(axis=0)) * slopes[:4]).sum(axis=1)
    counts, mean = sample.counts, sample.means(harm)
    squares = sample.totals((harm - mean[sample.unit]) ** 2)
    # The accident in which the average piece of harm was done, or the unit's own worst.
    grave = np.full(len(mean), (harm**2).sum() / harm.sum() if harm.any() else 0.0)
    np.maximum.at(grave, sample.unit, harm)

    def margin(imagined: Floats | float, z: float) -> Floats:
        centre = (counts * mean + imagined) / (counts + 1)
        # The Bayesian bootstrap's variance, in a gamma distribution by Wilson and Hilferty's cube.
        variance = (squares + counts / (counts + 1) * (imagined - mean) ** 2) / ((counts + 1) * (counts + 2))
        ninth = variance / np.maximum(centre, 1e-12) ** 2 / 9
        harm_bound = centre * np.maximum(1 - ninth + z * np.sqrt(ninth), 0) ** 3
        # The root of a Poisson count has a standard deviation of a half.
        count_bound = np.maximum(np.sqrt(counts + (z > 0)) + z / 2, 0) ** 2
        both: Floats = np.hypot(harm_bound - mean, slopes[4] * (np.log1p(count_bound) - np.log1p(counts)))
        return both

    return margin(0.0, -_Z), margin(grave, _Z)

"""Five tiers of score."""

import numpy as np

from kg.scoring.resilience.sample import Floats, Indexes

NO_TIER = -1


def thresholds_of(scores: Floats, bins: str) -> Floats | None:
    """The four bounds between tiers; None if the scores are too few or too alike to have any."""
    if len(scores) < 5 or len(np.unique(scores)) < (5 if bins == "natural" else 2):
        return None
    if bins == "quantile":
        bounds = np.quantile(scores, [0.2, 0.4, 0.6, 0.8])
    elif bins == "equal":
        bounds = np.linspace(scores.min(), scores.max(), 6)[1:-1]
    else:
        from sklearn.cluster import KMeans

        centres = np.sort(KMeans(5, n_init=10, random_state=0).fit(np.sort(scores)[:, None]).cluster_centers_[:, 0])
        bounds = (centres[1:] + centres[:-1]) / 2
    return np.asarray(bounds.round(8))


def tiers_of(scores: Floats, thresholds: Floats | None) -> Indexes:
    """0 is the weakest. A score on a bound takes the weaker tier; ties that span several take the middle one."""
    if thresholds is None:
        return np.full(len(scores), NO_TIER)
    return (np.searchsorted(thresholds, scores, "left") + np.searchsorted(thresholds, scores, "right")) // 2

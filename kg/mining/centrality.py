"""What each centrality means, on a matrix whose [a, b] is the weight of the link a → b.

GDS gives the scores that users see. These give the hundreds of resampled ones, and check GDS's.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from kg.mining.network import Pair

Floats = NDArray[np.float64]
DAMPING = 0.85
# Scores that agree to this many decimals tie.
DECIMALS = 6
# Every weight up to 30 divides it, so routes of equal length tie exactly, as 1/3 + 1/6 and 1/2 may not in floats.
_UNIT = 2_329_089_562_800


def weight_matrix(weights: Mapping[Pair, int], codes: Sequence[str]) -> Floats:
    number = {code: place for place, code in enumerate(codes)}
    matrix = np.zeros((len(codes), len(codes)))
    for (cause, effect), weight in weights.items():
        matrix[number[cause], number[effect]] = weight
    return matrix


def lengths(matrix: Floats) -> Floats:
    """A strong link is a short one: 1 / weight, in whole units. 0 is no link."""
    return np.floor_divide(_UNIT, matrix, out=np.zeros_like(matrix), where=matrix > 0)


def degree(matrix: Floats) -> Floats:
    """The weight that enters and leaves."""
    total: Floats = (matrix + matrix.T).sum(axis=0)
    return total


def eigenvector(matrix: Floats) -> Floats:
    """Of the undirected network, with length 1. Only the strongest connected piece scores; equal pieces share."""
    values, vectors = np.linalg.eigh(matrix + matrix.T)
    leading = vectors[:, values >= values[-1] * (1 - 1e-10)]
    scores: Floats = np.abs(leading @ leading.sum(axis=0))
    return scores / float(np.linalg.norm(scores))


def pagerank(matrix: Floats) -> Floats:
    """Along the links, from cause to effect. It sums to 1."""
    shares = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    scores: Floats = np.linalg.solve(np.eye(len(matrix)) - DAMPING * shares.T, np.ones(len(matrix))).astype(float)
    return scores / float(scores.sum())


def betweenness(matrix: Floats) -> Floats:
    """The share of the shortest routes between other nodes that pass through, over all ordered pairs."""
    size, length = len(matrix), lengths(matrix)
    distance = np.where(length > 0, length, np.inf)
    np.fill_diagonal(distance, 0)
    for via in range(size):
        np.minimum(distance, distance[:, [via]] + distance[via], out=distance)
    # Brandes's two passes, for all sources at once, over the links that lie on a source's shortest routes.
    causes, effects = np.nonzero(matrix)
    through = distance[:, causes] + length[causes, effects]
    source, link = np.nonzero((through == distance[:, effects]) & np.isfinite(through))
    tails, heads = source * size + causes[link], source * size + effects[link]

    def spread(first: Floats, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> Floats:
        total, wave = np.zeros(size * size), first
        while (wave := np.bincount(ends, wave[starts], size * size).astype(float)).any():
            total += wave
        return total

    own = np.eye(size).ravel()
    routes = own + spread(own, tails, heads)
    onward = spread(np.divide(1, routes, out=np.zeros_like(routes), where=routes > 0), heads, tails)
    passing: Floats = (routes * onward * (1 - own)).reshape(size, size).sum(axis=0)
    return passing / ordered_pairs_of_others(size)


def ordered_pairs_of_others(size: int) -> int:
    return max((size - 1) * (size - 2), 1)


MEASURES: dict[str, Callable[[Floats], Floats]] = {
    measure.__name__: measure for measure in (eigenvector, pagerank, betweenness, degree)
}

"""The analytic hierarchy process on one matrix: weights, consistency, and the judgements to revisit."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
ACCEPTABLE = 0.1
# The judgements of each scale from 1 up.
SCALES = {"exponential": np.exp(np.arange(9) / 4), "1-9": np.arange(1.0, 10), "1-4": np.arange(1.0, 5)}
_PUBLISHED_RI = {
    "exponential": (0.2843, 0.4682, 0.5850, 0.6607, 0.7010, 0.7341, 0.7618, 0.7833),
    "1-9": (0.58, 0.90, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49),
}


class Consistency(NamedTuple):
    lambda_max: float
    ci: float
    ri: float

    @property
    def cr(self) -> float:
        """Two items cannot disagree with each other."""
        return self.ci / self.ri if self.ri else 0.0


class Revision(NamedTuple):
    row: int
    column: int
    implied: float
    cr_after: float


def eigenvector(matrix: Floats) -> Floats:
    """The principal eigenvector, summing to 1."""
    values, vectors = np.linalg.eig(matrix)
    vector: Floats = vectors[:, values.real.argmax()].real
    return vector / float(vector.sum())


def least_inconsistency(matrix: Floats) -> Floats:
    """The positive weights, summing to 1, that minimise the mean of |Aw - nw|: a linear programme."""
    from scipy.optimize import linprog

    size = len(matrix)
    gap, slack = matrix - size * np.eye(size), -np.eye(size)
    solved = linprog(
        np.repeat([0.0, 1.0], size),
        A_ub=np.block([[gap, slack], [-gap, slack]]),
        b_ub=np.zeros(2 * size),
        A_eq=[np.repeat([1.0, 0.0], size)],
        b_eq=[1],
        bounds=[(1e-6, None)] * size + [(0, None)] * size,
    )
    return np.asarray(solved.x[:size])


METHODS = {"eigenvector": eigenvector, "least-inconsistency": least_inconsistency}


def consistency(matrix: Floats, scale: str) -> Consistency:
    size, largest = len(matrix), float(np.linalg.eigvals(matrix).real.max())
    return Consistency(largest, max(0.0, (largest - size) / (size - 1)), random_index(size, scale))


def random_index(size: int, scale: str) -> float:
    """The CI of judgements made at random: the published figure where there is one."""
    if size < 3:
        return 0.0
    published = _PUBLISHED_RI.get(scale, ())
    return published[size - 3] if size - 3 < len(published) else simulated_index(size, scale)


@cache
def simulated_index(size: int, scale: str, draws: int = 10_000) -> float:
    choices = np.concatenate([SCALES[scale], 1 / SCALES[scale][1:]])
    rows, columns = np.triu_indices(size, 1)
    matrices = np.ones((draws, size, size))
    matrices[:, rows, columns] = np.random.default_rng(0).choice(choices, (draws, len(rows)))
    matrices[:, columns, rows] = 1 / matrices[:, rows, columns]
    # Power iteration: on positive matrices it settles in a few steps, and all are done at once.
    vectors = np.full((draws, size, 1), 1 / size)
    for _ in range(40):
        vectors = matrices @ vectors
        largest = vectors.sum(axis=1, keepdims=True)
        vectors /= largest
    return float(largest.mean() - size) / (size - 1)


def likeliest_scale(matrices: Sequence[Floats]) -> str:
    """1-9 if the judgements are whole numbers and their reciprocals, or pass e²; otherwise exponential."""
    ratios = np.concatenate([np.maximum(matrix, 1 / matrix).ravel() for matrix in matrices])
    whole = np.allclose(ratios, ratios.round(), rtol=0.02)
    return "1-9" if whole or exceeds(ratios, "exponential") else "exponential"


def exceeds(ratios: Floats, scale: str) -> bool:
    return bool(ratios.max() > SCALES[scale][-1] * 1.02)


def pooled(matrices: Sequence[Floats]) -> Floats:
    """The experts' geometric mean: the one average that keeps a matrix reciprocal."""
    return np.asarray(np.exp(np.log(matrices).mean(axis=0)))


def revisions(matrix: Floats, scale: str, count: int = 3) -> list[Revision]:
    """The judgements that lower CR most when set to what the others imply, best first."""
    found = []
    for row, column in combinations(range(len(matrix)), 2):
        indirect = np.delete(matrix[row] * matrix[:, column], [row, column])
        implied, top = float(np.exp(np.log(indirect).mean())), float(SCALES[scale][-1])
        mended = matrix.copy()
        mended[row, column] = implied = min(max(implied, 1 / top), top)
        mended[column, row] = 1 / implied
        found.append(Revision(row, column, implied, round(consistency(mended, scale).cr, 4)))
    return sorted(found, key=lambda revision: revision.cr_after)[:count]

"""Invented answers to the workers' questionnaire, from a known rule."""

import numpy as np
from numpy.typing import NDArray


def invented_answers(count: int, seed: int, shift: NDArray[np.float64] | float = 0.0) -> NDArray[np.int64]:
    """A row of 44 factor and 6 state answers for each worker. `shift` makes workers or factors safer.

    The state follows an S-curve of five factors (W2, W9, W10, W16, W20), with noise.
    """
    random = np.random.default_rng(seed)
    factors = random.normal(0.25, 0.6, (count, 1)) + random.normal(0, 0.75, (count, 22)) + shift
    safety = 1.8 * np.tanh(factors[:, [1, 8, 9, 15, 19]] @ [0.3, 0.2, 0.25, 0.2, 0.25])
    exact = np.column_stack([factors.repeat(2, axis=1), safety[:, None].repeat(6, axis=1)])
    return np.clip(np.round(3 + exact + random.normal(0, 0.45, exact.shape)), 1, 5).astype(np.int64)

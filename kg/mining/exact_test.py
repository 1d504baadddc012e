"""The exact conditional test that two things go together within strata. With one stratum it is Fisher's."""

from collections.abc import Sequence
from functools import reduce
from math import log, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

# A smaller p-value is given as this.
SMALLEST_P = 1e-20


class StratifiedTest:
    def __init__(self, sizes: Sequence[int]) -> None:
        self._sizes = sizes
        self._log_factorial = gammaln(np.arange(1, max(sizes, default=0) + 2))

    def expected(self, with_x: Sequence[int], with_y: Sequence[int]) -> float:
        """How many would have both by chance, given how many have each in every stratum."""
        return sum(x * y / size for x, y, size in zip(with_x, with_y, self._sizes, strict=True))

    def p_value(self, both: int, with_x: Sequence[int], with_y: Sequence[int], more: bool) -> float:
        """Twice the chance of `both` or more (or fewer), when each stratum's count is hypergeometric."""
        mean = self.expected(with_x, with_y)
        # Chernoff's bound spares the sum where it could only come out under the smallest p-value.
        if mean and (both > mean) == more and both - mean - both * log((both or 1) / mean) < log(SMALLEST_P / 2):
            return SMALLEST_P
        firsts, spreads = zip(*map(self._hypergeometric, self._sizes, with_x, with_y), strict=True)
        chances, at = reduce(np.convolve, spreads), both - sum(firsts)
        tail = chances[max(at, 0) :] if more else chances[: max(at + 1, 0)]
        return min(max(2 * float(tail.sum()), SMALLEST_P), 1.0)

    def _hypergeometric(self, size: int, x: int, y: int) -> tuple[int, NDArray[np.float64]]:
        """The first count, and the chances from it on. By Bernstein's bound, those left out sum to under 1e-31."""
        mean = x * y / size
        reach = 50 + 12.2 * sqrt(mean)
        first = max(0, x + y - size, int(mean - reach))
        both = np.arange(first, min(x, y, int(mean + reach)) + 1)
        logs = -self._log_factorial[[both, x - both, y - both, size - x - y + both]].sum(axis=0)
        chances = np.exp(logs - logs.max())
        return first, chances / chances.sum()

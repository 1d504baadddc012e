"""DIS-Apriori: rules that risks go with another risk or an accident type more often, or less often, than without."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, combinations, count
from math import ceil
from operator import attrgetter
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd
from mlxtend.frequent_patterns import apriori
from numpy.typing import NDArray
from scipy.stats import false_discovery_control

from kg.domain.cases import Case
from kg.mining.exact_test import StratifiedTest
from kg.mining.network import directional_interest

# However few the accidents, a rule rests on this many.
FEWEST_ACCIDENTS = 3
Value = TypeVar("Value")


class Thresholds(NamedTuple):
    support: float
    confidence: float
    dis: float
    fdr: float


class Rule(NamedTuple):
    """`accidents` have both sides; chance within each stratum would give `expected`. `q` is `p` corrected."""

    antecedent: tuple[str, ...]
    consequent: str
    accidents: int
    antecedent_accidents: int
    consequent_accidents: int
    expected: float
    support: float
    confidence: float
    lift: float
    dis: float
    p: float
    q: float


class Mined(NamedTuple):
    rules: list[Rule]
    candidates: int
    # How many candidates each step removed, in order.
    pruned: dict[str, int]
    # The DIS of each rule that plain Apriori gives.
    plain: list[float]
    # The DIS of each rule that passes support, confidence and DIS.
    directional: list[float]


def incidence(cases: Sequence[Case]) -> pd.DataFrame:
    """A row an accident, and a column for each risk and type."""
    risks = [case.risks for case in cases]
    codes, columns = _numbered(chain(chain.from_iterable(risks), [case.type for case in cases]))
    each = np.arange(len(cases))
    table = np.zeros((len(codes), len(cases)), dtype=bool)
    table[columns, np.append(each.repeat(np.fromiter(map(len, risks), int)), each)] = True
    named = sorted(filter(None, codes))
    return pd.DataFrame(table[[codes.index(code) for code in named]].T, columns=named, copy=False)


def _numbered(values: Iterable[Value]) -> tuple[list[Value], NDArray[np.intp]]:
    """The distinct values, and the place of each value among them."""
    place: dict[Value, int] = defaultdict(count().__next__)
    places = np.fromiter(map(place.__getitem__, values), np.intp)
    return list(place), places


class RuleMiner:
    """Counts each frequent set of risks against each frequent risk and type, once for any stricter thresholds.

    The two sides need not be frequent together: that they are not is what makes a negative rule.
    """

    def __init__(self, cases: Sequence[Case], min_support: float, max_risks: int) -> None:
        self._total = len(cases)
        fewest, table = self._fewest(min_support), incidence(cases)
        table = table.loc[:, [np.count_nonzero(column) >= fewest for column in table.to_numpy().T]]
        self._codes: list[str] = list(table.columns)
        self._has: NDArray[np.bool_] = np.ascontiguousarray(table.to_numpy(dtype=bool).T)
        # Types are in lower case, so they come last and the risks keep their column numbers.
        risks = table[[code for code in self._codes if not code.islower()]]
        self._sets: list[tuple[int, ...]] = []
        if not risks.empty:
            # Half an accident keeps rounding from deciding what is frequent.
            frequent = apriori(risks, (fewest - 0.5) / len(cases), max_len=max_risks, low_memory=True)
            self._sets = sorted(tuple(sorted(map(int, each))) for each in frequent["itemsets"])

        bits = np.packbits(np.pad(self._has, ((0, 0), (0, -len(cases) % 64))), axis=1).view(np.uint64)
        self._both = np.zeros((len(self._sets), len(self._codes)), dtype=int)
        self._distinct = np.ones(self._both.shape, dtype=bool)
        for row, columns in enumerate(self._sets):
            self._both[row] = np.bitwise_count(bits & np.bitwise_and.reduce(bits[list(columns)])).sum(axis=1)
            self._distinct[row, list(columns)] = False
        self._with_x = self._both.max(axis=1, keepdims=True, initial=0)
        self._with_y = np.bitwise_count(bits).sum(axis=1, dtype=int)
        self._confidence = self._both / self._with_x
        otherwise = (self._with_y - self._both) / np.maximum(self._total - self._with_x, 1)
        # What every accident has leaves nothing to compare with.
        self._dis = directional_interest(self._confidence, otherwise) * (self._with_x < self._total)

        names, places = _numbered(map(attrgetter("language", "collection"), cases))
        # In the order of their names, so that sums come out the same whatever the order of the cases.
        strata = np.argsort(sorted(range(len(names)), key=names.__getitem__))[places]
        self.strata = len(names)
        self._test = StratifiedTest(np.bincount(strata).tolist())
        self._by_stratum = cache(
            lambda columns: np.bincount(strata[self._has[list(columns)].all(axis=0)], minlength=len(names)).tolist()
        )
        self._tested = cache(self._expected_and_p)

    def mine(self, thresholds: Thresholds) -> Mined:
        """The rules, surest first; then by |DIS|, then by codes."""
        fewest, positive = self._fewest(thresholds.support), self._dis >= 0
        by_chance = self._with_x * self._with_y / max(self._total, 1)
        candidates = self._distinct & (self._with_x >= fewest) & (self._with_y >= fewest)
        steps = {
            "support": np.where(positive, self._both, by_chance) >= fewest,
            "confidence": np.where(positive, self._both, self._with_x - self._both) / self._with_x
            >= thresholds.confidence,
            # The slack is for the smoothing term, which leaves a DIS of exactly one half just under it.
            "dis": (abs(self._dis) >= thresholds.dis - 1e-6) & (self._dis != 0),
            "redundant": self._improves(positive),
        }
        left, pruned = candidates, {}
        for step, passes in steps.items():
            pruned[step], left = int((left & ~passes).sum()), left & passes
        places = np.argwhere(left).tolist()
        # Every candidate counts as a test. A pruned one has p = 1, so that the rate holds among the rules shown.
        p = np.ones(candidates.sum())
        p[: len(places)] = [self._tested(*place)[1] for place in places]
        q = np.atleast_1d(false_discovery_control(p)).tolist() if places else []
        rules = [self._rule(row, column, q[at]) for at, (row, column) in enumerate(places) if q[at] <= thresholds.fdr]
        rules.sort(key=lambda rule: (rule.q, -abs(rule.dis), rule.antecedent, rule.consequent))
        plain = candidates & (self._both >= fewest) & (self._confidence >= thresholds.confidence)
        directional = candidates & steps["support"] & steps["confidence"] & steps["dis"]
        pruned["significance"] = len(places) - len(rules)
        return Mined(rules, len(p), pruned, self._dis[plain].tolist(), self._dis[directional].tolist())

    def having(self, rule: Rule) -> NDArray[np.intp]:
        """The numbers of the cases that have both sides."""
        columns = [self._codes.index(code) for code in (*rule.antecedent, rule.consequent)]
        return np.flatnonzero(self._has[columns].all(axis=0))

    def _fewest(self, support: float) -> int:
        return max(ceil(round(support * self._total, 6)), FEWEST_ACCIDENTS)

    def _improves(self, positive: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Whether a rule's confidence goes beyond that of every rule with only some of its risks."""
        row_of = {columns: row for row, columns in enumerate(self._sets)}
        improves = np.ones(self._both.shape, dtype=bool)
        for columns, row in row_of.items():
            if fewer := [row_of[part] for size in range(1, len(columns)) for part in combinations(columns, size)]:
                own, simpler = self._confidence[row], self._confidence[fewer]
                improves[row] = np.where(positive[row], own > simpler.max(axis=0), own < simpler.min(axis=0))
        return improves

    def _expected_and_p(self, row: int, column: int) -> tuple[float, float]:
        margins = self._by_stratum(self._sets[row]), self._by_stratum((column,))
        p = self._test.p_value(int(self._both[row, column]), *margins, more=bool(self._dis[row, column] > 0))
        return self._test.expected(*margins), p

    def _rule(self, row: int, column: int, q: float) -> Rule:
        both, with_x, with_y = int(self._both[row, column]), int(self._with_x[row, 0]), int(self._with_y[column])
        expected, p = self._tested(row, column)
        lift, dis = both * self._total / (with_x * with_y), float(self._dis[row, column])
        measures = (round(each, 6) for each in (expected, both / self._total, both / with_x, lift, dis))
        antecedent = tuple(self._codes[each] for each in self._sets[row])
        return Rule._make((antecedent, self._codes[column], both, with_x, with_y, *measures, p, q))

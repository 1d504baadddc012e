"""DIS-Apriori, with negative rules and exact tests, against mlxtend's positive rules alone, on invented data."""

import numpy as np
from mlxtend.frequent_patterns import apriori, association_rules
from timing import print_table, seconds

from kg.api.rules import FDR, MAX_RISKS, MIN_CONFIDENCE, MIN_DIS
from kg.domain.cases import Case
from kg.mining.rules import RuleMiner, Thresholds, incidence

ACCIDENTS, RISKS, SCENARIOS = 100_000, 85, 8


def invented_cases() -> list[Case]:
    """Each accident follows a scenario, which has its own type and its own common risks. There are four sources."""
    random = np.random.default_rng(0)
    chances = np.where(random.random((SCENARIOS, RISKS)) < 0.08, 0.55, 0.3 / np.arange(2, RISKS + 2))
    scenarios = random.integers(SCENARIOS, size=ACCIDENTS)
    found = random.random((ACCIDENTS, RISKS)) < chances[scenarios]
    codes = [f"R{number:02}" for number in range(RISKS)]
    return [
        Case(str(n), collection=str(n % 4), type=f"type{scenario}", risks=tuple(codes[i] for i in np.flatnonzero(row)))
        for n, (scenario, row) in enumerate(zip(scenarios, found, strict=True))
    ]


def compare(cases: list[Case], support: float) -> list[object]:
    """mlxtend is handed its table ready-made; crane-kg's time includes making it."""
    table = incidence(cases)

    def theirs() -> int:
        itemsets = apriori(table, support, use_colnames=True, max_len=MAX_RISKS + 1, low_memory=True)
        return len(association_rules(itemsets, min_threshold=MIN_CONFIDENCE))

    def ours() -> int:
        return len(RuleMiner(cases, support, MAX_RISKS).mine(Thresholds(support, MIN_CONFIDENCE, MIN_DIS, FDR)).rules)

    counts, times = (theirs(), ours()), (seconds(theirs), seconds(ours))
    return [len(cases), support, *counts, *times, times[1] / times[0]]


if __name__ == "__main__":
    cases = invented_cases()
    print_table(
        ["accidents", "support", "mlxtend rules", "our rules", "mlxtend, s", "ours, s", "ratio (target: 2 or less)"],
        [compare(cases, support) for support in (0.01, 0.05)],
    )

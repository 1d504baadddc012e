from itertools import product
from math import prod
from random import Random

import pytest
from mlxtend.frequent_patterns import apriori, association_rules
from scipy.stats import fisher_exact, hypergeom

from kg.domain.cases import Case
from kg.mining.exact_test import SMALLEST_P, StratifiedTest
from kg.mining.rules import RuleMiner, Thresholds, incidence

USUAL = Thresholds(support=0.01, confidence=0.3, dis=0.5, fdr=0.05)


def cases_of(counts: dict[str, int], **fields) -> list[Case]:
    return [Case("", risks=tuple(risks), **fields) for risks, count in counts.items() for _ in range(count)]


def mined(cases, thresholds=USUAL, max_risks=2):
    return RuleMiner(cases, thresholds.support, max_risks).mine(thresholds)


def by_name(result):
    return {"".join(rule.antecedent) + ">" + rule.consequent: rule for rule in result.rules}


def random_cases(seed: int, count: int = 300) -> list[Case]:
    random = Random(seed)
    return [Case("", risks=tuple(code for code in "ABCDEF" if random.random() < 0.3)) for _ in range(count)]


def test_the_worked_example():
    rule = by_name(mined(cases_of({"XY": 15, "X": 5, "Y": 15, "": 65})))["X>Y"]
    assert (rule.support, rule.confidence, rule.lift, rule.dis, rule.expected) == (0.15, 0.75, 2.5, 0.6, 6)
    assert rule.p == rule.q == pytest.approx(2 * fisher_exact([[15, 5], [15, 65]], "greater").pvalue)


def test_risks_that_never_meet_give_a_negative_rule():
    rule = by_name(mined(cases_of({"X": 30, "Y": 30, "": 10})))["X>Y"]
    assert (rule.accidents, rule.dis) == (0, -1)
    assert rule.p == pytest.approx(2 * fisher_exact([[0, 30], [30, 10]], "less").pvalue)


@pytest.mark.parametrize("apart", [{"language": "zh"}, {"collection": "other"}])
def test_pooling_two_sources_makes_no_rule(apart):
    common, rare = {"XY": 64, "X": 16, "Y": 16, "": 4}, {"XY": 1, "X": 19, "Y": 19, "": 361}
    assert set(by_name(mined(cases_of(common) + cases_of(rare)))) == {"X>Y", "Y>X"}
    result = mined(cases_of(common) + cases_of(rare, **apart))
    assert (result.rules, result.pruned["significance"]) == ([], 2)


@pytest.mark.parametrize("more", [True, False])
def test_the_stratified_test_is_the_sum_over_all_tables(more):
    sizes, with_x, with_y = [12, 9, 1, 20], [5, 7, 1, 0], [6, 4, 1, 8]
    strata = [dict(enumerate(hypergeom.pmf(range(8), *each))) for each in zip(sizes, with_x, with_y, strict=True)]
    tables = [(sum(counts), prod(map(dict.get, strata, counts))) for counts in product(range(8), repeat=4)]
    for both in range(3, 11):
        tail = sum(chance for total, chance in tables if (total >= both if more else total <= both))
        assert StratifiedTest(sizes).p_value(both, with_x, with_y, more) == pytest.approx(min(1, 2 * tail))


@pytest.mark.parametrize("both", [5000, 5700, 6000, 6100, 6400, 7000])
def test_large_counts_keep_their_precision(both):
    spread = hypergeom(100_000, 20_000, 30_000)
    tail = spread.sf(both - 1) if both >= 6000 else spread.cdf(both)
    found = StratifiedTest([100_000]).p_value(both, [20_000], [30_000], both >= 6000)
    assert found == pytest.approx(min(1, max(2 * tail, SMALLEST_P)), rel=1e-6, abs=0)


def test_measures_and_the_plain_count_are_those_of_mlxtend():
    cases = random_cases(1)
    theirs = association_rules(apriori(incidence(cases), 0.02, use_colnames=True, max_len=3), min_threshold=0.3)
    theirs = {
        (tuple(sorted(row.antecedents)), *row.consequents): (row.support, row.confidence, row.lift)
        for row in theirs.itertuples()
        if len(row.consequents) == 1
    }
    result = mined(cases, Thresholds(0.02, 0.3, 0, 1))
    positive = [rule for rule in result.rules if rule.dis > 0]
    assert len(result.plain) == len(theirs) and len(positive) > 10
    for rule in positive:
        assert (rule.support, rule.confidence, rule.lift) == pytest.approx(theirs[rule[:2]], abs=1e-6)
    assert result.candidates == 6 * 5 + 15 * 4 == len(result.rules) + sum(result.pruned.values())


def test_independent_risks_rarely_give_a_rule():
    loose = Thresholds(0.01, 0, 0, 0.05)
    assert sum(bool(mined(random_cases(seed), loose).rules) for seed in range(40)) <= 2


def test_a_risk_that_adds_nothing_to_a_rule_is_pruned():
    found = by_name(mined(cases_of({"XY": 20, "WXY": 20, "W": 50, "": 50})))
    assert "X>Y" in found and "WX>Y" not in found


@pytest.mark.parametrize("counts", [{}, {"": 5}, {"XY": 1, "": 500}, {"XY": 50}, {"X": 9}])
def test_too_little_gives_no_rule(counts):
    for fields in ({}, {"type": "fall"}):
        assert mined(cases_of(counts, **fields), USUAL._replace(fdr=1)).rules == []

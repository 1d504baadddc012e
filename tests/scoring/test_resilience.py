"""The resilience method against the paper's values, closed formulas and second implementations."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.preprocessing import minmax_scale

from kg.domain.errors import InputError
from kg.scoring.resilience.classifiers import classifier_rows, importance_rows
from kg.scoring.resilience.intervals import monte_carlo, sampling_margins
from kg.scoring.resilience.records import advice_for, unit_rows
from kg.scoring.resilience.sample import Sample, cleaned
from kg.scoring.resilience.scores import TooAlikeError, score
from kg.scoring.resilience.sensitivity import coverage_rows, grid_rows, sensitivity_rows
from kg.scoring.resilience.settings import TIERS, Settings
from kg.scoring.resilience.summaries import correlation_rows, profile_rows
from kg.scoring.resilience.tiers import thresholds_of, tiers_of
from kg.scoring.resilience.weights import entropy_weights

NAN = np.nan
EVERY = Settings(min_accidents=1)


def sample(*units, cues=None) -> Sample:
    """Each unit is a list of accidents: deaths, serious injuries, loss, grade."""
    unit = np.repeat(np.arange(len(units)), [len(each) for each in units])
    figures = np.array([accident for each in units for accident in each], float)
    cued = np.array(cues or [0] * len(units), float)
    return Sample([f"u{at}" for at in range(len(units))], figures, unit, np.arange(len(unit)), cued)


def fatal(*deaths):
    return [(count, NAN, NAN, np.digitize(count, [3, 10, 30])) for count in deaths]


@pytest.fixture(scope="module")
def varied() -> Sample:
    rng = np.random.default_rng(1)
    tolls = [rng.negative_binomial(0.6, rng.uniform(0.15, 0.8), rng.integers(5, 25)) for _ in range(61)]
    return sample(
        *([(d, rng.poisson(0.3), rng.lognormal(12 + d**0.5), np.digitize(d, [3, 10, 30])) for d in t] for t in tolls)
    )


def test_the_papers_entropies_give_its_weights():
    weights = entropy_weights(np.array([0.6900, 0.7194, 0.7919, 0.9602, 0.9743]))
    assert weights == pytest.approx([0.3587, 0.3246, 0.2408, 0.0461, 0.0298], abs=0.0002)


def test_61_scores_fall_into_the_papers_tiers(varied):
    scores = score(varied, Settings())
    assert len(set(scores.score)) == 61
    assert [(row["tier"], row["units"]) for row in profile_rows(scores)] == [
        *zip(TIERS, (13, 12, 12, 12, 12), strict=True)
    ]
    assert [row["tier"] for row in unit_rows(scores)[12:14]] == ["very_weak", "weak"]


def test_severity_is_1_3_7_9():
    assert cleaned(sample(fatal(2, 3, 10, 30)), EVERY)[:, 3].tolist() == [1, 3, 7, 9]


def test_scores_agree_with_a_second_implementation(varied):
    figures = varied.figures.copy()
    figures[:, 2] = np.log1p(figures[:, 2]).clip(*np.percentile(np.log1p(figures[:, 2]), [1, 99]))
    figures[:, 3] = [(1, 3, 7, 9)[int(grade)] for grade in figures[:, 3]]
    own = [figures[varied.unit == at] for at in range(61)]
    scaled = minmax_scale([[*each.mean(axis=0), np.log1p(len(each))] for each in own])
    spread = 1 - stats.entropy(scaled, base=61)
    shares = scaled * spread / spread.sum()
    scores = score(varied, Settings(interval="paper", draws=50_000))
    assert scores.standard.weights == pytest.approx(spread / spread.sum())
    risk, margin = shares.sum(axis=1), 1.96 * 0.05 * np.linalg.norm(shares, axis=1)
    assert [*scores.score, *scores.low, *scores.high] == pytest.approx(
        [*(1 - risk), *(1 - risk - margin), *(1 - risk + margin)], abs=0.001
    )
    rdi = scaled[:, :4] @ [0.2, 0.2, 0.1, 0.5]
    assert scores.rdi == pytest.approx(rdi, abs=1e-4)
    assert scores.extended == pytest.approx((scores.score - 0.1 * scores.mbi - 0.1 * rdi).clip(0), abs=1e-4)


def test_the_simulation_in_blocks_is_numpys_percentile():
    shares = np.random.default_rng(2).random((1000, 5)) / 5
    draws = shares @ np.random.default_rng(0).normal(1, 0.05, (5, 500))
    expected = [draws.mean(axis=1), *np.percentile(draws, [2.5, 97.5], axis=1)]
    assert np.array(monte_carlo(shares, Settings())) == pytest.approx(np.array(expected), abs=1e-6)


def test_mbi_is_equation_11():
    scores = score(sample(fatal(0), fatal(0, 1, 1), fatal(0, 1, 1), fatal(*[1] * 5), cues=[1, 0, 1, 0]), EVERY)
    assert scores.mbi.tolist() == [0, 0.5, 0.6, 1]


def test_the_default_interval_widens_with_fewer_accidents_and_the_papers_does_not():
    units = sample(*(fatal(0, 1) * times for times in (1, 5, 50)), fatal(0), fatal(2))
    ours, paper = (score(units, Settings(interval=name, without="frequency")) for name in ("evidence", "paper"))
    assert (np.diff((ours.high - ours.low)[:3]) < -0.05).all()
    assert len(set((paper.high - paper.low)[:3])) == 1
    assert paper.low[3] == 1 > 0.6 > ours.low[3]


def test_all_or_nothing_harm_gives_nearly_clopper_pearson():
    units = sample(fatal(*[1] * 10, *[0] * 90))
    less, more = sampling_margins(units, cleaned(units, EVERY), np.array([1.0, 0, 0, 0, 0]))
    assert [0.1 - less[0], 0.1 + more[0]] == pytest.approx(stats.binomtest(10, 100).proportion_ci(), abs=0.003)


def test_the_default_interval_covers_the_truth(varied):
    for row in coverage_rows(score(varied, Settings())):
        assert row["evidence_coverage"] >= 0.95 > 0.7 > row["paper_coverage"]


@pytest.mark.parametrize(("scheme", "filled"), [("median", 2), ("mean", 3), ("complete", 6)])
def test_a_missing_loss_is_filled_from_its_grade(scheme, filled):
    loss = np.expm1
    units = sample([(1, 0, loss(1), 0), (1, 0, loss(2), 0), (5, 0, loss(9), 1)], [(1, 0, loss(6), 0), (1, 0, NAN, 0)])
    assert cleaned(units, Settings(imputation=scheme, trim=0))[-1, 2] == pytest.approx(filled)


def test_what_nobody_reported_or_never_varies_has_no_weight():
    scores = score(sample(fatal(0, 0), fatal(1, 0), fatal(2, 2)), EVERY)
    assert scores.standard.weights.tolist() == [1, 0, 0, 0, 0]
    assert unit_rows(scores)[0]["inputs"]["loss_cny"] is None
    assert scores.tier.tolist() == [-1, -1, -1]


@pytest.mark.parametrize("units", [[fatal(1, 2)], [[(1, 0, 0.1, 0)] * 3] * 6])
def test_units_that_cannot_be_compared_are_refused(units):
    with pytest.raises(TooAlikeError, match="compares units"):
        score(sample(*units), EVERY)


def test_ties_share_a_tier():
    scores = np.array([0.1, 0.2, 0.3, *[0.9] * 7])
    assert tiers_of(scores, thresholds_of(scores, "quantile")).tolist() == [0, 0, 1, *[2] * 7]
    assert thresholds_of(np.full(9, 0.5), "quantile") is None


def test_equal_and_natural_bins():
    scores = np.array([0, 0.02, 0.3, 0.32, 0.5, 0.52, 0.7, 0.72, 0.98, 1])
    assert thresholds_of(scores, "equal") == pytest.approx([0.2, 0.4, 0.6, 0.8])
    assert thresholds_of(scores, "natural") == pytest.approx([0.16, 0.41, 0.61, 0.85])


def test_a_fatal_defect_seen_once_is_never_called_safe():
    units = sample(fatal(1), *(fatal(*[deaths] * 6) for deaths in range(2, 7)))
    assert unit_rows(score(units, Settings()))[-1]["tier"] is None
    by_the_paper = unit_rows(score(units, EVERY))[-1]
    assert (by_the_paper["unit"], by_the_paper["tier"], by_the_paper["advice"]) == ("u0", "very_strong", "has_killed")
    assert [advice_for("strong", 0, unknown) for unknown in (0, 1)] == ["strong", "toll_unknown"]


def test_all_units_can_improve_against_a_frozen_standard(varied):
    before = score(varied, Settings())
    better = replace(varied, figures=varied.figures * [0.3, 0.3, 0.3, 0])
    assert np.bincount(score(better, Settings()).tier).tolist() == [13, 12, 12, 12, 12]
    after = score(better, Settings(), before.standard)
    assert (after.score > before.score).all()
    assert after.tier.min() > 0
    with pytest.raises(InputError, match="loss_cny"):
        score(replace(varied, figures=varied.figures * [1, 1, NAN, 1]), Settings(), before.standard)


def test_the_screen_and_the_sensitivity_analyses(varied):
    scores = score(varied, Settings())
    overlaps = {(row["indicator"], row["other"]) for row in correlation_rows(scores) if row["overlap"]}
    assert ("deaths", "severity") in overlaps
    assert not any("frequency" in pair for pair in overlaps)
    trials = {(row["setting"], str(row["value"])): row for row in sensitivity_rows(scores)}
    assert trials["draws", "3000"]["stability"] == 1 > trials["without", "severity"]["stability"]
    assert trials["noise", "0.15"]["width_change"] > trials["noise", "0.1"]["width_change"] > 0
    assert trials["without", "deaths"]["weight_change"] == round(scores.standard.weights[0], 4)
    grid = {(row["mbi_weight"], row["rdi_weight"]): row for row in grid_rows(scores)}
    assert len(grid) == 25
    assert grid[0.1, 0.1]["stability"] == 1 > grid[0.3, 0.3]["stability"]
    assert grid[0, 0]["mean_change"] > grid[0.1, 0.1]["mean_change"] == 0 > grid[0.3, 0.3]["mean_change"]


def test_classifiers_learn_tiers_that_one_indicator_sets():
    units = sample(*([(tier * 10 + step / 10, 0, 1, 0)] for tier in range(5) for step in range(2)))
    scores = score(units, replace(EVERY, repeats=1))
    rows = {row["model"]: row for row in classifier_rows(scores)}
    assert (rows["GB"]["accuracy"], rows["GB"]["macro_f1"], rows["commonest"]["accuracy"]) == (1, 1, 0.2)
    assert rows["GB"]["confusion"] == (2 * np.eye(5)).tolist()
    assert importance_rows(scores)[0] == {"indicator": "deaths", "rf": 1, "gb": 1, "consensus": 1, "weight": 1}


@pytest.mark.parametrize(
    "bad", [{"draws": 3}, {"noise": NAN}, {"bins": "x"}, {"severity": [1, 1, 2, 3]}, {"seed": "a"}]
)
def test_bad_settings_name_their_remedy(bad):
    with pytest.raises(InputError, match="write"):
        Settings(**bad)

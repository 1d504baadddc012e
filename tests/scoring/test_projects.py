from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from kg import KnowledgeGraph
from kg.domain.catalogue import Catalogue
from kg.domain.errors import InputError
from kg.domain.factors import project_factors, shipped_factors
from kg.scoring.forecast import crisis_rates, decline, forecast
from kg.scoring.project_level import level_of, project_score
from tests.support import ROOT, run, run_json

SCORES = ROOT / "examples" / "scores"
CRITERIA = ("personnel", "staff", "site", "behaviour")
# The three projects of the paper.
PAPER = {"A": (85.4, 79, 65.6, 60.4), "B": (88.3, 81.4, 70.4, 54.6), "C": (90.5, 92.5, 80.4, 77.8)}


def scored(tmp_path, text, **options):
    (tmp_path / "marks.csv").write_text(text, encoding="utf-8")
    return KnowledgeGraph().score_projects(tmp_path / "marks.csv", store=False, **options)


def weekly(*scores):
    return [(date(2024, 1, 1) + timedelta(weeks=week), float(score)) for week, score in enumerate(scores)]


def test_the_papers_projects(tmp_path):
    lines = [";".join([name, *map(str, marks)]).replace(".", ",") for name, marks in PAPER.items()]
    rows = scored(tmp_path, "\n".join(["项目;作业人员;管理人员;site;作业行为", *lines]))
    assert [(row["project"], row["score"]) for row in rows] == [("A", 72.6), ("B", 73.7), ("C", 85.3)]
    assert [[each["code"] for each in row["weak"]] for row in rows] == [["behaviour", "site"], ["behaviour"], []]


@given(st.lists(st.floats(0.01, 1), min_size=4, max_size=4))
def test_c_is_first_under_any_weights(weights):
    factors = {code: replace(shipped_factors()[code], weight=w) for code, w in zip(CRITERIA, weights, strict=True)}
    scores = {name: project_score(dict(zip(CRITERIA, marks, strict=True)), factors) for name, marks in PAPER.items()}
    assert max(scores, key=lambda name: scores[name]["score"]) == "C"


def test_levels_and_the_papers_error_count():
    levels = [level_of(score) for score in (29.9, 30, 59.9, 60, 69.96, 85, 90)]
    assert levels == ["very poor", "poor", "poor", "average", "good", "good", "excellent"]
    actual, predicted = np.repeat([True, False], [31, 32]), np.repeat([False, True, False], [2, 32, 29])
    rates = crisis_rates(predicted, actual)
    assert (rates["missed"], rates["false_alarms"], rates["accuracy"]) == (2, 3, 0.9206)


def test_every_shipped_factor_is_tied_to_catalogue_risks():
    catalogue, factors = Catalogue.shipped(), shipped_factors()
    assert len(project_factors(factors)) == 4 + 19
    assert all(factor.risks and set(factor.risks) <= set(catalogue) for factor in factors.values())


def test_experts_weigh_criteria_and_indicators(tmp_path):
    (tmp_path / "w.csv").write_text("personnel,staff,site,behaviour\n1,1,1,1/2\n,1,1,1/2\n,,1,1/2\n,,,1\n")
    text = "project,personnel,staff,site,K16,K17\nA,100,100,100,40%,60"
    (row,) = scored(tmp_path, text, weights=tmp_path / "w.csv")
    assert (row["score"], row["missing"]) == (80, ["K18", "K19"])
    (tmp_path / "w.csv").write_text("personnel,staff\n1,2\n,1\n")
    with pytest.raises(InputError, match="leave out site, behaviour"):
        scored(tmp_path, text, weights=tmp_path / "w.csv")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_templates_can_be_filled_in(tmp_path, lang):
    people = [
        ["1", "A", "工人", "是", "no", "n/a"],
        ["2", "A", "worker", "yes", None, "yes"],
        ["3", "A", "manager", None, None, "否"],
    ]
    for name, flags, rows in (
        ("marks", [], [["A", "2025-03-03", 90, *[None] * 6, *[80] * 12]]),
        ("roster", ["--roster"], people),
    ):
        run("projects", "template", tmp_path / f"{name}.xlsx", "--lang", lang, *flags)
        book = load_workbook(tmp_path / f"{name}.xlsx")
        for row in rows:
            book.worksheets[0].append(row)
        book.save(tmp_path / f"{name}.xlsx")
    (row,) = run_json("projects", "score", tmp_path / "marks.xlsx", "--roster", tmp_path / "roster.xlsx", "--no-store")
    assert [row["inputs"].get(f"K{n}") for n in range(1, 9)] == [90, 0, 100, None, None, 0, None, 80]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A,80,80,80,101", "row 2: '101' under 'behaviour' is not from 0 to 100"),
        ("A,80,80,80,", "row 2: it has no mark for 'Behaviour'"),
        ("A,80,80,80,0.85", "look like fractions"),
        ("A,80,80,80,80\nA,70,70,70,70", "row 3: A already has a row"),
    ],
)
def test_bad_marks(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        scored(tmp_path, f"project,{','.join(CRITERIA)}\n{rows}")


def test_a_falling_line_is_followed_and_warned_of():
    answer = forecast({"falling": weekly(*range(120, 60, -2))[10:], "new": weekly(70, 71)}, {}, steps=2)
    ahead = [(row["model"], row["forecast"], row["crisis"], row["declining"]) for row in answer["forecasts"]]
    assert (ahead, answer["too_short"]) == ([("trend", 60, False, True), ("trend", 58, True, True)], ["new"])
    assert not decline([80, 70, 81, 69, 80, 71, 79, 70])["declining"]
    (flat,) = forecast({"flat": weekly(75, 75, 75, 75)}, {})["forecasts"]
    assert (flat["model"], flat["forecast"], flat["declining"]) == ("last value", 75, False)
    with pytest.raises(InputError, match="4 dated scores"):
        forecast({"new": weekly(70, 71)}, {})


def test_intervals_hold_about_95_of_100_next_scores():
    scores = np.random.default_rng(0).normal(70, 5, (300, 31))
    rows = forecast({f"{n:03}": weekly(*own[:-1]) for n, own in enumerate(scores)}, {})["forecasts"]
    assert rows[0]["model"] == "exponential smoothing"
    assert 0.92 < np.mean([row["low"] <= scores[int(row["project"]), -1] <= row["high"] for row in rows]) < 0.98


def test_no_model_sees_the_weeks_that_it_is_tested_on():
    seen = []

    def spy(past, scores):
        seen.append(max(past.max(), scores.max()))
        return lambda windows: windows[:, 0]

    answer = forecast({"early": weekly(*range(50)), "late": weekly(*range(80))[20:]}, {"spy": spy})
    assert seen[0] == (date.fromisoformat(answer["tested_from"]) - date(2024, 1, 1)).days // 7 - 1


def test_the_network_wins_on_a_cycle_and_is_seeded(tmp_path):
    pytest.importorskip("torch")
    rows = [f"A,{day},{score}" for day, score in weekly(*[60, 80, 70] * 22)]
    (tmp_path / "cycle.csv").write_text("\n".join(["project,date,score", *rows]))
    first, again = (run_json("projects", "forecast", tmp_path / "cycle.csv", "--steps", 2) for _ in range(2))
    assert first == again
    assert first[0]["model"] == "BiRNN-BiLSTM"
    assert [row["forecast"] for row in first] == pytest.approx([60, 80], abs=2)


def test_without_torch_observations_are_forecast_simply(tmp_path, monkeypatch):
    monkeypatch.setattr("kg.api.projects.find_spec", lambda _: None)
    rows = [f"A,{day},2,1,1" for day, _ in weekly(*range(70))]
    (tmp_path / "seen.csv").write_text("\n".join(["project,week,green,amber,red", *rows]))
    answer = KnowledgeGraph().forecast_projects(tmp_path / "seen.csv")
    assert (answer["no_networks"], answer["forecasts"][0]["forecast"]) == ("no torch", 62.5)

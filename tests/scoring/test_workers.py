from datetime import date
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from openpyxl import load_workbook

from kg import KnowledgeGraph
from kg.domain.errors import InputError
from kg.domain.factors import Factor, Item, Questionnaire, Response, shipped_factors, shipped_questionnaire
from kg.scoring import worker_network as net
from kg.scoring.worker_warning import Survey, assessed, grades
from tests.support import ROOT, run, run_json

SCORES = ROOT / "examples" / "scores"
ITEMS = [item.column for item in shipped_questionnaire(shipped_factors()).items][:44]
TABLE_13 = [52, 60, 50, 21, 53, 36, 42, 40, 42, 38, 27, 50, 38, 44, 52, 62, 51, 40, 46, 58, 44, 54]


def answers(tmp_path, *rows, about="id"):
    path = tmp_path / "answers.csv"
    path.write_text("\n".join([",".join([about, *ITEMS]), *rows]), encoding="utf-8")
    return path


def scored(path, **options):
    return KnowledgeGraph().score_workers(path, store=False, **options)


def test_the_papers_revised_weights_and_grades():
    connections = np.loadtxt(Path(__file__).parent / "data" / "worker-input-weights.csv", delimiter=",")
    assert net.revised_weights(connections) == pytest.approx(np.array(TABLE_13) / 1000, abs=0.001)
    assert grades(np.array([0.043, 0.217, 0.304, 0.695, 0.782])).tolist() == [1, 1, 2, 3, 4]
    assert grades(np.array([0, 0.2494, 0.2496, 0.5, 0.75, 1])).tolist() == [1, 1, 2, 3, 4, 4]


def test_the_jacobian_matches_finite_differences():
    random = np.random.default_rng(0)
    inputs, flat = random.normal(size=(5, 4)), random.normal(size=41)

    def output(parameters):
        return net._forward(inputs, parameters[:32].reshape(4, 8), parameters[32:])[1]

    numeric = np.column_stack([(output(flat + step) - output(flat - step)) / 2e-6 for step in np.eye(41) * 1e-6])
    assert net._jacobian(inputs, flat[:32].reshape(4, 8), flat[32:])[0] == pytest.approx(numeric, abs=1e-7)


def test_the_network_learns_what_no_line_can():
    values = np.random.default_rng(0).random((600, 3))
    states = 0.5 + 1.28 * (values[:, 0] - 0.5) * (values[:, 1] - 0.3)
    network = net.fit_network(values[:500], states[:500], np.ones(3) / 3)
    assert np.sqrt(np.mean((network.predict(values[500:]) - states[500:]) ** 2)) < 0.02


def test_training_finds_the_planted_factors_whatever_the_order_of_rows(tmp_path):
    model = tmp_path / "network.json"
    report = run_json("workers", "train", SCORES / "survey.csv", "--test", SCORES / "second-survey.csv", "--out", model)
    assert (report["layers"], report["used"], report["useful"]) == ([22, 8, 1], 300, True)
    strongest = sorted(report["weights"], key=lambda row: row["effect"])[:5]
    assert {row["code"] for row in strongest} == {"W2", "W9", "W10", "W16", "W20"}
    for survey in ("cross_validation", "second_survey"):
        errors = {row["model"]: row["rmse"] for row in report[survey]}
        assert errors["network"] < errors["weights"] < errors["mean"]
    header, *rows = (SCORES / "survey.csv").read_text().splitlines()
    (tmp_path / "turned.csv").write_text("\n".join([header, *reversed(rows)]))
    assert KnowledgeGraph().train_workers(tmp_path / "turned.csv")["weights"] == report["weights"]
    assert "五折交叉验证" in run("workers", "train", SCORES / "survey.csv", "--lang", "zh")

    rows = scored(SCORES / "workers.csv", model=model)
    assert {(row["worker"], row["grade"], row["method"]) for row in rows[:2]} == {
        ("D07", 4, "network"),
        ("L07", 4, "network"),
    }
    assert all(row["advice"]["grade"] < row["grade"] for row in rows if row["grade"] > 1)
    with pytest.raises(InputError, match="exists"):
        KnowledgeGraph().train_workers(SCORES / "survey.csv", model)
    with pytest.raises(InputError, match="is no worker network"):
        scored(SCORES / "workers.csv", model=SCORES / "survey.csv")


def test_a_network_that_learnt_nothing_is_not_saved(tmp_path):
    noise = np.random.default_rng(0).integers(1, 6, (200, 50))
    header = (SCORES / "survey.csv").read_text().splitlines()[0]
    np.savetxt(tmp_path / "noise.csv", noise, "%d", ",", header=header, comments="")
    report = KnowledgeGraph().train_workers(tmp_path / "noise.csv", tmp_path / "network.json")
    assert (report["useful"], report["saved"], (tmp_path / "network.json").exists()) == (False, None, False)
    with pytest.raises(InputError, match="0 rows answer both"):
        KnowledgeGraph().train_workers(SCORES / "workers.csv")


def test_scores_by_weights_with_gaps(tmp_path):
    unprotected = ["1" if item.startswith("W20") else "agree" for item in ITEMS]
    rows = scored(answers(tmp_path, "a" + ",1" * 44, "b," + ",".join(unprotected), "c,," + ",5" * 42, "d,3,3"))
    assert [(row["worker"], row["score"], row["answered"]) for row in rows] == [
        ("a", 1, 22),
        ("b", round(0.25 + 0.75 * 0.1076 / 0.9994, 3), 22),
        ("c", 0, 21),
        ("d", None, 1),
    ]
    assert [factor["code"] for factor in rows[1]["weak"]] == ["W20"]
    assert [(change["code"], change["points"]) for change in rows[1]["advice"]["changes"]] == [("W20", 7)]


def test_advice_is_as_short_as_an_exhaustive_search():
    factors = tuple(
        Factor(code, code, code, weight=w, fixed=code == "d") for code, w in zip("abcd", (5, 3, 2, 4), strict=True)
    )
    form = Questionnaire(factors, tuple(Item(code, code) for code in "abcd"))
    every = np.array(list(product(range(1, 6), repeat=4)))
    survey = Survey(form, [Response("", date.min, dict(zip("abcd", row, strict=True))) for row in every])
    graded = grades(survey.by_weights(survey.values))
    for number, row in enumerate(every):
        better = (every >= row).all(axis=1) & (every[:, 3] == row[3]) & (graded < graded[number])
        advice = assessed(survey, number, survey.by_weights)["advice"]
        assert (advice and advice["points"]) == min((every[better] - row).sum(axis=1), default=None)


def test_groups_and_sensitivity_use_each_workers_latest_answers():
    for by in ("trade", "age", "experience"):
        groups = run_json("workers", "score", SCORES / "workers.csv", "--no-store", "--by", by)
        assert sum(group["workers"] for group in groups) == 18
    assert {group["experience"] for group in groups} <= {"0-1", "2-5", "6-10", "11+"}
    first = run_json("workers", "sensitivity", SCORES / "workers.csv")[0]
    assert (first["worker"], first["code"], first["value"]) == ("D07", "W20", 0)
    assert first["score"] - first["score_100"] == pytest.approx(0.1076, abs=0.001)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_template_can_be_filled_in_and_is_never_overwritten(tmp_path, lang):
    path = tmp_path / "form.xlsx"
    run("workers", "template", path, "--lang", lang)
    book = load_workbook(path)
    assert {"en": "not a validated", "zh": "未经信度"}[lang] in book.worksheets[1]["A1"].value
    book.worksheets[0].append(["007", date(2025, 3, 3), "Site 1", "Rigger", 54, 3, *[3] * 44, *[5] * 6])
    book.save(path)
    (row,) = scored(path)
    fields = ("worker", "date", "project", "trade", "age", "experience", "score", "reported")
    assert [row[field] for field in fields] == ["007", "2025-03-03", "Site 1", "rigger", "54+", "2-5", 0.5, 0]
    with pytest.raises(InputError, match="exists"):
        run("workers", "template", path)


def test_an_own_questionnaire(tmp_path):
    mapping, table = tmp_path / "mapping.csv", tmp_path / "own.csv"
    mapping.write_text("item,factor,answers\nnr,id,\ntired,Fatigue,4..1\ntalk,Openness,never; often; always\n")
    table.write_text("nr,name,tired,talk\n1,Ada Quill,4,Often\n")
    (row,) = scored(table, mapping=mapping)
    assert (row["factors"], row["score"]) == ({"W9": 0, "Openness": 0.5}, 0.75)
    assert "Quill" not in str(row)


@pytest.mark.parametrize(
    ("about", "rows", "message"),
    [
        ("id", ["a,3,6"], "answers.csv: row 2: '6' under 'W1b' is none of"),
        ("id", ["a,3", "a,4"], "row 3: worker a already has answers"),
        ("id", ["王小明,3"], "looks like a name"),
        ("id", ["Ada Quill,3"], "looks like a name"),
        ("姓名", ["王小明,3"], "no worker id"),
        ("id,date", ["a,2999-01-01,3"], "in the future"),
        ("id,date", ["a,2025-01-01,3", "b,,3"], "row 3: it has nothing under 'date'"),
        ("id,age", ["a,1980-01-01,3"], "no number of years"),
        ("id,W1a", ["a,3,3"], "two columns"),
    ],
)
def test_bad_answers(tmp_path, about, rows, message):
    with pytest.raises(InputError, match=message):
        scored(answers(tmp_path, *rows, about=about))

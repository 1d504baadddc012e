"""Training further on a user's labels, and scoring the result."""

import json

import pytest

from kg import KnowledgeGraph
from kg.domain.errors import InputError
from kg.training.evaluate import summarise
from kg.training.labels import read_labels
from tests.support import ROOT, run, run_json

TEXT = "Ｔhe  rope was corroded, so the rope broke."
LABEL = {
    "id": "r1",
    "text": TEXT,
    "findings": [{"start": 0, "end": 22, "code": "Q3"}, {"start": 27, "end": 41, "code": "I1"}],
    "links": [[0, 1, "direct"]],
}


def saved(tmp_path, *records):
    (file := tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, records)))
    return file


def test_offsets_follow_the_normalised_text(tmp_path):
    [labelled] = read_labels([saved(tmp_path, LABEL)], [], "train")
    phrases = [labelled.document.text[each.start : each.end] for each in labelled.findings]
    assert phrases == ["The rope was corroded", "the rope broke"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"links": [[0, 5, "direct"]]}, "line 1"),
        ({"text": "short"}, "outside the text"),
        ({"findings": [{"start": 0, "end": 3, "code": "Z9"}], "links": []}, "no code"),
    ],
)
def test_a_bad_label_is_named(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        KnowledgeGraph().evaluate(saved(tmp_path, LABEL | change))


def test_a_score_is_a_ratio_of_sums_with_an_interval():
    [row] = summarise([[("F1", 2, 2, 1)], [("F1", 0, 6, 3)]] * 20)
    assert (row["score"], row["n"]) == (0.25, 80)
    assert 0.1 < row["low"] < 0.25 < row["high"] < 0.45


def test_no_report_is_labelled_outside_its_split():
    lines = (ROOT / "labels" / "splits.tsv").read_text("utf-8").splitlines()
    splits = {line.split("\t")[0]: line.split("\t")[2] for line in lines}
    assert len(splits) == len(lines)
    for file in (ROOT / "labels" / "real").iterdir():
        for record in map(json.loads, file.read_text("utf-8").splitlines()):
            assert (record["split"], record.get("text")) == (splits[record["id"]], None)


def test_a_model_learns_a_users_label_and_is_used(tmp_path):
    pytest.importorskip("torch")
    odd = "The pigeons had roosted on the tower top."
    lesson = {"id": "odd", "text": odd, "findings": [{"start": 4, "end": 40, "code": "N4"}]}
    labels, model = saved(tmp_path, LABEL, *[lesson] * 600), tmp_path / "model"
    (report := tmp_path / "a.txt").write_text(odd)

    def codes(*options):
        return [factor["code"] for factor in run_json("extract", report, *options)[0]["factors"]]

    assert "N4" not in codes()
    run("train", labels, "--out", model, "--epochs", 2, "--learning-rate", 2e-4)
    assert codes("--model", model) == ["N4"]
    scores = {row["measure"]: row["score"] for row in run_json("evaluate", saved(tmp_path, LABEL), "--model", model)}
    assert scores["risks F1"] == 1

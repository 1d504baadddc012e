"""The shipped model on invented sentences."""

import json
import subprocess
import sys

import pytest

from kg import KnowledgeGraph
from kg.api.workspace import SHIPPED_MODEL
from kg.domain.records import Document
from tests.support import CORPUS, EXAMPLES


@pytest.fixture(scope="module")
def workspace(home):
    return KnowledgeGraph(home)._workspace


@pytest.fixture(scope="module")
def extract(workspace):
    return lambda text: workspace.extractor.extract(Document("invented", "invented", text))


def codes(report):
    return {mention.code for mention in report.mentions if mention.counts}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("顶升时爬爪未完全落入踏步，塔机上部下坠。", "G1"),
        ("起重臂销轴的开口销漏装，起重臂坠落。", "D2"),
        ("The pendant pin had walked out and the jib fell.", "D2"),
        ("The hoist rope parted and the bucket fell.", "I1"),
    ],
)
def test_a_risk_is_found_in_an_investigators_words(extract, code, text):
    assert code in codes(extract(text))


@pytest.mark.parametrize(
    "text",
    [
        "经查，事发时风力2级，排除大风因素。",
        "The rope showed no wear.",
        "建议施工单位加强安全教育培训。",
        "《安全生产法》规定：生产经营单位应当对从业人员进行安全生产教育和培训。",
    ],
)
def test_what_is_ruled_out_recommended_or_quoted_is_no_risk(extract, text):
    assert codes(extract(text)) == set()


def test_a_finding_keeps_its_negation(extract):
    report = extract("工人在平台上作业时未系安全带，坠落死亡。")
    [phrase] = [report.text[m.start : m.end] for m in report.mentions if m.code == "P6"]
    assert phrase.endswith("未系安全带")


@pytest.mark.parametrize(
    "text", ["钢丝绳严重锈蚀，导致钢丝绳断裂。", "The hoist rope broke because it was badly corroded."]
)
def test_a_link_runs_from_cause_to_effect(extract, text):
    report = extract(text)
    assert [(report.mentions[k.cause].code, report.mentions[k.effect].code) for k in report.links] == [("Q3", "I1")]


def test_a_long_report_is_read_to_its_end(extract):
    assert "P6" in codes(extract("项目位于城区东侧，总建筑面积约五万平方米。\n" * 300 + "工人未系安全带，坠落死亡。"))


def test_a_tower_crane_that_is_only_mentioned_is_not_involved(extract):
    assert extract("工地设有两台塔吊。2020年5月1日，一名电工在配电箱接线时触电，造成1人死亡。").crane is None


@pytest.mark.parametrize(
    ("phrase", "code"),
    [
        ("c3", "C3"),
        ("螺栓松动", "Q7"),
        ("Loose Bolts!", "Q7"),
        ("钢丝绳突然绷断了", "I1"),
        ("banana bread", None),
        ("明天去哪里吃饭", None),
        ('/"', None),
        ("", None),
    ],
)
def test_a_phrase_means_its_risk_or_none(workspace, phrase, code):
    assert workspace.phrases.match(phrase).code == code


def test_extraction_needs_neither_torch_nor_a_database():
    program = (
        "import sys; sys.modules.update(torch=None, transformers=None, neo4j=None); from kg import KnowledgeGraph; "
        "print(next(KnowledgeGraph().extract(sys.argv[1]))['language'])"
    )
    file = EXAMPLES / "zh" / "2017-jinan-bulletin.txt"
    assert subprocess.check_output([sys.executable, "-c", program, file], text=True).strip() == "zh"


def test_the_model_is_small_enough_to_ship():
    assert sum(file.stat().st_size for file in SHIPPED_MODEL.iterdir()) <= 40_000_000


def test_real_reports_that_were_never_trained_on(corpus, tmp_path):
    labels = corpus / "labels-zh.jsonl"
    files = [corpus / "zh" / f"{json.loads(line)['id']}.txt" for line in labels.read_text("utf-8").splitlines()]
    (found := tmp_path / "found.jsonl").write_text("\n".join(map(json.dumps, KnowledgeGraph().extract(files))))
    printed = subprocess.check_output([sys.executable, CORPUS.parent / "score.py", found, labels], text=True)
    scores = {name: float(score) for name, score in map(str.split, printed.splitlines())}
    assert scores["factors_f1"] >= 0.8
    assert min(scores[fact] for fact in ("date", "deaths", "injuries", "loss_cny")) >= 0.95

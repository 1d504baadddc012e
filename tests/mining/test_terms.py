from dataclasses import replace

import pytest

from kg.domain.records import Mention, Organization, Report, Section
from kg.domain.tables import shipped, split
from kg.mining.terms import terms_in, terms_of
from kg.mining.tokens import stem


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("安全教育培训不到位", ["安全教育培训不到位"]),
        ("安全培训教育工作流于形式", ["安全教育培训不到位"]),
        ("工人未系安全带", ["未系安全带"]),
        ("工人没有正确配戴安全帽", ["未佩戴安全帽"]),
        ("未对工人开展三级教育", ["未进行安全教育培训"]),
        ("未及时发现事故隐患", ["未发现隐患"]),
        ("未取得高处作业操作证", ["未取得资格证", "高处作业"]),
        ("安全生产责任制落实不力", ["安全生产责任落实不到位"]),
        ("无资质，不具备资质", ["无资质", "不具备资质"]),
        ("塔吊和塔机的标准节", ["塔式起重机", "塔式起重机", "标准节"]),
    ],
)
def test_chinese_phrases(text, expected):
    assert [term.form for term in terms_in(text, "zh")] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He was not wearing a hardhat.", ["not wearing hard hat"]),
        ("The beam wasn't properly secured.", ["beam", "not secured"]),
        ("It ran without any guard rails.", ["ran", "no guardrail"]),
        ("The training was inadequate.", ["inadequate training"]),
        ("He was not. Harness", ["harness"]),
        ("The boom tip fell.", ["boom", "tip", "fall"]),
        ("Acme Steel sent John Smith to Houston under 1926.550 with PPE.", ["sent", "protective equipment"]),
        ("THE CRANE OVERTURNED.", ["crane", "tip over"]),
    ],
)
def test_english_phrases(text, expected):
    assert [term.form for term in terms_in(text, "en")] == expected


def test_stems_merge_endings_but_not_other_words():
    for forms in ("slip slips slipped slipping", "secure secured securing", "use used using", "carry carried"):
        assert len(set(map(stem, forms.split()))) == 1
    for words in ("pin pine", "tapped taped", "ring r", "harness harnes"):
        assert len(set(map(stem, words.split()))) == 2


def test_no_wording_is_listed_twice():
    wordings = [(row["language"], w) for row in shipped("lexicon") for w in split(f"{row['word']};{row['variants']}")]
    assert [each for each in set(wordings) if wordings.count(each) > 1] == []


def test_only_what_the_causes_affirm_is_read():
    causes = "湖南阳光建设有限公司的王某某在长沙违反《起重机械安全规程》第十条，钢丝绳磨损。排除大风。"
    text = f"脚手架。{causes}"
    wind = text.index("排除")
    report = Report(
        *("key", "id", "source", "", "zh", text),
        sections=(Section("summary", 0, 4), Section("direct", 4, len(text))),
        mentions=(Mention("N1", "ruled_out", "present", "causes", wind, wind + 4, wind, len(text), 0.9),),
        organizations=(Organization("湖南阳光建设有限公司", "contractor", True),),
    )
    assert [(term.form, text[term.start : term.end]) for term in terms_of(report)] == [("钢丝绳",) * 2, ("磨损",) * 2]
    assert terms_of(replace(report, sections=report.sections[:1])) == []

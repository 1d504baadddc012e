"""The facts that are parsed, not predicted. Every sentence is invented."""

from datetime import date

import pytest

from kg.domain.accident_types import grade_of
from kg.domain.records import Facts
from kg.extract.facts.casualties import chinese_casualties, english_casualties
from kg.extract.facts.dates import accident_date
from kg.extract.facts.declared_type import declared_type
from kg.extract.facts.loss import direct_loss
from kg.extract.facts.numbered_people import numbered_casualties
from kg.extract.facts.place import province_of_site
from kg.extract.qualifiers import broken_clauses, hedge_in
from kg.extract.sections import find_sections


@pytest.mark.parametrize(
    "text",
    [
        "2020年5月11日9时许，某工地发生塔吊倒塌事故。",
        "二〇二〇年五月十一日，某工地发生塔吊倒塌事故。",
        "发布日期：2020-08-01\n2020.5.11上午，一台塔吊倒塌。",
        "公司于2011年3月2日成立。2020年5月11日，该公司工地发生事故。",
        "At 9 a.m. on May 11, 2020, a crane collapsed. The operator died on May 14, 2020.",
        "Date of accident: 11 May 2020",
    ],
)
def test_the_date_is_the_accidents(text):
    assert accident_date(text) == date(2020, 5, 11)


def test_a_date_that_reads_two_ways_is_not_guessed():
    assert accident_date("On 05/11/2020 the crane collapsed.") is None
    assert accident_date("On 05/21/2020 the crane collapsed.") == date(2020, 5, 21)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("事故造成2人死亡、1人重伤、3人轻伤。", (2, 4, 1)),
        ("事故造成一人死亡。", (1, 0, 0)),
        ("事故导致3死2伤。", (3, 2, None)),
        ("造成3人受伤，其中1人经抢救无效死亡。", (1, 2, None)),
        ("死亡2人，重伤1人。", (2, 1, 1)),
        ("事故未造成人员伤亡。", (0, 0, 0)),
        ("造成3人以上10人以下死亡的，为较大事故。", (None, None, None)),
    ],
)
def test_chinese_casualties(text, counts):
    assert chinese_casualties(text) == counts


def test_english_casualties_are_counts_not_numbered_employees():
    assert english_casualties("Two workers were killed and 3 injured.")[:2] == (2, 3)
    assert english_casualties("Employee #4 died.") == (None, None, None)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Employee #1 was killed, and Employees #2 through #4 were hospitalized.", (1, 3)),
        ("The jib fell, killing Employee #2 and injuring Employee #1. Employee #3 was not injured.", (1, 1)),
        ("Employees #1, #2, and #3 fell. They suffered fractures. Employee #2 later died.", (1, 2)),
    ],
)
def test_numbered_people_are_counted_by_their_fates(text, counts):
    assert numbered_casualties(text)[:2] == counts


@pytest.mark.parametrize(
    ("text", "yuan"),
    [
        ("直接经济损失约580余万元。", 5_800_000),
        ("直接经济损失1.2亿元。", 120_000_000),
        ("直接经济损失为1,250,000元。", 1_250_000),
        ("The direct loss was RMB 3.5 million.", 3_500_000),
        ("直接经济损失1000万元以下的为一般事故。", None),
        ("The loss was $3 million.", None),
    ],
)
def test_loss(text, yuan):
    assert direct_loss(text) == yuan


@pytest.mark.parametrize(
    ("facts", "grade"),
    [
        (Facts(), None),
        (Facts(deaths=2, serious_injuries=9, loss_cny=9_999_999), "general"),
        (Facts(deaths=3), "larger"),
        (Facts(deaths=0, loss_cny=50_000_000), "major"),
        (Facts(serious_injuries=100), "particularly_serious"),
    ],
)
def test_any_one_figure_sets_the_grade(facts, grade):
    assert grade_of(facts) == grade


def test_the_province_is_the_sites_not_a_streets_or_a_firms():
    assert province_of_site("岳阳市南京路一工地发生事故，由江苏远大建设有限公司施工。") == "湖南"


def test_the_declared_type_is_not_one_to_be_prevented():
    assert declared_type("为防止高处坠落事故，现通报一起塔吊倒塌较大事故。") == "collapse"


def test_a_broken_clause_and_a_hedge_are_kept():
    assert broken_clauses("违反了《规程》（JGJ196-2010）第5.0.4条的规定") == ("JGJ 196-2010 5.0.4",)
    assert broken_clauses("该塔机按JGJ196-2010验收") == ()
    assert hedge_in("销轴脱出的可能性较大") == "可能性较大"


@pytest.mark.parametrize(
    "headings",
    [
        ("一、事故经过", "二、事故原因\n（一）直接原因", "（二）间接原因", "三、责任认定", "四、防范措施"),
        ("一、基本情况", "二、直接原因", "三、存在的问题", "四、处理建议", "五、整改建议"),
        ("What happened", "Immediate cause", "Root causes", "Enforcement", "Recommendations"),
    ],
)
def test_headings_divide_a_report(headings):
    text = "Opening.\n" + "".join(f"{heading}\nBody.\n" for heading in headings)
    sections = find_sections(text)
    kinds = [section.kind for section in sections if section.kind != "causes"]
    assert kinds == ["summary", "course", "direct", "indirect", "responsibility", "measures"]
    assert "".join(text[section.start : section.end] for section in sections) == text

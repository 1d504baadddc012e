"""The graph is a function of its reports, whatever their order or batching."""

from dataclasses import replace
from random import Random

import pytest

from kg.domain.cases import Filters
from kg.domain.errors import AmbiguousError, InputError, NotFoundError
from kg.domain.records import key_of
from kg.graph.schema import schema_tables
from tests.support import ROOT, empty, report, snapshot, store

SITE, FIRM = "滨江雅苑二期", "宏远机械有限公司"
FULL = report("full", "M1>P2>C3!", day="2020-05-01", project=SITE, party=FIRM, deaths=3, province="湖南")
BULLETIN = report("bulletin", "N1", day="2020-05-01", project=SITE, deaths=2)
REPORTS = [
    FULL,
    BULLETIN,
    report("later", "M1>P2", day="2021-01-01", project=SITE, party=FIRM, deaths=1, phases=("climbing",)),
    report("reverse", "P2>M1 I1!", type="lifting", crane="mobile"),
    report("bare", type=None, crane=None),
]
CAUSES = "MATCH (a)-[c:CAUSES]->(b) RETURN a.code + '>' + b.code AS pair, c"


def test_order_and_batching_do_not_matter(graph):
    store(graph, REPORTS)
    together = snapshot(graph)
    for seed in range(2):
        empty(graph)
        for each in Random(seed).sample(REPORTS, len(REPORTS)):
            store(graph, [each])
        assert snapshot(graph) == together


@pytest.mark.parametrize("added", REPORTS, ids=lambda each: each.id)
def test_adding_then_removing_restores_the_graph(graph, added):
    store(graph, [each for each in REPORTS if each is not added])
    before = snapshot(graph)
    store(graph, [added])
    assert snapshot(graph) != before
    graph.remove(added.id)
    assert snapshot(graph) == before


def test_two_reports_of_one_accident_count_once_with_all_their_findings(graph):
    store(graph, [BULLETIN, FULL])
    rows = graph.cypher("MATCH (r)-[:CONTRIBUTED_TO]->(a) WITH * ORDER BY r.code RETURN a.deaths, collect(r.code) AS r")
    assert rows == [{"a.deaths": 3, "r": ["C3", "M1", "N1", "P2"]}]
    assert [other["id"] for other in graph.show("full")["same_accident"]] == ["bulletin"]


def test_a_like_title_and_date_are_two_accidents(graph):
    store(graph, [replace(report(name, day="2020-05-01"), title="Crane collapses") for name in "ab"])
    assert graph.status()["accidents"] == 2


def test_causes_are_net_counts_of_accidents(graph):
    store(graph, REPORTS)
    edges = {row["pair"]: row["c"] for row in graph.cypher(CAUSES)}
    assert set(edges) == {"M1>P2", "P2>C3", "C3>collapse", "I1>lifting"}
    assert [edges["M1>P2"][name] for name in ("weight", "forward", "reverse", "support")] == [1, 2, 1, 0.75]
    # C3 is in 1 of the 3 accidents with P2, and not in the other one.
    assert edges["P2>C3"]["dis"] == 1


def test_only_tower_cranes_fail_at_a_part(graph):
    store(graph, REPORTS)
    assert graph.cypher("MATCH (a)-[:FAILED_AT]->(p) RETURN a.name, p.code") == [
        {"a.name": "full", "p.code": "tower_body"}
    ]


def test_an_ambiguous_or_unknown_name_changes_nothing(graph):
    twin = replace(report("other"), id="full", source="/elsewhere/full.txt", key=key_of("/elsewhere/full.txt"))
    store(graph, [*REPORTS, twin])
    before = snapshot(graph)
    with pytest.raises(AmbiguousError, match="/elsewhere/full"):
        graph.remove("later", "full")
    with pytest.raises(NotFoundError):
        graph.remove("later", "nothing")
    assert snapshot(graph) == before
    assert [row["source"] for row in graph.remove("/elsewhere")] == ["/elsewhere/full.txt"]


def test_other_peoples_nodes_are_left_alone(graph):
    graph.cypher("CREATE (:Risk {code: 'M1'})-[:CAUSES]->(:Report {id: 'full'}), (:Risk {code: 'lone'})", write=True)
    theirs = snapshot(graph)
    store(graph, REPORTS)
    assert graph.status()["reports"] == len(REPORTS)
    graph.remove("/invented")
    assert theirs <= snapshot(graph)


@pytest.mark.parametrize(
    ("options", "accidents"),
    [
        ({}, 4),
        ({"type": "起重伤害"}, 1),
        ({"phase": "climbing"}, 1),
        ({"province": "hunan"}, 1),
        ({"since": 2021}, 1),
        ({"until": "2020-05-01"}, 1),
        ({"tower_crane": True}, 2),
        ({"party": "宏远", "since": "2020"}, 2),
    ],
)
def test_filters_choose_accidents(graph, options, accidents):
    store(graph, REPORTS)
    assert len(graph._cases(Filters.parse(**options))) == accidents


def test_a_filter_on_risks_keeps_every_accident_in_the_base(graph):
    store(graph, REPORTS)
    cases = graph._cases(Filters(structural=True))
    assert len(cases) == 4
    assert {link for case in cases for link in case.links} == {("C3", "collapse"), ("I1", "lifting")}


@pytest.mark.parametrize("options", [{"type": "x"}, {"province": "Ohio"}, {"since": "1/2/20"}, {"phase": "x"}])
def test_a_filter_that_could_match_nothing_is_an_error(options):
    with pytest.raises(InputError, match="write"):
        Filters.parse(**options)


def test_the_schema_page_is_the_schema():
    assert schema_tables() in (ROOT / "docs" / "graph.md").read_text("utf-8")

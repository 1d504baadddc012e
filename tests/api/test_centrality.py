import pytest

from kg.domain.cases import Case
from kg.domain.errors import InputError, NotFoundError, ServerError
from kg.graph.database import Database
from kg.mining.centrality import degree
from kg.mining.ranking import resampled_scores
from tests.support import report, run, run_json, store


@pytest.fixture
def filled(graph):
    store(
        graph,
        [
            *(report(f"pins{n}", "M1>P12>C3!") for n in range(12)),
            *(report(f"rope{n}", "M11>I1!", type="lifting") for n in range(3)),
            *(report(f"sling{n}", "M11>Q4!", type="lifting", crane="mobile") for n in range(3)),
            report("wind", "N1>C1!"),
        ],
    )
    return graph


def test_groups_rank_apart_and_thin_ranks_move(filled):
    rows = filled.centrality(by="degree")
    assert [(row["group"], row["rank"], row["code"], row["degree"]) for row in rows] == [
        ("physical", 1, "C3", 24),
        ("physical", 2, "I1", 6),
        ("physical", 2, "Q4", 6),
        ("physical", 4, "C1", 2),
        ("physical", 5, "N1", 1),
        ("human", 1, "P12", 24),
        ("management", 1, "M1", 12),
        ("management", 2, "M11", 6),
    ]
    pins, rope, _, fatigue, *_ = rows
    assert (pins["rank_low"], pins["rank_high"], pins["top_three"], pins["few"]) == (1, 1, 1, False)
    assert rope["rank_low"] <= 2 < rope["rank_high"]
    assert (fatigue["accidents"], fatigue["few"], fatigue["rank_high"]) == (1, True, 5)
    assert pins["base"] == {"accidents": 19, "tower_crane_accidents": 16}
    assert rows == filled.centrality(by="degree") != filled.centrality(by="degree", seed=1)


def test_parts_filters_and_changes(filled):
    parts = filled.centrality(parts=True, by="degree")
    # The mobile cranes' slings are left out.
    assert [(row["code"], row["degree"], row["accidents"]) for row in parts] == [
        ("tower_body", 26, 13),
        ("hoisting", 6, 3),
    ]
    assert {row["code"] for row in filled.centrality(type="lifting")} == {"M11", "I1", "Q4"}
    assert {row["code"]: row["degree"] for row in filled.centrality(structural=True)} == {"C3": 12, "I1": 3, "C1": 1}
    filled.remove("wind")
    assert "N1" not in {row["code"] for row in filled.centrality()}
    with pytest.raises(InputError, match="no centrality"):
        filled.centrality(by="closeness")


def test_commands(filled):
    assert [row["code"] for row in run_json("centrality", "--top", 1)] == ["C3", "P12", "M1"]
    table = run("centrality", "--by", "betweenness")
    assert table.index("Physical") < table.index("C3") < table.index("Management") < table.index("M11")
    assert max(map(len, table.splitlines())) <= 120
    assert "塔身" in run("centrality", "--parts", "--lang", "zh")


def test_empty_and_tiny_graphs(graph):
    assert run_json("centrality") == graph.likely_chains(None, None) == []
    store(graph, [report("a", "M1>P2"), report("b", "P2>M1")])
    assert graph.centrality() == []
    graph.remove("b")
    assert [(row["code"], row["eigenvector"], row["rank_low"]) for row in graph.centrality()] == [
        ("P2", 0.707107, None),
        ("M1", 0.707107, None),
    ]


def test_resamples_are_of_accidents_and_ignore_their_order():
    both = (("A", "B"), ("B", "C"))
    cases = [Case(str(n), links=both if n < 30 else ()) for n in range(100)]
    scores = resampled_scores(cases, "ABC", degree, 2000, seed=0)
    assert (scores[:, 0] == scores[:, 2]).all()
    assert (scores[:, 0].mean(), scores[:, 0].var()) == pytest.approx((100 * 0.3, 100 * 0.3 * 0.7), rel=0.08)
    assert (scores == resampled_scores(cases[::-1], "ABC", degree, 2000, seed=0)).all()


def test_likely_chains(filled):
    rows = filled.likely_chains("m11", None)
    assert [(row["path"], row["probability"], row["weight"], row["whole"]) for row in rows] == [
        (["M11", "I1", "lifting"], 0.5, 6, 3),
        (["M11", "Q4", "lifting"], 0.5, 6, 3),
    ]
    assert [row["probability"] for row in filled.likely_chains("M11", "lifting", tower_crane=True)] == [1]
    with pytest.raises(NotFoundError):
        filled.likely_chains("Z9", None)


def test_a_server_without_gds_is_named(filled, monkeypatch):
    monkeypatch.setattr(Database, "gds_version", lambda self: None)
    for ask in (filled.centrality, lambda: filled.likely_chains("M1", None), lambda: filled.query("pagerank")):
        with pytest.raises(ServerError, match="lacks the Graph Data Science plugin"):
            ask()
    assert filled.query("common-risks")[0]["accidents"] == 12

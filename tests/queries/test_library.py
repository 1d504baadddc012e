"""Every template in kg/queries, on the real server."""

import re
from dataclasses import replace

import pytest

from kg import KnowledgeGraph
from kg.domain.errors import InputError, NotFoundError
from kg.graph.schema import MARK, NODES
from kg.queries.guide import runnable
from kg.queries.library import TOPICS, templates
from kg.queries.style import KINDS
from tests.support import empty, report, run, run_json, store

# For each template, some columns and the first rows of them.
ANSWERS = {
    "accident-story": ("report path", [("a", ["C3", "collapse"]), ("a", ["M1", "P12"]), ("a", ["P12", "C3"])]),
    "accident-types": ("code accidents out_of deaths", [("collapse", 4, 5, 4), ("fall", 1, 5, 2)]),
    "by-province": ("province accidents out_of", [("湖南", 1, 5)]),
    "by-year": ("year accidents deaths", [(2020, 1, 3), (None, 4, 3)]),
    "checklist": ("code as_direct_cause accidents out_of", [("C3", 1, 1, 1), ("P12", 1, 1, 1), ("M1", 0, 1, 1)]),
    "common-risks": ("code accidents out_of as_direct_cause", [("M1", 4, 5, 0), ("P12", 3, 5, 2)]),
    "crane-accidents": ("reports code part", [(["a"], "C3", "Tower body"), (["a"], "P12", None)]),
    "crane-models": ("crane accidents out_of", [("tower", 4, 5), ("mobile", 1, 5)]),
    "cycles": ("path weight weakest_link whole", [(["C3", "M1", "P12", "C3"], 4, "C3 → M1", 0)]),
    "deadliest-risks": ("code deaths most_deaths accidents", [("P12", 4, 3, 2), ("C3", 3, 3, 1)]),
    "failed-parts": ("code accidents out_of", [("tower_body", 2, 4), ("foundation", 1, 4)]),
    "link-evidence": ("report quote", [("a", "In a there was P12."), ("b", "In b there was P12.")]),
    "management-roots": ("path accidents", [(["M1", "P12"], 3), (["M1", "P13"], 1)]),
    "observed-chains": ("path accidents", [(["M1", "P12", "collapse"], 2), (["M1", "P13", "fall"], 1)]),
    "part-risks": ("code accidents out_of", [("C3", 2, 2), ("M1", 2, 2), ("P12", 2, 2)]),
    "repeat-parties": ("name accidents faulted_in deaths", [("Acme Ltd", 2, 2, 4)]),
    # P13 is a finer code of P12.
    "risk-causes": ("code accidents out_of", [("M1", 4, 4)]),
    "risk-companions": ("code accidents out_of", [("M1", 4, 4), ("C3", 2, 4)]),
    "risk-consequences": ("code accidents", [("collapse", 2), ("C3", 1), ("M1", 1), ("fall", 1)]),
    "risk-evidence": ("status confidence", [("present", 0.9)] * 4),
    "role-faults": ("role code accidents out_of", [("installer", "C3", 2, 2)]),
    "strongest-links": ("path weight accidents", [(["M1", "P12"], 2, 3)]),
    "type-causes": ("code accidents out_of", [("P12", 2, 4), ("B3", 1, 4), ("C3", 1, 4)]),
    "unanswered-risks": ("code accidents out_of", [("B3", 1, 1)]),
    "worst-accidents": ("reports deaths direct_causes", [(["a"], 3, ["C3", "P12"]), (["c"], 2, ["P13"])]),
}


@pytest.fixture(scope="module")
def filled(home):
    wind = report("103228.010", "N1>B3!")
    advised = replace(wind.mentions[0], status="recommended", section="measures", start=wind.mentions[0].start - 4)
    with KnowledgeGraph(home) as graph:
        empty(graph)
        first = {"deaths": 3, "phases": ("climbing",), "day": "2020-01-01", "province": "湖南"}
        store(
            graph,
            [
                report("a", "M1>P12>C3! P12!", party="Acme Ltd", **first),
                report("b", "M1>P12! C3>M1", party="Acme Ltd", deaths=1),
                report("c", "M1>P13!", type="fall", crane="mobile", deaths=2),
                report("d", "M1>P12>M1"),
                replace(wind, mentions=(*wind.mentions, advised)),
            ],
        )
        yield graph


def columns(rows, names):
    return [tuple(row[name] for name in names.split()) for row in rows]


def answers(graph):
    return {
        (name, form): graph.cypher(cypher)
        for name, template in templates().items()
        for form, cypher in runnable(template, "en").items()
    }


@pytest.mark.parametrize("template", templates().values(), ids=templates())
def test_the_header_is_whole_and_every_label_is_marked(template):
    assert template.topic in TOPICS
    assert re.search("[一-鿿]", template.title_zh)
    assert bool(template.note) == bool(template.note_zh)
    assert set(re.findall(r"\$(\w+)", template.table)) == set(template.parameters)
    for labels in re.findall(r"\(\w*((?::\w+)+)", f"{template.table} {template.picture}"):
        assert MARK in labels, labels


@pytest.mark.parametrize("name", ANSWERS)
def test_answers(filled, name):
    names, expected = ANSWERS[name]
    assert columns(filled.query(name), names)[: len(expected)] == expected


def test_centralities_and_chains_are_those_of_the_commands(filled):
    rows = filled.centrality(resamples=0)
    for name, measure in (("centrality", "eigenvector"), ("pagerank", "pagerank"), ("betweenness", "betweenness")):
        found = dict(columns(filled.query(name), f"code {measure}"))
        assert found == pytest.approx(dict(columns(rows, f"code {measure}")), abs=1e-4)
    chains = [row for row in filled.chains(top=99, max_links=3) if len(row["path"]) > 2 and row["path"][-1].islower()]
    assert columns(filled.query("heaviest-chains"), "path weight whole") == columns(chains[:10], "path weight whole")
    assert filled.cypher("CALL gds.graph.list() YIELD graphName") == []


def test_parameters(filled):
    story = run_json("query", "accident-story", "--param", "report=103228.010")
    assert columns(story, "path") == [(["B3", "collapse"],), (["N1", "B3"],)]
    assert columns(filled.query("search-findings", {"word": "p13"}), "report code") == [("c", "P13")]
    assert len(run_json("query", "common-risks", "--param", "top=2")) == 2
    assert filled.query("part-risks", {"part": "塔身"}) == filled.query("part-risks")
    assert filled.query("risk-causes", {"risk": "c3"})[0]["code"] == "P12"
    for name, given in [("by-year", {"top": 1}), ("cycles", {"top": "ten"}), ("cycles", {"top": -1})]:
        with pytest.raises(InputError):
            filled.query(name, given)
    with pytest.raises(InputError, match="tower_body"):
        filled.query("part-risks", {"part": "wheel"})
    with pytest.raises(NotFoundError, match="did you mean cycles"):
        filled.query("cycle")


def test_a_value_written_into_a_query_stays_text(filled):
    assert filled.cypher(filled.query_cypher("search-findings", {"word": '") OR true // \\ $top\n'})["table"]) == []
    assert len(filled.cypher(run("query", "search-findings", "--show", "--param", "word=P13"))) == 1


def test_tables_for_people(filled):
    assert [row["name"] for row in run_json("query")] == list(templates())
    assert len(templates()) >= 20
    assert "什么导致了某项风险" in run("query", "--lang", "zh")
    chinese = run("query", "strongest-links", "--lang", "zh")
    assert "M1 → P12" in chinese and "安全教育培训不到位" in chinese and "training" not in chinese


def test_every_form_runs_as_written_and_sees_no_one_elses_nodes(filled):
    ours = answers(filled)
    for (name, form), rows in ours.items():
        assert (rows or name not in ANSWERS) and (not rows or ("'_labels'" in str(rows)) == (form == "picture")), name
    # A stranger's copy of the whole graph, joined to ours by a copy of every relationship in both directions.
    filled.cypher(
        f"""
        MATCH (n:{MARK}) CREATE (twin:$([label IN labels(n) WHERE label <> '{MARK}']) ) SET twin = properties(n)
        WITH collect(twin) AS twins
        MATCH (a:{MARK})-[edge]->(b:{MARK})
        WITH a, edge, b, [t IN twins WHERE t.uid = a.uid][0] AS twin_a, [t IN twins WHERE t.uid = b.uid][0] AS twin_b
        UNWIND [[twin_a, twin_b], [a, twin_b], [twin_a, b]] AS ends
        WITH edge, ends[0] AS start, ends[1] AS end
        CREATE (start)-[copy:$(type(edge))]->(end) SET copy = properties(edge)
        """,
        write=True,
    )
    try:
        for key, rows in answers(filled).items():
            assert sorted(map(str, rows)) == sorted(map(str, ours[key])), key
    finally:
        filled.cypher(f"MATCH (n:!{MARK}) DETACH DELETE n", write=True)


def test_an_empty_graph_gives_no_rows(graph):
    assert {name: rows for name in templates() if (rows := graph.query(name))} == {}


def test_every_kind_of_node_has_a_colour_of_its_own_and_a_caption_that_it_holds():
    assert KINDS.keys() == NODES.keys() - {"Store"}
    assert len({colour for colour, *_ in KINDS.values()}) == len(KINDS)
    for label, (_, _, *captions) in KINDS.items():
        assert set(" ".join(captions).split()) <= set(NODES[label].properties)

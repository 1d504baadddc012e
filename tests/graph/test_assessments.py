import json

import pytest

from kg import KnowledgeGraph
from kg.domain.errors import AmbiguousError, InputError, NotFoundError
from kg.graph.assessments import weak_on
from kg.queries.library import template_named
from tests.support import ROOT, empty, report, run, run_json, snapshot, store

SCORES = ROOT / "examples" / "scores"
REPORTS = [
    report("a", "M11>Q3>I1! P6", project="Larkmere Quay", day="2017-03-15", deaths=1),
    report("b", "M11>Q3>I1! M2>P13>F1!", project="Heronwick Plaza project, Hangzhou", deaths=2),
    report("c", "M5>Q7! M16>M11", crane="mobile"),
]


def assess(graph):
    graph.score_workers(SCORES / "workers.csv")
    graph.score_projects(SCORES / "projects.csv")


def weak(graph, *codes):
    return graph._workspace.database.reading(lambda transaction: weak_on(transaction, list(codes)))


@pytest.fixture
def survey(tmp_path):
    def written(*rows):
        """Rows of id, project, date, trade and the answers on fatigue and compliance."""
        (tmp_path / "mapping.csv").write_text("item,factor\ntired,W9\nrules,W10\n")
        (tmp_path / "own.csv").write_text("\n".join(["id,project,date,trade,tired,rules", *rows]))
        return {"answers": tmp_path / "own.csv", "mapping": tmp_path / "mapping.csv"}

    return written


def test_reports_and_assessments_come_and_go_in_any_order(graph):
    assess(graph)
    assessments_alone = snapshot(graph)
    store(graph, REPORTS)
    both = snapshot(graph)
    store(graph, REPORTS)
    assess(graph)
    assert snapshot(graph) == both
    graph.remove("a", "b", "c")
    assert snapshot(graph) == assessments_alone
    empty(graph)
    store(graph, REPORTS)
    assess(graph)
    assert snapshot(graph) == both


def test_removing_assessments_leaves_what_was_there(graph, survey):
    store(graph, REPORTS)
    before = snapshot(graph)
    graph.score_workers(**survey("7,Larkmere Quay,2025-01-01,rigger,1,1", "7,Larkmere Quay,2025-02-01,rigger,5,5"))
    graph.score_projects(SCORES / "inspection.csv", roster=SCORES / "roster.csv")
    run("workers", "remove", "7", "--date", "2025-02-01")
    assert [row["trade"] for row in weak(graph, "P8")["weak_trades"]] == ["rigger"]
    run("workers", "remove", "7")
    run("projects", "remove", "宁波市甬荻物流园项目")
    assert snapshot(graph) == before


def test_from_weak_marks_to_chains_accidents_and_controls(graph):
    store(graph, REPORTS)
    assess(graph)
    answer = run_json("project", "larkmere")
    assert (answer["project"], answer["declining"], len(answer["history"])) == ("Larkmere Quay", True, 20)
    assert [row["report"] for row in answer["accidents"]] == ["a"]
    assert [row["report"] for row in graph.project("Heronwick Plaza")["accidents"]] == ["b"]
    assert [(risk["code"], risk["accidents"]) for risk in answer["risks"][:3]] == [("M5", 1), ("M2", 1), ("M11", 3)]
    maintenance = answer["risks"][2]
    assert [(chain["path"], chain["whole"]) for chain in maintenance["chains"]] == [
        (["M11", "Q3", "I1", "collapse"], 2)
    ]
    assert [past["quote"] for past in maintenance["precedents"]] == [f"In {n} there was M11." for n in "bac"]
    assert maintenance["control"]
    assert graph.project("Larkmere", tower_crane=True)["base"]["accidents"] == 2
    assert "持续下滑" in run("project", "Larkmere", "--lang", "zh")
    assert "Larkmere Quay" in run("projects", "forecast", "--simple").splitlines()[2]

    risks = {risk["code"]: risk for risk in run_json("worker", "L07", "--top", 30)["risks"]}
    assert risks["P12"]["chains"][0]["path"] == ["P13", "F1", "collapse"]
    assert "Protective measures +4" in run("worker", "L07")
    for name, parameters in (("worker-risks", {"worker": "L07"}), ("project-risks", {"project": "larkmere"})):
        template = template_named(name)
        rows = graph.cypher(template.table, template.bound(parameters))
        assert (rows[0]["code"], rows[0]["accidents"], rows[0]["out_of"]) == ("M11", 3, 3)
        assert graph.cypher(template.picture, template.bound(parameters))
    assert graph.cypher(template_named("project-scores").table)[0]["score"] < 75
    assert sum(row["out_of"] for row in graph.cypher(template_named("trade-scores").table)) == 18
    assert [row["project"] for row in weak(graph, "M11")["weak_projects"]] == ["武汉市沌澜智谷项目", "Larkmere Quay"]
    with pytest.raises(NotFoundError):
        graph.project("Nowhere")


def test_only_the_latest_counts_and_workers_belong_to_their_project(graph, survey):
    assert weak(graph, "P8") == {"weak_projects": [], "weak_trades": []}
    graph.score_workers(**survey("7,A,2025-02-01,rigger,5,1", "7,B,2025-02-01,rigger,5,5", "8,A,2025-02-01,,5,5"))
    graph.score_workers(**survey("7,A,2025-01-01,rigger,1,1"))
    assert weak(graph, "P8")["weak_trades"] == []
    (trade,) = weak(graph, "P13")["weak_trades"]
    assert (trade["trade"], trade["date"]) == ("rigger", "2025-02-01")
    assert [(each["code"], each["weak"], each["workers"]) for each in trade["factors"]] == [("W10", 1, 2)]
    answer = graph.worker("7", project="A")
    assert (answer["previous"]["score"], answer["change"], answer["base"]["accidents"]) == (1, -0.539, 0)
    stored = graph.cypher("MATCH (a:Assessment {score: 1.0}) RETURN a.inputs AS inputs")
    assert json.loads(stored[0]["inputs"]) == {"tired": 1, "rules": 1}
    with pytest.raises(AmbiguousError, match="'A', 'B'"):
        graph.worker("7")


def test_scores_made_another_way_are_not_compared_and_a_bad_row_stores_nothing(graph, survey, tmp_path):
    graph.score_workers(**survey("7,A,2025-01-01,rigger,1,5"))
    before = snapshot(graph)
    with pytest.raises(InputError, match="row 3"):
        graph.score_workers(**survey("8,A,2025-01-01,rigger,1,1", "9,A,2025-01-01,rigger,1,9"))
    assert snapshot(graph) == before
    (tmp_path / "weights.csv").write_text("Fatigue,Safety compliance\n1,4\n,1")
    (row,) = graph.score_workers(**survey("7,A,2025-02-01,rigger,1,5"), weights=tmp_path / "weights.csv")
    assert (row["score"], row["previous"]["date"], row["change"]) == (0.8, "2025-01-01", None)


def test_users_edit_the_ties_and_add_indicators(graph, home, survey, tmp_path):
    graph.score_workers(**survey("7,A,2025-01-01,rigger,1,5"))
    shipped, edits = graph.factors(), home / "factors.csv"
    try:
        edits.write_text(run("factors", "--format", "csv"), encoding="utf-8")
        assert KnowledgeGraph(home).factors() == shipped
        edits.write_text("code,name,criterion,risks\nW9,,,N5\nU1,Wind checks,Site management,N1; B3\n")
        assert [risk["code"] for risk in graph.worker("7")["risks"]] == ["N5"]
        assert (bool(weak(graph, "N5")["weak_trades"]), weak(graph, "P8")["weak_trades"]) == (True, [])
        (tmp_path / "marks.csv").write_text("project,personnel,staff,behaviour,Wind checks\nA,90,90,90,40")
        graph.score_projects(tmp_path / "marks.csv")
        assert [risk["code"] for risk in graph.project("A")["risks"]] == ["N1", "B3"]
        edits.write_text("code,risks\nW9,Z9\n")
        with pytest.raises(InputError, match="row 2: 'Z9' is no risk"):
            graph.factors()
    finally:
        edits.unlink()

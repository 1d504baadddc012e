"""Resilience from the graph and from tables: shown, stored, and never stale."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from kg import KnowledgeGraph
from kg.api.derived import refresh_derived, risk_resilience
from kg.api.resilience import VIEWS
from kg.domain.catalogue import Catalogue, Risk
from kg.domain.errors import InputError
from kg.graph.writing import change_reports
from kg.queries.library import template_named
from tests.support import ROOT, report, run, run_json, snapshot, store

EXAMPLE = ROOT / "examples" / "resilience.csv"
TOLLS = {"C3": 4, "D2": 2, "I1": 1, "I2": 0, "P12": 3}
REPORTS = [
    *(
        report(f"{code}-{n}", f"M1>{code}!", deaths=deaths, province="湖南" if deaths else "广东")
        for code, deaths in TOLLS.items()
        for n in range(5)
    ),
    report("finer", "P12 P13", deaths=1),
]
FIELDS = ("unit", "accidents", "score", "low", "high", "tier")


def stored(graph, name="risk-resilience"):
    template = template_named(name)
    rows = graph.cypher(template.table, template.parameters)
    if template.picture:
        assert bool(graph.cypher(template.picture, template.parameters)) == bool(rows)
    return [tuple(row.get(f, row.get("code")) for f in FIELDS) for row in rows]


def brief(rows):
    return [tuple(row[name] for name in FIELDS) for row in rows]


def test_the_graphs_scores_are_shown_and_stored_alike(graph):
    assert run_json("resilience") == []
    store(graph, REPORTS)
    rows = run_json("resilience")
    by_unit = {row["unit"]: row for row in rows}
    # A finer code counts for its parent, once.
    assert {unit: row["accidents"] for unit, row in by_unit.items()} == dict.fromkeys(TOLLS, 5) | {
        "M1": 25,
        "P12": 6,
        "P13": 1,
    }
    assert [by_unit[unit]["tier"] for unit in ("C3", "I2", "P13")] == ["very_weak", "very_strong", None]
    assert (by_unit["I1"]["tier"], by_unit["I1"]["advice"]) == ("strong", "has_killed")
    assert graph.show(by_unit["M1"]["worst_accident"])["deaths"] == 4
    assert all(row["low"] <= row["score"] <= row["high"] and row["base"]["accidents"] == 26 for row in rows)
    assert stored(graph) == brief(rows)
    assert stored(graph, "part-resilience") == brief(graph.resilience(by="part")) != []
    assert brief([risk_resilience(graph._workspace, "C3")]) == brief([by_unit["C3"]])
    assert risk_resilience(graph._workspace, "N1") is None
    assert graph.explain_resilience()["weights"]["loss_cny"] == 0
    assert [row["name"] for row in graph.resilience(by="province")] == ["Hunan", "Guangdong"]
    assert {row["unit"] for row in graph.resilience(structural=True)} == {"C3", "D2", "I1", "I2"}
    assert sum(row["deaths"] for row in graph.resilience(show="profiles") if row["tier"] == "very_strong") == 0


def test_a_crash_before_the_refresh_shows_nothing_stale(graph):
    store(graph, REPORTS)
    workspace = graph._workspace
    workspace.database.writing(lambda tx: change_reports(tx, workspace.catalogue, remove=[REPORTS[0].key]))
    assert risk_resilience(workspace, "C3") is None
    assert stored(graph) == stored(graph, "part-resilience") == []
    assert brief(graph.resilience()) == stored(graph)
    assert risk_resilience(workspace, "C3")["accidents"] == 4


def test_a_refresh_is_light_and_does_nothing_when_current(graph):
    store(graph, REPORTS[3:8])
    # The modules named after the script cannot be imported.
    script = (
        "import sys; sys.modules.update(dict.fromkeys(sys.argv[1:])); from kg import KnowledgeGraph;"
        "from kg.api.derived import refresh_derived; refresh_derived(KnowledgeGraph()._workspace)"
    )
    before = snapshot(graph)
    subprocess.run([sys.executable, "-c", script, "kg.scoring.resilience.sample", "pandas", "scipy"], check=True)
    graph.cypher("MATCH (n:Resilience) DETACH DELETE n", write=True)
    subprocess.run([sys.executable, "-c", script, "pandas", "scipy", "sklearn"], check=True)
    assert snapshot(graph) == before


def test_a_retired_risk_is_not_kept_by_its_score(graph, home):
    with KnowledgeGraph(home) as earlier:
        own = Risk("U1", "Own", "自定", "human")
        earlier._workspace.catalogue = Catalogue([*Catalogue.shipped().values(), own])
        one = report("own", "M1", deaths=1)
        store(earlier, [replace(one, mentions=(replace(one.mentions[0], code="U1"),))])
        store(earlier, REPORTS[:1])
        assert risk_resilience(earlier._workspace, "U1")["accidents"] == 1
    assert risk_resilience(graph._workspace, "M1") is None
    refresh_derived(graph._workspace)
    graph.remove("own")
    assert graph.cypher("MATCH (n) WHERE 'U1' IN [n.code, n.unit] RETURN n") == []


def test_disagreeing_reports_are_flagged_and_one_accident_is_too_few(graph):
    site = {"day": "2020-05-01", "project": "滨江雅苑二期"}
    store(graph, [report("full", "M1 P2 C3", deaths=3, **site), report("bulletin", "N1", deaths=2, **site)])
    [conflict] = graph.resilience(show="conflicts")
    assert (conflict["accident"], conflict["stated"], conflict["used"]) == ("bulletin, full", [2, 3], 3)
    with pytest.raises(InputError, match="alike in every indicator"):
        graph.resilience()
    assert risk_resilience(graph._workspace, "M1") is None


def test_a_tables_scores_are_dated_and_outlive_the_reports(graph):
    store(graph, REPORTS[3:8])
    for day in ("2024-01-31", "2024-01-31", "2024-06-30"):
        rows = graph.resilience(EXAMPLE, by="project", date=day)
    graph.remove("/invented")
    history = run_json("resilience", "--show", "history")
    assert [row["date"] for row in history] == ["2024-01-31", "2024-06-30"] * 6
    assert set(brief(history)) == set(brief(rows)) == set(stored(graph, "resilience-history"))
    assert graph.cypher("MATCH (n:Resilience) RETURN count(n) AS n") == [{"n": 12}]
    assert "2024-06-30" in run("resilience", "--show", "history", "--lang", "zh")


@pytest.fixture
def offline(tmp_path):
    return KnowledgeGraph(tmp_path)


def test_the_order_of_rows_does_not_matter(offline, tmp_path):
    header, *lines = EXAMPLE.read_text("utf-8").splitlines()
    (tmp_path / "reversed.csv").write_text("\n".join([header, *reversed(lines)]), "utf-8")
    assert offline.resilience(tmp_path / "reversed.csv", store=False) == offline.resilience(EXAMPLE, store=False)


def test_findings_lower_a_crane_with_no_accident(offline):
    risks = {row["unit"]: row for row in offline.resilience(EXAMPLE, store=False)}
    cranes = {row["unit"]: row for row in offline.resilience(EXAMPLE, by="crane", show="no-accident")}
    assert [(row["score"], row["tier"]) for row in cranes.values()] == [(1, None)] * 3
    assert cranes["TC-14"]["extended"] == pytest.approx(1 - (risks["M1"]["mbi"] + risks["M1"]["rdi"]) / 10, abs=1e-4)
    assert cranes["TC-13"]["extended"] < cranes["TC-14"]["extended"] < cranes["TC-15"]["extended"] == 1


def test_frozen_thresholds_grade_even_one_unit(offline, tmp_path):
    frozen, one = tmp_path / "frozen.json", tmp_path / "one.csv"
    rows = offline.resilience(EXAMPLE, by="crane", freeze=frozen, store=False)
    assert offline.resilience(EXAMPLE, thresholds=frozen, store=False) == rows
    one.write_text("crane,deaths,serious injuries,loss\n" + "new,9,3,9000000\n" * 5)
    assert [row["tier"] for row in offline.resilience(one, thresholds=frozen, store=False)] == ["very_weak"]
    with pytest.raises(InputError, match="exists"):
        offline.resilience(EXAMPLE, freeze=frozen, store=False)
    with pytest.raises(InputError, match="frozen by crane"):
        offline.resilience(EXAMPLE, by="risk", thresholds=frozen, store=False)
    frozen.write_text(json.dumps(json.loads(frozen.read_text()) | {"thresholds": [0.9, 0.1, 0.2, 0.3]}))
    with pytest.raises(InputError, match="must rise"):
        offline.resilience(one, thresholds=frozen, store=False)


def test_classifiers_grade_a_new_unit(offline, tmp_path):
    (tmp_path / "new.csv").write_text("risk,deaths,serious injuries,loss\n" + "B2,4,1,5000000\n" * 9 + "B3,0,0,100\n")
    rows = offline.resilience(EXAMPLE, classify=tmp_path / "new.csv")
    grave, thin = ({row[name] for name in ("tier", "lr", "rf", "gb")} for row in rows)
    assert {"very_weak"} <= grave <= {"very_weak", "weak"}
    assert thin == {None}


def test_filters_on_a_table(offline):
    assert {row["unit"] for row in offline.resilience(EXAMPLE, by="crane", province="Hunan", store=False)} == {
        "TC-11",
        "TC-12",
    }
    assert offline.resilience(EXAMPLE, since=2030, store=False) == []
    with pytest.raises(InputError, match="graph's accidents"):
        offline.resilience(EXAMPLE, phase="climbing", store=False)


@pytest.mark.parametrize(("show", "lang"), [(show, ("en", "zh")[at % 2]) for at, show in enumerate(VIEWS)])
def test_every_analysis_prints_a_table_that_fits(show, lang):
    by = "crane" if show == "no-accident" else "risk"
    lines = run("resilience", EXAMPLE, "--by", by, "--show", show, "--no-store", "--lang", lang, "--param", "repeats=1")
    assert lines.splitlines()[1].startswith("─")
    assert "res." not in lines
    assert max(map(len, lines.splitlines())) <= 120

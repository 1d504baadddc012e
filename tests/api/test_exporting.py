import csv
from dataclasses import replace

import networkx as nx
import openpyxl
import pytest

from kg.domain.errors import InputError
from kg.mining.network import Edge
from kg.render.networks import graphml_file, pajek_file
from tests.support import report, run, store

TITLES = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "{=1+1}", "<r>bold</r>", "mailto:nobody", '塔机, "倒塌"\n007']
CAUSES = {("M1", "P12", 2), ("P12", "C3", 1), ("C3", "collapse", 1), ("P12", "fall", 1)}


@pytest.fixture
def filled(graph):
    first = report("a", "M1>P12>C3!", deaths=3, day="2020-05-01", party="Acme Ltd", phases=("erection", "climbing"))
    store(graph, [first, report("b", "M1>P12! N1", type="fall", crane=None)])
    return graph


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


def test_csv_and_xlsx_hold_the_same_tables(filled, tmp_path):
    counts = {row["table"]: row["rows"] for row in filled.export(tmp_path / "tables")}
    assert counts == {"accidents": 2, "reports": 2, "findings": 6, "links": 5, "parties": 1, "nodes": 6, "causes": 4}
    first = next(row for row in rows_of(tmp_path / "tables/accidents.csv") if row["name"] == "a")
    assert [first[name] for name in ("date", "deaths", "injuries", "phases", "risks", "parts")] == [
        *("2020-05-01", "3", "", "erection; climbing", "C3; M1; P12", "tower_body")
    ]
    assert {(r["cause"], r["effect"], int(r["weight"])) for r in rows_of(tmp_path / "tables/causes.csv")} == CAUSES
    quotes = {row["finding"]: row["quote"] for row in rows_of(tmp_path / "tables/findings.csv")}
    link = next(row for row in rows_of(tmp_path / "tables/links.csv") if row["effect"] == "C3")
    assert {quotes[each] for each in link["findings"].split("; ")} == {"In a there was P12.", "In a there was C3."}

    assert "发现，6 行" in run("export", tmp_path / "all.xlsx", "--lang", "zh")
    book = openpyxl.load_workbook(tmp_path / "all.xlsx")
    assert [sheet.max_row - 1 for sheet in book] == list(counts.values())
    assert {row[:3] for row in book["网络连边"].values} == {("原因", "结果", "权重"), *CAUSES}


def test_networks_read_back(filled, tmp_path):
    run("export", tmp_path / "n.graphml", "--lang", "zh")
    network = nx.read_graphml(tmp_path / "n.graphml")
    assert set(network.edges(data="weight")) == CAUSES
    assert (network.nodes["N1"]["label"], network.nodes["M1"]["accidents"]) == ("大风", 2)
    for lang in ("en", "zh"):
        run("export", tmp_path / lang, "--format", "pajek", "--lang", lang)
        pajek = nx.read_pajek(tmp_path / lang)
        assert {(a.split()[0], b.split()[0], w) for a, b, w in pajek.edges(data="weight")} == CAUSES
    assert "N1 大风" in pajek


def test_filters_reach_every_table(filled, tmp_path):
    for number, (filters, counts) in enumerate(
        [({"type": "fall"}, [1, 1, 3, 2, 0, 4, 2]), ({"structural": True}, [2, 2, 1, 1, 1, 3, 1])]
    ):
        assert [row["rows"] for row in filled.export(tmp_path / f"{number}.xlsx", **filters)] == counts


def test_text_never_becomes_a_formula(graph, tmp_path):
    store(graph, [replace(report(f"r{n}"), title=title) for n, title in enumerate(TITLES)])
    graph.export(tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx")["accidents"]["B"][1:]
    assert {(cell.value.rstrip(), cell.data_type, cell.hyperlink) for cell in cells} == {(t, "s", None) for t in TITLES}
    graph.export(tmp_path / "a.csv")
    assert {row["name"] for row in rows_of(tmp_path / "a.csv")} == {*(f"'{t}" for t in TITLES[:5]), *TITLES[5:]}


def test_odd_names_keep_a_network_readable():
    nodes = [{"code": "U1", "name": 'a "b"\n\x01<c>\\'}, {"code": "fall", "name": "Fall"}]
    edges = [Edge("U1", "fall", 1, 1, 0, 1.0, None)]
    assert nx.parse_graphml(graphml_file(nodes, edges, "en")).nodes["U1"]["label"] == 'a "b" <c>\\'
    assert list(nx.parse_pajek(pajek_file(nodes, edges, "en").decode()).edges()) == [("U1 a 'b' <c>'", "fall Fall")]


def test_an_empty_graph_and_the_users_files(graph, tmp_path):
    for name in ("e.xlsx", "e.graphml", "e.net"):
        assert {row["rows"] for row in graph.export(tmp_path / name)} == {0}
    mine = tmp_path / "links.csv"
    mine.write_text("mine")
    with pytest.raises(InputError, match="--overwrite"):
        graph.export(tmp_path)
    assert mine.read_text() == "mine" and not (tmp_path / "accidents.csv").exists()
    graph.export(tmp_path, overwrite=True)
    assert mine.read_text("utf-8-sig").strip() == "accident,cause,effect,kind,findings"
    for name, options in [("a.pdf", {}), ("a.csv", {"format": "xlsx"}), ("a.net", {"table": "links"})]:
        with pytest.raises(InputError):
            graph.export(tmp_path / name, **options)

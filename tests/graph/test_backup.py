"""Backups keep everything, and a bad one loses nothing."""

import gzip
from pathlib import Path

import pytest

from kg import KnowledgeGraph, Progress
from kg.domain.errors import InputError, ServerError
from tests.support import empty, report, run, snapshot, store

REPORTS = [report("a", "M1>P2>C3!", day="2020-05-01", project="滨江雅苑二期", deaths=2), report("b", "M1 N1")]


@pytest.fixture
def saved(graph, tmp_path):
    store(graph, REPORTS)
    graph.reject(graph.show("b")["factors"][0]["finding"])
    run("backup", file := tmp_path / "graph.jsonl.gz")
    return file


def test_a_round_trip_to_an_external_server_beside_other_data(graph, saved, monkeypatch):
    before, status = snapshot(graph), graph.status()
    empty(graph)
    graph.cypher("CREATE (:Report {id: 'theirs'})", write=True)
    theirs = snapshot(graph)
    monkeypatch.setenv("NEO4J_URI", status["uri"])
    monkeypatch.setenv("NEO4J_PASSWORD", Path(status["password_file"]).read_text())
    run("restore", saved)
    run("restore", saved, "--replace")
    assert snapshot(graph) == before | theirs


def test_nothing_is_overwritten_unasked(graph, saved):
    with pytest.raises(InputError, match="exists"):
        graph.backup(saved)
    with pytest.raises(InputError, match="--replace"):
        graph.restore(saved)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-4], "damaged"),
        (lambda data: gzip.compress(gzip.decompress(data)[:-8]), "damaged"),
        (lambda data: b"text", "no backup"),
        (lambda data: gzip.compress(b'["crane-kg", 99]\n'), "upgrade"),
    ],
)
def test_a_bad_backup_changes_nothing(graph, saved, spoil, message):
    before = snapshot(graph)
    saved.write_bytes(spoil(saved.read_bytes()))
    with pytest.raises(InputError, match=message):
        graph.restore(saved, replace=True)
    assert snapshot(graph) == before


def test_a_restore_cut_short_gives_no_answers_until_it_is_run_again(graph, saved):
    class Interrupting(Progress):
        def step(self, *_):
            raise KeyboardInterrupt

    before = snapshot(graph)
    with KnowledgeGraph(progress=Interrupting()) as other, pytest.raises(KeyboardInterrupt):
        other.restore(saved, replace=True)
    with KnowledgeGraph() as other, pytest.raises(ServerError, match="has not finished"):
        other.risk("M1")
    graph.restore(saved)
    assert snapshot(graph) == before


def test_a_backup_of_format_1_opens_whole(graph):
    """The file holds invented reports, a review, a verdict and assessments. Never write it again."""
    graph.restore(Path(__file__).with_name("format-1.jsonl.gz"))
    assert graph.status()["accidents"] == 2
    assert [factor["code"] for factor in graph.show("b")["factors"]] == ["N1"]
    assert graph.chains(top=1)[0]["path"] == ["M1", "P2", "C3", "collapse"]
    assert len(graph.verdicts()) == 1
    assert graph.project("滨江雅苑二期")["assessment"]["score"] == 70
    graph.remove("a")
    assert graph.network() == []

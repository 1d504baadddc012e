"""The local server, its downloads, and the errors of an external one."""

import hashlib
import socket
import stat
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import py2neo
import pytest

from kg import KnowledgeGraph, Progress
from kg.domain.errors import QueryError, ServerError
from kg.graph.database import Address, check_version
from kg.graph.server.config import free_port
from kg.graph.server.jars import Jars
from kg.graph.server.local import LocalServer
from tests.support import report, store


@pytest.fixture
def external(graph, monkeypatch):
    """The test server, named as a user would name their own."""
    status = graph.start()
    monkeypatch.setenv("NEO4J_URI", status["uri"])
    monkeypatch.setenv("NEO4J_PASSWORD", Path(status["password_file"]).read_text())
    return status


def test_it_has_gds_listens_on_loopback_and_keeps_to_itself(graph):
    status = graph.start()
    assert status["gds"].startswith("2.")
    sockets = psutil.Process(graph._workspace.server.running().pid).net_connections()
    assert {each.laddr.ip.removeprefix("::ffff:") for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert sys.platform == "win32" or stat.S_IMODE(Path(status["password_file"]).stat().st_mode) == 0o600
    settings = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert graph.cypher(settings) == [{"value": "false"}] * 2


def test_a_query_writes_only_when_told(graph):
    with pytest.raises(QueryError, match="--write"):
        graph.cypher("CREATE (:Thing)")
    graph.cypher("CREATE (:Thing {name: $name})", {"name": "'}) DELETE"}, write=True)
    assert graph.cypher("MATCH (n:Thing) RETURN n") == [{"n": {"_labels": ["Thing"], "name": "'}) DELETE"}}]


def test_another_client_reads_the_graph(graph, external):
    store(graph, [report("a", "M1>P2")])
    client = py2neo.Graph(external["uri"], auth=("neo4j", Path(external["password_file"]).read_text()))
    assert client.evaluate("MATCH (:Risk {code: 'M1'})-[:CAUSES]->(risk) RETURN risk.code") == "P2"


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_an_external_server_is_used_and_none_started(external, tmp_path, monkeypatch, scheme):
    monkeypatch.setenv("NEO4J_URI", external["uri"].replace("bolt", scheme))
    with KnowledgeGraph(tmp_path) as other:
        store(other, [report("a")])
        assert (other.status()["server"], other.status()["reports"]) == ("external", 1)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "value"), [("NEO4J_PASSWORD", "wrong"), ("NEO4J_DATABASE", "nothing"), ("NEO4J_URI", "http://127.0.0.1:1")]
)
def test_a_wrong_setting_is_named(external, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with KnowledgeGraph() as other, pytest.raises(ServerError, match=name):
        other.status()


def test_an_unreachable_server_is_said_to_be(monkeypatch):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{held.getsockname()[1]}")
        with pytest.raises(ServerError, match="unreachable"):
            KnowledgeGraph().status()


def test_an_old_server_is_refused():
    address = Address("bolt://db", "neo4j", "")
    check_version("Neo4j/2025.01.0", address)
    with pytest.raises(ServerError, match="too old"):
        check_version("Neo4j/4.4.30", address)


def test_a_graph_of_a_newer_format_is_refused(graph):
    graph.start()
    graph.cypher("MATCH (store:Store) SET store.format = store.format + 1", write=True)
    try:
        with KnowledgeGraph() as other, pytest.raises(ServerError, match="upgrade crane-kg"):
            other.risk("M1")
    finally:
        graph.cypher("MATCH (store:Store) SET store.format = store.format - 1", write=True)


def test_a_taken_port_is_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert free_port(port) != port


def test_a_stale_pid_is_not_taken_for_the_server(tmp_path):
    server = LocalServer(tmp_path, tmp_path, None)
    server.folder.mkdir()
    (server.folder / "server.json").write_text(f'{{"pid": {psutil.Process().pid}, "bolt": 1, "http": 2}}')
    assert server.running() is None
    assert not server.stop()


def test_downloads_come_from_the_mirror_and_must_match_their_sums(tmp_path):
    (served := tmp_path / "a.jar").write_bytes(b"cut o")
    (sums := tmp_path / "sums").write_text(f"{hashlib.sha256(b'whole').hexdigest()}  a.jar")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        jars = Jars(tmp_path / "cache", f"http://127.0.0.1:{mirror.server_port}/", sums)
        with pytest.raises(ServerError, match="SHA-256"):
            jars.fetch(Progress())
        assert not any(jars.lib.iterdir())
        served.write_bytes(b"whole")
        (jars.lib / "a.jar").write_bytes(b"damaged")
        jars.fetch(Progress())
        mirror.shutdown()
    assert (jars.lib / "a.jar").read_bytes() == b"whole"

"""Careless use and bad luck. benchmarks/faults.py kills at many more points."""

import errno
import signal
import subprocess
import sys
import threading

import pytest

from kg import KnowledgeGraph
from kg.graph import backup
from kg.graph.schema import MARK
from tests.support import EXAMPLES, KG, empty, report, snapshot, store

ZH, EN = sorted((EXAMPLES / "zh").glob("*.txt")), sorted((EXAMPLES / "en").glob("*.txt"))


def start(*files, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*KG, "ingest", *files], encoding="utf-8", **pipes, **options)


def test_ingests_at_once_end_as_one_does(graph):
    graph.ingest([*ZH, *EN])
    alone = snapshot(graph)
    empty(graph)
    for process in [start(*ZH), start(*EN), start(*ZH[:2], *EN[:2])]:
        errors = process.communicate()[1]
        assert process.returncode == 0, errors
    assert snapshot(graph) == alone


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_leaves_no_traceback(graph):
    # A test run in the background would pass its deafness to Ctrl-C on.
    process = start(EXAMPLES, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert "Reading reports" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130


def test_a_transaction_that_meets_a_deadlock_is_run_again(graph):
    store(graph, [report("a")])
    both_hold_one, attempts = threading.Barrier(2), []

    def cross(first, second):
        def work(transaction):
            attempts.append(first)
            for code in (first, second):
                transaction.run(
                    f"MATCH (n:{MARK} {{uid: $uid}}) SET n.hits = coalesce(n.hits, 0) + 1", uid=f"Risk:{code}"
                ).consume()
                if code == first and attempts.count(first) == 1:
                    both_hold_one.wait(30)

        with KnowledgeGraph() as other:
            other._workspace.database.writing(work)

    threads = [threading.Thread(target=cross, args=codes) for codes in (("M1", "M2"), ("M2", "M1"))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(attempts) == 3
    assert graph.cypher("MATCH (n:Risk) WHERE n.hits > 0 RETURN n.hits AS hits") == [{"hits": 2}] * 2


def test_a_backup_that_fills_the_disk_leaves_no_file(graph, tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(backup.gzip.GzipFile, "write", full)
    with pytest.raises(OSError, match="No space"):
        graph.backup(tmp_path / "graph.jsonl.gz")
    assert not any(tmp_path.iterdir())


def test_a_file_that_is_no_accident_report_is_skipped(graph, tmp_path):
    (tmp_path / "menu.txt").write_text("食堂本周菜单\n2024年3月4日：红烧肉、炒青菜、番茄蛋汤。", "utf-8")
    (tmp_path / "notes.md").write_text("# Reports\nPut each accident report in this folder.")
    result = graph.ingest([tmp_path, ZH[0]])
    assert (result.skipped, result.reports, result.failed) == (2, 1, ())

"""Kills `kg` or the server at random points of an ingest, 50 times, and checks the graph after each."""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import psutil
from timing import CORPUS, KG, ROOT, environment, print_table, run, seconds

sys.path.insert(0, str(ROOT))
from kg import KnowledgeGraph
from tests.support import snapshot

KILLS, SERVER_KILLS = 50, 10
OWNED = "MATCH (n) WHERE n.owner IS NOT NULL RETURN n.owner AS owner, count(n) AS nodes, sum(COUNT { (n)--() }) AS ends"


def accidents(home: Path) -> set[tuple]:
    with KnowledgeGraph(home) as graph:
        return {tuple(row.values()) for row in graph.cypher(OWNED)}


def everything(home: Path) -> set[str]:
    with KnowledgeGraph(home) as graph:
        return snapshot(graph)


random = Random(0)
with tempfile.TemporaryDirectory() as folder:
    home, reports = Path(folder, "home"), Path(folder, "reports.csv")
    # Short narratives, enough for three transactions.
    with (
        (CORPUS / "osha-other.csv").open(encoding="utf-8-sig", newline="") as source,
        reports.open("w", newline="") as file,
    ):
        header, *rows = csv.reader(source)
        csv.writer(file).writerows([header, *[row for row in rows if len(row[3]) < 200][:500]])
    ingest = [*KG, "ingest", reports]
    try:
        run(*ingest, home=home)
        whole, undisturbed = accidents(home), everything(home)
        run(*KG, "remove", reports, home=home)
        duration = seconds(lambda: run(*ingest, home=home), 1)
        stored = []
        for victim in random.sample(["server"] * SERVER_KILLS + ["kg"] * (KILLS - SERVER_KILLS), KILLS):
            with KnowledgeGraph(home) as graph:
                graph.remove(reports)
                server = graph._workspace.server.running().pid
            process = subprocess.Popen(ingest, env=environment(home), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            time.sleep(random.uniform(0.2, 1) * duration)
            psutil.Process(server if victim == "server" else process.pid).kill()
            assert b"Traceback" not in process.communicate()[1]
            left = accidents(home)
            assert left <= whole, "an accident is half stored"
            stored.append(len(left))
            run(*ingest, home=home)
            assert everything(home) == undisturbed, "the next ingest ended in another graph"
    finally:
        run(*KG, "db", "stop", home=home)
outcomes = [sum(n == 0 for n in stored), sum(0 < n < len(whole) for n in stored), stored.count(len(whole))]
print_table(("kills", "of the server", "left no report", "left some", "left all"), [(KILLS, SERVER_KILLS, *outcomes)])

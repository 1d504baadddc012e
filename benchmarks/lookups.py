"""Lookups over HTTP and as a process, each against the least that it could cost. It only reads.

python benchmarks/lookups.py EXAMPLES_HOME LARGE_HOME   `scale.py` fills the large one.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

from neo4j import GraphDatabase
from timing import KG, ROOT, environment, print_table, run, seconds

from kg import KnowledgeGraph

CLIENTS, ROUNDS = 8, 5
BARE = """
import sys, pathlib, neo4j
with neo4j.GraphDatabase.driver(sys.argv[1], auth=("neo4j", pathlib.Path(sys.argv[2]).read_text().strip())) as driver:
    driver.execute_query("RETURN 1", database_="neo4j")
"""


@contextmanager
def served(home: Path) -> Iterator[str]:
    with subprocess.Popen([*KG, "serve", "--port", "0"], env=environment(home), stdout=subprocess.PIPE) as server:
        try:
            yield urlsplit(server.stdout.readline().decode().split()[2]).netloc
        finally:
            server.terminate()


def look_up(connection: HTTPConnection, text: str) -> bytes:
    connection.request("GET", f"/api/risk?{urlencode({'q': text})}")
    response = connection.getresponse()
    body = response.read()
    if response.status != 200:
        raise RuntimeError(f"{text}: {response.status} {body!r}")
    return body


def p95_ms(work: Callable[[str], object], texts: Sequence[str]) -> float:
    return 1000 * quantiles([seconds(lambda text=text: work(text), 1) for text in texts], n=20)[-1]


def lookups_ms(place: str, texts: Sequence[str]) -> float:
    with closing(HTTPConnection(place)) as connection:
        return p95_ms(lambda text: look_up(connection, text), texts)


def wrong_answers(place: str, texts: Sequence[str]) -> int:
    """Among concurrent clients, the answers that differ from those of a client alone. An error is raised."""

    def client(_: object) -> list[bytes]:
        with closing(HTTPConnection(place)) as connection:
            return [look_up(connection, text) for text in texts]

    alone = client(None)
    with ThreadPoolExecutor(CLIENTS) as pool:
        return sum(a != b for answers in pool.map(client, range(CLIENTS)) for a, b in zip(alone, answers, strict=True))


def processes_ms(home: Path, *commands: Sequence[object]) -> list[float]:
    """They take turns, so that a busy moment costs each alike. The first round compiles the modules."""
    rounds = [[seconds(lambda each=each: run(*each, home=home), 1) for each in commands] for _ in range(ROUNDS + 1)]
    return [1000 * median(times[1:]) for times in zip(*rounds, strict=True)]


examples, large = map(Path, sys.argv[1:3])
with KnowledgeGraph(large) as graph:
    commonest, status, risks = graph.risk_counts()[0]["code"], graph.status(), graph.catalogue()
wordings = [text for risk in risks for text in (risk["code"], risk["name"], risk["name_zh"], *risk["synonyms"])]
wordings = Random(0).sample(wordings, 600)
with (ROOT / "labels" / "invented" / "queries-test.tsv").open(encoding="utf-8") as file:
    asked = [row["query"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
sentences = sorted(asked, key=lambda text: -len(text.encode()))[:100]

with tempfile.TemporaryDirectory() as bytecode:
    # Both sides run from compiled modules, as an installed package does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("PYTHONPYCACHEPREFIX", bytecode)
    with served(examples) as place:
        on_examples = lookups_ms(place, wordings)
    started = time.perf_counter()
    with served(large) as place:
        ready = time.perf_counter() - started
        first, by_wording, by_sentence = (lookups_ms(place, texts) for texts in (wordings, wordings, sentences))
        login = ("neo4j", Path(status["password_file"]).read_text().strip())
        with GraphDatabase.driver(status["uri"], auth=login) as driver, driver.session(database="neo4j") as session:
            bolt = [p95_ms(lambda _: session.run("RETURN 1").single(), wordings) for _ in range(2)][-1]
        wrong = wrong_answers(place, [*wordings[:60], *sentences[:10]])
    bare = (sys.executable, "-c", BARE, status["uri"], status["password_file"])
    driver_alone, lookup = processes_ms(large, bare, (*KG, "risk", commonest))
    typer_alone, help_text = processes_ms(large, (sys.executable, "-c", "import typer"), (*KG, "--help"))

rows = [
    ("code, name or synonym, p95", by_wording, "RETURN 1 over Bolt, p95", bolt, 10),
    ("the same, straight after starting", first, "RETURN 1 over Bolt, p95", bolt, 10),
    ("code, name or synonym, p95", by_wording, "the same on the examples", on_examples, 2),
    ("whole sentence, p95", by_sentence, "RETURN 1 over Bolt, p95", bolt, 100),
    (f"kg risk {commonest}", lookup, "a script that runs RETURN 1", driver_alone, 1.5),
    ("kg --help", help_text, "import typer", typer_alone, 3),
]
print_table(("measure", "ms", "against", "ms", "ratio", "target"), [(*r[:4], r[1] / r[3], r[4]) for r in rows])
print(f"\n{status['reports']} reports. Ready in {ready:.1f} s. {CLIENTS} clients: no error, {wrong} differing answers.")

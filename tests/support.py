"""Invented reports that need no model, and ways to look at the graph and the command line."""

import json
import sys
from collections.abc import Iterable
from datetime import date
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from typer.testing import CliRunner

from kg import KnowledgeGraph
from kg.api.derived import refresh_derived
from kg.api.extracting import documents_in, extract_all
from kg.domain.catalogue import Catalogue
from kg.domain.records import Crane, Facts, Link, Mention, Organization, Project, Report, Section, key_of
from kg.domain.sameness import text_bands
from kg.graph.stored import Origin, StoredReport
from kg.graph.writing import change_reports
from kg.read.files import find_files
from kg.read.rows import Columns

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples" / "reports"
CORPUS = ROOT.parent / "shared" / "corpus"
KG = (sys.executable, "-m", "kg")


def report(
    name: str,
    findings: str = "",
    *,
    crane: str | None = "tower",
    project: str | None = None,
    party: str | None = None,
    language: str = "en",
    day: str | None = None,
    **facts,
) -> Report:
    """`findings` such as "M1>P2>C3! N1": `>` is a link, and `!` marks a direct cause. `party` is faulted for all."""
    chains = [chain.split(">") for chain in findings.split()]
    codes = list(dict.fromkeys(step.rstrip("!") for chain in chains for step in chain))
    filler = Random(name)
    # Words of its own keep it from being taken for another report's accident.
    text = " ".join(f"w{filler.randrange(10**6)}" for _ in range(60)) + "."
    mentions = []
    for code in codes:
        quote, start = f"In {name} there was {code}.", len(text) + 1
        text += f" {quote}"
        role = "direct" if any(f"{code}!" in chain for chain in chains) else "indirect"
        span = len(text) - 1 - len(code), len(text) - 1
        part = _catalogue()[code].part or None
        mentions.append(Mention(code, "present", role, "causes", *span, start, len(text), 0.9, part=part, party=party))
    numbered = [[codes.index(step.rstrip("!")) for step in chain] for chain in chains]
    source = f"/invented/{name}.txt"
    return Report(
        key_of(source),
        name,
        source,
        name,
        language,
        text,
        sections=(Section("causes", 0, len(text)),),
        facts=Facts(**{"type": "collapse", "date": day and date.fromisoformat(day)} | facts),
        mentions=tuple(mentions),
        links=tuple(Link(a, b, "direct", 0.9) for chain in numbered for a, b in pairwise(chain)),
        organizations=(Organization(party, "installer", shared=True),) if party else (),
        project=Project(project, shared=True) if project else None,
        crane=Crane(crane) if crane else None,
    )


def store(graph: KnowledgeGraph, reports: Iterable[Report]) -> None:
    """Write reports as an ingest would."""
    workspace = graph._workspace
    extractor = workspace.extractor_fingerprint
    batch = [StoredReport(r, Origin(key_of(r.source), r.key, extractor), text_bands(r.text)) for r in reports]
    workspace.prepared_database().writing(lambda tx: change_reports(tx, workspace.catalogue, put=batch))
    refresh_derived(workspace)


def store_examples(graph: KnowledgeGraph) -> None:
    """The examples as the shipped model reads them. They are read once for the whole run."""
    store(graph, _example_reports())


def empty(graph: KnowledgeGraph) -> None:
    graph.cypher("MATCH (n) DETACH DELETE n", write=True)


def snapshot(graph: KnowledgeGraph) -> set[str]:
    """Every node and relationship, with all its properties."""
    nodes = graph.cypher("MATCH (n) RETURN n")
    edges = graph.cypher("MATCH (a)-[r]->(b) RETURN a.uid, r, b.uid")
    rows = [json.dumps(row, sort_keys=True, ensure_ascii=False) for row in (*nodes, *edges)]
    assert len(set(rows)) == len(rows), "something is stored twice"
    return set(rows)


def run(*arguments: object) -> str:
    """The standard output of a command that must succeed. Its `KgError` is raised as it is."""
    from kg.cli import app

    result = CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def run_json(*arguments: object):
    return json.loads(run(*arguments, "--format", "json"))


@cache
def _catalogue() -> Catalogue:
    return Catalogue.shipped()


@cache
def _example_reports() -> list[Report]:
    workspace = KnowledgeGraph()._workspace
    return [result[1] for result in extract_all(workspace, documents_in(find_files([EXAMPLES]).files, Columns()))]

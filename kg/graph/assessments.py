"""Dated scores of workers and projects. No accident owns them, so reports come and go without touching them."""

import json
from collections.abc import Sequence
from datetime import date

from kg.domain.factors import Factors
from kg.graph.database import Row, Transaction
from kg.graph.factors import write_factors
from kg.graph.schema import MARK
from kg.graph.setup import lock
from kg.graph.subgraph import Subgraph, uid

_COPIED = ("score", "grade", "level", "method", "trade", "age", "experience", "source")
_SUBJECTS = f"UNWIND $subjects AS uid MATCH (subject:{MARK} {{uid: uid}})"
_OF_SUBJECT = f"(subject)<-[:ASSESSES]-(assessment:{MARK})"
# A trade is weak on a factor when a third or more of its workers who answered on it are.
_WEAK_ON = f"""
    MATCH (risk:{MARK}) WHERE risk.uid IN $uids
    UNWIND [risk.uid, 'Risk:' + risk.parent] AS tied
    MATCH (:{MARK} {{uid: tied}})<-[:RELATES_TO]-(factor:{MARK})
    WITH DISTINCT factor
    MATCH (a:Assessment:{MARK} {{latest: true}}) WHERE factor.code IN a.factors
    MATCH (a)-[:ASSESSES]->(subject)
    WITH factor, a.kind AS kind, coalesce(a.trade, subject.name) AS name, count(*) AS assessed,
        count(CASE WHEN factor.code IN a.weak THEN 1 END) AS weak, max(a.date) AS day,
        avg(a.values[[at IN range(0, size(a.factors) - 1) WHERE a.factors[at] = factor.code][0]]) AS value
    WHERE 3 * weak >= assessed
    ORDER BY value, name, factor.code
    RETURN kind, name, toString(day) AS date, weak, assessed,
        factor {{.code, .name, .name_zh, value: round(value, 3)}} AS factor
"""


def weak_on(transaction: Transaction, codes: list[str]) -> dict[str, list[Row]]:
    """The projects and trades whose latest assessments are weak on a factor tied to these risks or their parents.

    Each has its `date` and `factors`, weakest first. A trade's factors count its `weak` among its `workers`;
    workers with no trade come under None.
    """
    found: dict[str, dict[str, Row]] = {"project": {}, "trade": {}}
    for row in transaction.run(_WEAK_ON, uids=[uid("Risk", code) for code in codes]).data():
        what = "trade" if row["kind"] == "worker" else "project"
        entry = found[what].setdefault(row["name"], {what: row["name"], "date": row["date"], "factors": []})
        entry["date"] = max(entry["date"], row["date"])
        counts = {"weak": row["weak"], "workers": row["assessed"]} if what == "trade" else {}
        entry["factors"].append(dict(sorted(row["factor"].items())) | counts)
    return {f"weak_{what}s": list(entries.values()) for what, entries in found.items()}


def subject_of(record: Row) -> str:
    """A worker's id is the project's own: two sites may each have a worker 17."""
    if "worker" in record:
        return uid("Worker", json.dumps([record["project"], record["worker"]], ensure_ascii=False))
    return uid("Project", record["project"])


def write_assessments(transaction: Transaction, records: Sequence[Row], factors: Factors) -> None:
    """Each replaces any of the same worker or project on the same date."""
    lock(transaction)
    graph, subjects = Subgraph(), sorted({subject_of(record) for record in records})
    for record in records:
        subject, of_worker = subject_of(record), "worker" in record
        if record["project"]:
            project = graph.node(uid("Project", record["project"]), None, name=record["project"])
        if of_worker:
            graph.node(subject, None, id=record["worker"])
        if of_worker and record["project"]:
            graph.edge(subject, "WORKS_ON", project)
        assessment = graph.node(
            uid("Assessment", subject, record["date"]),
            None,
            kind="worker" if of_worker else "project",
            date=date.fromisoformat(record["date"]),
            factors=list(record["factors"]),
            values=list(record["factors"].values()),
            weak=[factor["code"] for factor in record["weak"]],
            inputs=json.dumps(record["inputs"], ensure_ascii=False),
            record=json.dumps(record, ensure_ascii=False),
            **{name: record.get(name) for name in _COPIED},
        )
        graph.edge(assessment, "ASSESSES", subject)
    replaced = [uid("Assessment", subject_of(record), record["date"]) for record in records]
    transaction.run(f"{_SUBJECTS} DETACH DELETE subject", subjects=replaced).consume()
    transaction.run(f"{_SUBJECTS} MATCH (subject)-[on:WORKS_ON]->(:{MARK}) DELETE on", subjects=subjects).consume()
    graph.write(transaction)
    _mark_latest(transaction, subjects)
    write_factors(transaction, factors)


def remove_assessments(transaction: Transaction, records: Sequence[Row], factors: Factors) -> None:
    """A worker goes with the last assessment, and a project when nothing else refers to it."""
    lock(transaction)
    subjects = sorted({subject_of(record) for record in records})
    projects = sorted({uid("Project", record["project"]) for record in records if record["project"]})
    removed = [uid("Assessment", subject_of(record), record["date"]) for record in records]
    for uids, unused in (
        (removed, "true"),
        (subjects, "subject:Worker AND NOT (subject)<-[:ASSESSES]-()"),
        (projects, "NOT (subject)--()"),
    ):
        transaction.run(f"{_SUBJECTS} WHERE {unused} DETACH DELETE subject", subjects=uids).consume()
    _mark_latest(transaction, subjects)
    write_factors(transaction, factors)


def histories(transaction: Transaction, subjects: Sequence[str]) -> dict[str, list[Row]]:
    """Each subject's assessments, oldest first."""
    query = f"{_SUBJECTS} MATCH {_OF_SUBJECT} WITH uid, assessment ORDER BY assessment.date "
    rows = transaction.run(f"{query} RETURN uid, collect(assessment.record)", subjects=sorted(set(subjects)))
    return {subject: [json.loads(record) for record in records] for subject, records in rows}


def projects_of_worker(transaction: Transaction, worker: str) -> list[str | None]:
    query = f"MATCH (w:Worker:{MARK} {{id: $id}}) OPTIONAL MATCH (w)-[:WORKS_ON]->(p:{MARK}) RETURN p.name AS name"
    return transaction.run(f"{query} ORDER BY name", id=worker).value()


def shared_projects(transaction: Transaction) -> dict[str, bool]:
    """Each project with a name of its own, and whether it or its workers have been assessed."""
    rows = transaction.run(
        f"MATCH (p:Project:{MARK}) WHERE p.owner IS NULL RETURN p.name, EXISTS {{ (p)<-[:ASSESSES]-() }} "
        "OR EXISTS { (p)<-[:WORKS_ON]-()<-[:ASSESSES]-() } ORDER BY p.name"
    )
    return {name: assessed for name, assessed in rows}  # noqa: C416


def latest_of_crew(transaction: Transaction, project: str) -> list[Row]:
    query = f"{_SUBJECTS} MATCH (subject)<-[:WORKS_ON]-()<-[:ASSESSES]-(a:{MARK} {{latest: true}}) RETURN a.record"
    records = transaction.run(f"{query} ORDER BY a.uid", subjects=[uid("Project", project)]).value()
    return [json.loads(record) for record in records]


def _mark_latest(transaction: Transaction, subjects: list[str]) -> None:
    transaction.run(
        f"{_SUBJECTS} MATCH {_OF_SUBJECT} WITH subject, max(assessment.date) AS day, collect(assessment) AS all "
        "UNWIND all AS assessment SET assessment.latest = (assessment.date = day)",
        subjects=subjects,
    ).consume()

"""Stored resilience scores: those derived from the accidents, and the dated ones of users' tables."""

import json
from collections.abc import Mapping, Sequence
from datetime import date

from kg.domain.records import Report
from kg.graph.causes import revision
from kg.graph.database import Row, Transaction
from kg.graph.schema import MARK
from kg.graph.setup import DERIVED_SCORES, drop_derived_scores, drop_retired_risks, lock
from kg.graph.stored import StoredReport
from kg.graph.subgraph import Subgraph, uid

RATED = {"risk": "Risk", "part": "CranePart"}
_DATED = uid("Resilience", "table", "")
_UNDER = f"MATCH (n:{MARK}) WHERE n.uid STARTS WITH $prefix"
_PLAIN = ("unit", "accidents", "score", "low", "high", "tier", "mbi", "rdi", "extended")
_EXPLAINING = ("advice", "deaths", "inputs", "points_lost", "imputed")


def derived_are_current(transaction: Transaction, settings: str) -> bool:
    made = transaction.run(f"{_UNDER} RETURN n.revision, n.settings LIMIT 1", prefix=DERIVED_SCORES).values()
    if made:
        return bool(made[0] == [revision(transaction), settings])
    # Every risk of an accident has a node, even if it cannot be scored.
    return not transaction.run(f"MATCH (:Risk:{MARK})-[:CONTRIBUTED_TO]->() RETURN 1 LIMIT 1").value()


def replace_derived(transaction: Transaction, rows_by: Mapping[str, Sequence[Row]], settings: str) -> None:
    """The caller holds the lock, and has read the accidents under it."""
    drop_derived_scores(transaction)
    graph, now = Subgraph(), revision(transaction)
    for by, rows in rows_by.items():
        for row in rows:
            node = _add(graph, DERIVED_SCORES + uid(by, row["unit"]), row, by=by, settings=settings, revision=now)
            graph.edge(node, "RATES", uid(RATED[by], row["unit"]))
    graph.write(transaction)
    drop_retired_risks(transaction)


def current_risk_score(transaction: Transaction, code: str, settings: str, catalogue: str) -> Row | None:
    """None unless it was made from today's accidents, catalogue and method."""
    query = f"MATCH (n:{MARK} {{uid: $uid}}) WHERE n.score IS NOT NULL AND n.settings = $settings RETURN n"
    nodes = transaction.run(query, uid=DERIVED_SCORES + uid("risk", code), settings=settings).value()
    now = revision(transaction)
    return _row(nodes[0]) if nodes and nodes[0]["revision"] == now and now.startswith(catalogue) else None


def store_dated(transaction: Transaction, run: str, rows: Sequence[Row], day: date, **about: str) -> None:
    """They replace those of the same `run` and day, and have no edge: nothing done to reports touches them."""
    lock(transaction)
    prefix, graph = _DATED + uid(run, day, ""), Subgraph()
    transaction.run(f"{_UNDER} DETACH DELETE n", prefix=prefix).consume()
    for row in rows:
        _add(graph, prefix + row["unit"], row, date=day, **about)
    graph.write(transaction)


def dated_scores(transaction: Transaction) -> list[Row]:
    nodes = transaction.run(f"{_UNDER} RETURN n ORDER BY n.by, n.unit, n.date, n.uid", prefix=_DATED).value()
    return [
        {"date": str(node["date"]), "source": node["source"], "by": node["by"]}
        | _row(node)
        | {"settings": json.loads(node["settings"])}
        for node in nodes
    ]


def reports_of_one_accident(transaction: Transaction) -> dict[str, list[Report]]:
    """By the accident's key, where there are several."""
    query = (
        f"MATCH (accident:Accident:{MARK}) WHERE COUNT {{ (accident)<-[:DESCRIBES]-() }} > 1 "
        f"MATCH (accident)<-[:DESCRIBES]-(report:{MARK}) RETURN accident.key, collect(report)"
    )
    found = transaction.run(query).values()
    return {key: [StoredReport.from_properties(dict(node)).report for node in nodes] for key, nodes in found}


def _add(graph: Subgraph, identity: str, row: Row, **about: object) -> str:
    inputs = json.dumps({name: row.get(name) for name in _EXPLAINING})
    return graph.node(identity, None, inputs=inputs, **{name: row.get(name) for name in _PLAIN}, **about)


def _row(node: Row) -> Row:
    return {name: node.get(name) for name in _PLAIN} | dict(json.loads(node["inputs"]))

"""Experts' verdicts on chains. They belong to no accident, so they outlast every ingest and removal."""

from collections import defaultdict
from datetime import date

from kg.graph.database import Database, Row, Transaction
from kg.graph.schema import MARK
from kg.graph.setup import lock
from kg.graph.subgraph import Subgraph, uid
from kg.mining.chains import Chain


def put_verdict(transaction: Transaction, chain: Chain, expert: str, verdict: str, note: str | None) -> None:
    """It replaces the expert's earlier verdict on the chain."""
    lock(transaction)
    graph = Subgraph()
    graph.node(_uid(chain, expert), None, path=chain, verdict=verdict, expert=expert, note=note, date=date.today())
    graph.write(transaction)


def drop_verdict(transaction: Transaction, chain: Chain, expert: str) -> bool:
    """Returns whether there was one."""
    query = f"MATCH (verdict:{MARK} {{uid: $uid}}) DELETE verdict RETURN count(*)"
    return bool(transaction.run(query, uid=_uid(chain, expert)).value()[0])


def load_verdicts(database: Database) -> dict[Chain, list[Row]]:
    verdicts = defaultdict(list)
    for row in database.read(
        f"MATCH (v:Verdict:{MARK}) WITH v ORDER BY v.uid "
        "RETURN v.path AS path, v.expert AS expert, v.verdict AS verdict, v.note AS note, toString(v.date) AS date"
    ):
        verdicts[tuple(row.pop("path"))].append(row)
    return dict(verdicts)


def _uid(chain: Chain, expert: str) -> str:
    return uid("Verdict", ">".join(chain), expert.casefold())

"""The CAUSES edges and the graph's revision. They change in the transaction that changes the accidents."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import xor

from kg.domain.cases import Case
from kg.graph.database import Transaction
from kg.graph.schema import MARK, STORE
from kg.graph.setup import drop_derived_scores
from kg.graph.subgraph import uid
from kg.mining.network import Pair, Tally

_SET_EDGES = f"""
    UNWIND $edges AS edge MATCH (cause:{MARK} {{uid: edge[0]}}) MATCH (effect:{MARK} {{uid: edge[1]}})
    MERGE (cause)-[causes:CAUSES]->(effect) SET causes = edge[2]
"""
_DROP_EDGES = f"""
    UNWIND $edges AS edge MATCH (:{MARK} {{uid: edge[0]}})-[causes:CAUSES]->(:{MARK} {{uid: edge[1]}}) DELETE causes
"""


def revision(transaction: Transaction) -> str:
    """It names the graph's accidents and catalogue: equal graphs have equal revisions, however they came about."""
    found = transaction.run(f"MATCH {STORE} RETURN store.catalogue + '-' + coalesce(store.accidents_digest, 0)")
    return str(next(iter(found.value()), None) or "empty")


def stored_tally(transaction: Transaction) -> Tally:
    """The counts over the whole graph."""
    stored = next(iter(transaction.run(f"MATCH {STORE} RETURN store.tally").value()), None)
    accidents, *tables = json.loads(stored or "[0, [], []]")
    return Tally(accidents, *(Counter({(a, b): count for a, b, count in table}) for table in tables))


def update_causes(transaction: Transaction, removed: Sequence[Case], added: Sequence[Case]) -> None:
    drop_derived_scores(transaction)
    before = stored_tally(transaction)
    after = before.changed(Tally.of(removed), Tally.of(added))
    old, new = ({edge[:2]: edge for edge in tally.edges()} for tally in (before, after))
    if gone := old.keys() - new.keys():
        transaction.run(_DROP_EDGES, edges=[_ends(pair) for pair in gone]).consume()
    changed = [
        [*_ends(pair), {name: getattr(edge, name) for name in edge._fields[2:]}]
        for pair, edge in new.items()
        if edge != old.get(pair)
    ]
    transaction.run(_SET_EDGES, edges=changed).consume()
    digest = transaction.run(f"MATCH {STORE} RETURN coalesce(store.accidents_digest, 0)").value()[0]
    tables = ([[*pair, count] for pair, count in sorted(table.items())] for table in (after.links, after.together))
    transaction.run(
        f"MATCH {STORE} SET store.tally = $tally, store.accidents_digest = $digest",
        tally=json.dumps([after.accidents, *tables], separators=(",", ":")) if after.accidents else None,
        digest=reduce(xor, (case.digest for case in (*removed, *added)), digest) or None,
    ).consume()


def _ends(pair: Pair) -> list[str]:
    cause, effect = pair
    return [uid("Risk", cause), uid("AccidentType" if effect.islower() else "Risk", effect)]

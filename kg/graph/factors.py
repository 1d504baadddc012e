"""SafetyFactor nodes and their ties to risks. They are in the graph while it holds any assessment."""

import hashlib

from kg.domain.factors import Factors
from kg.graph.database import Transaction
from kg.graph.schema import MARK, STORE
from kg.graph.setup import drop_retired_risks, lock
from kg.graph.subgraph import Subgraph, uid


def factors_outdated(transaction: Transaction, factors: Factors) -> bool:
    stored = transaction.run(f"MATCH {STORE} WHERE store.factors IS NOT NULL RETURN store.factors").value()
    return bool(stored) and stored[0] != _fingerprint(factors)


def write_factors(transaction: Transaction, factors: Factors) -> None:
    """Rebuilds the factors, their ties, and the assessments' edges to them."""
    lock(transaction)
    transaction.run(f"MATCH (factor:SafetyFactor:{MARK}) DETACH DELETE factor").consume()
    assessed = transaction.run(f"RETURN EXISTS {{ (:Assessment:{MARK}) }}").value()[0]
    graph = Subgraph()
    for code, factor in factors.items() if assessed else ():
        described = {"kind": factor.kind, "criterion": factor.criterion or None, "weight": factor.weight}
        node = graph.node(uid("SafetyFactor", code), None, **factor.names(), **described)
        for risk in factor.risks:
            graph.edge(node, "RELATES_TO", uid("Risk", risk))
    graph.write(transaction)
    transaction.run(
        f"MATCH (assessment:Assessment:{MARK}) UNWIND assessment.weak AS code "
        f"MATCH (factor:{MARK} {{uid: 'SafetyFactor:' + code}}) CREATE (assessment)-[:WEAK_ON]->(factor)"
    ).consume()
    fingerprint = _fingerprint(factors) if assessed else None
    transaction.run(f"MATCH {STORE} SET store.factors = $fingerprint", fingerprint=fingerprint).consume()
    drop_retired_risks(transaction)


def _fingerprint(factors: Factors) -> str:
    return hashlib.sha256(repr(list(factors.values())).encode()).hexdigest()[:16]

"""Nodes and relationships, checked against the schema and written in bulk."""

from collections import defaultdict

from kg.graph.database import Row, Transaction
from kg.graph.schema import EDGES, MARK, NODES


def uid(label: str, *key: object) -> str:
    return ":".join(map(str, (label, *key)))


class Subgraph:
    def __init__(self) -> None:
        self._nodes: dict[str, Row] = {}
        self._edges: dict[tuple[str, str, str], Row] = {}

    def node(self, identity: str, owner: str | None, /, **properties: object) -> str:
        """A node with an owner is created. One without is shared, and may already be there."""
        kind = NODES[_label(identity)]
        if unknown := properties.keys() - {*kind.properties, *kind.internal}:
            raise KeyError(f"the schema gives {kind.label} no {unknown}")
        values = {name: list(value) if isinstance(value, tuple) else value for name, value in properties.items()}
        self._nodes.setdefault(identity, {"uid": identity, "owner": owner} | values)
        return identity

    def edge(self, start: str, name: str, end: str, /, **properties: object) -> None:
        """Of several alike, the first is kept."""
        kind = EDGES[name]
        if _label(start) != kind.start or _label(end) not in kind.ends or properties.keys() - set(kind.properties):
            raise KeyError(f"the schema has no ({start})-[:{name} {properties}]->({end})")
        self._edges.setdefault((start, name, end), properties)

    def write(self, transaction: Transaction) -> None:
        nodes: dict[tuple[str, bool], list[Row]] = defaultdict(list)
        for identity, row in self._nodes.items():
            nodes[_label(identity), row["owner"] is None].append({k: v for k, v in row.items() if v is not None})
        for (label, shared), rows in nodes.items():
            make = f"MERGE (n:{MARK} {{uid: row.uid}}) SET n:{label}" if shared else f"CREATE (n:{label}:{MARK})"
            transaction.run(f"UNWIND $rows AS row {make} SET n = row", rows=rows).consume()
        edges: dict[str, list[object]] = defaultdict(list)
        for (start, name, end), properties in self._edges.items():
            edges[name].append([start, end, properties])
        for name, ends in edges.items():
            transaction.run(
                f"UNWIND $rows AS row MATCH (a:{MARK} {{uid: row[0]}}) MATCH (b:{MARK} {{uid: row[1]}}) "
                f"CREATE (a)-[r:{name}]->(b) SET r = row[2]",
                rows=ends,
            ).consume()


def _label(identity: str) -> str:
    return identity.partition(":")[0]

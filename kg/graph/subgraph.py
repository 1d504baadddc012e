"""Nodes and relationships, checked against the schema and written in bulk."""

from kg.graph.database import Row, Transaction
from kg.graph.schema import EDGES, MARK, NODES

# One statement, so one plan. A relationship finds its ends by their place in a list, not in an index.
_WRITE = f"""
    CALL () {{ UNWIND $owned AS row CREATE (n:{MARK}:$(row[0])) SET n = row[1] RETURN collect(n) AS owned }}
    CALL () {{
        UNWIND $shared AS row MERGE (n:{MARK} {{uid: row[1].uid}}) SET n:$(row[0]), n = row[1]
        RETURN collect(n) AS shared
    }}
    WITH owned + shared + [uid IN $others | head(COLLECT {{ MATCH (n:{MARK} {{uid: uid}}) RETURN n }})] AS nodes
    UNWIND $edges AS edge
    WITH nodes[edge[0]] AS a, nodes[edge[2]] AS b, edge WHERE a IS NOT NULL AND b IS NOT NULL
    CREATE (a)-[r:$(edge[1])]->(b) SET r = edge[3]
"""


def uid(label: str, *key: object) -> str:
    return ":".join(map(str, (label, *key)))


class Subgraph:
    def __init__(self) -> None:
        self.nodes: dict[str, Row] = {}
        self.edges: dict[tuple[str, str, str], Row] = {}

    def node(self, identity: str, owner: str | None, /, **properties: object) -> str:
        """A node with an owner is created. One without is shared, and may already be there."""
        kind = NODES[_label(identity)]
        if unknown := properties.keys() - {*kind.properties, *kind.internal}:
            raise KeyError(f"the schema gives {kind.label} no {unknown}")
        values = {name: list(value) if isinstance(value, tuple) else value for name, value in properties.items()}
        self.nodes.setdefault(identity, {"uid": identity, "owner": owner} | values)
        return identity

    def edge(self, start: str, name: str, end: str, /, **properties: object) -> None:
        """Of several alike, the first is kept."""
        kind = EDGES[name]
        if _label(start) != kind.start or _label(end) not in kind.ends or properties.keys() - set(kind.properties):
            raise KeyError(f"the schema has no ({start})-[:{name} {properties}]->({end})")
        self.edges.setdefault((start, name, end), properties)

    def write(self, transaction: Transaction) -> None:
        rows = [(_label(name), {k: v for k, v in row.items() if v is not None}) for name, row in self.nodes.items()]
        owned, shared = ([row for row in rows if ("owner" in row[1]) is has] for has in (True, False))
        others = sorted({end for edge in self.edges for end in edge[::2]} - self.nodes.keys())
        place = {name: at for at, name in enumerate([*(row[1]["uid"] for row in (*owned, *shared)), *others])}
        edges = [[place[start], name, place[end], values] for (start, name, end), values in self.edges.items()]
        transaction.run(_WRITE, owned=owned, shared=shared, others=others, edges=edges).consume()


def _label(identity: str) -> str:
    return identity.partition(":")[0]

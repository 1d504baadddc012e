"""Graph Data Science, called through Cypher: its Python client takes over a second to import.

Each call projects the network that it is given, so no projection is ever out of date, and drops it afterwards.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from uuid import uuid4

from kg.domain.errors import ServerError
from kg.graph.database import Database

# From node, to node, weight. Nodes are numbered by the caller.
Arc = tuple[int, int, float]
PREFIX = "crane-kg-"

_PROJECT = """
    UNWIND $arcs AS arc
    RETURN gds.graph.project($name, arc[0], arc[1],
        {relationshipType: arc[3], relationshipProperties: {weight: toFloat(arc[2])}}, {readConcurrency: 1}).nodeCount
"""
# Only a process that was killed, or a query that was cancelled, leaves one behind.
_DROP_ABANDONED = """
    CALL gds.graph.list() YIELD graphName AS name, creationTime
    WHERE name STARTS WITH $prefix AND creationTime < datetime() - duration({seconds: $seconds})
    CALL gds.graph.drop(name, false) YIELD graphName RETURN graphName
"""
ABANDONED_AFTER_SECONDS = 600


class Projection:
    """Several networks over the same nodes, each by its name."""

    def __init__(self, database: Database, name: str) -> None:
        self._database, self._name = database, name

    def scores(self, algorithm: str, network: str, **settings: object) -> dict[int, float]:
        query = f"CALL gds.{algorithm}.stream($name, $settings) YIELD nodeId, score RETURN nodeId, score"
        rows = self._database.read(query, name=self._name, settings=_weighted(network) | settings)
        return {row["nodeId"]: row["score"] for row in rows}

    def shortest_paths(self, network: str, source: int, target: int, count: int) -> list[list[int]]:
        """Yen's algorithm: simple paths, the shortest first. No weight may be negative."""
        query = "CALL gds.shortestPath.yens.stream($name, $settings) YIELD index, nodeIds RETURN nodeIds ORDER BY index"
        settings = _weighted(network) | {"sourceNode": source, "targetNode": target, "k": count}
        return [row["nodeIds"] for row in self._database.read(query, name=self._name, settings=settings)]


def prepare_gds(database: Database) -> None:
    """Checks that the server has GDS, and frees what was abandoned there."""
    if database.gds_version() is None:
        raise ServerError(
            f"Neo4j at {database.address.shown} lacks the Graph Data Science plugin, which this needs; "
            "install it there, or unset NEO4J_URI to use the local server, which has it"
        )
    database.read(_DROP_ABANDONED, prefix=PREFIX, seconds=ABANDONED_AFTER_SECONDS)


@contextmanager
def projected(database: Database, networks: Mapping[str, Sequence[Arc]]) -> Iterator[Projection]:
    """No network may be empty."""
    prepare_gds(database)
    name = f"{PREFIX}{uuid4()}"
    try:
        database.read(_PROJECT, name=name, arcs=[[*arc, kind] for kind, arcs in networks.items() for arc in arcs])
        yield Projection(database, name)
    finally:
        database.read("CALL gds.graph.drop($name, false) YIELD graphName RETURN graphName", name=name)


def _weighted(network: str) -> dict[str, object]:
    # Threads cost more than they save on a hundred nodes, and would add sums in a changing order.
    return {"relationshipTypes": [network], "relationshipWeightProperty": "weight", "concurrency": 1}

"""Writing a graph against py2neo's bulk merge of the same nodes and relationships."""

import tempfile
from collections import defaultdict

import py2neo
from py2neo.bulk import merge_nodes, merge_relationships
from timing import CORPUS, print_table, seconds

from kg import KnowledgeGraph
from kg.api.extracting import documents_in, extract_all
from kg.domain.sameness import text_bands
from kg.graph.accident_nodes import AccidentNodes
from kg.graph.schema import MARK
from kg.graph.stored import Origin, StoredReport
from kg.graph.subgraph import Subgraph
from kg.read.rows import Columns

KEY = (MARK, "uid")


def with_py2neo(client: py2neo.Graph, subgraph: Subgraph) -> None:
    nodes, edges = defaultdict(list), defaultdict(list)
    for identity, row in subgraph.nodes.items():
        nodes[identity.partition(":")[0]].append(
            {k: str(v) if k == "date" else v for k, v in row.items() if v is not None}
        )
    for (start, name, end), properties in subgraph.edges.items():
        edges[name].append((start, properties, end))
    transaction = client.begin()
    for label, rows in nodes.items():
        merge_nodes(transaction, rows, KEY, labels={label})
    for name, rows in edges.items():
        merge_relationships(transaction, rows, name, start_node_key=KEY, end_node_key=KEY)
    client.commit(transaction)


with tempfile.TemporaryDirectory() as home, KnowledgeGraph(home) as graph:
    try:
        workspace, subgraph = graph._workspace, Subgraph()
        database = workspace.prepared_database()
        for _, report in extract_all(workspace, documents_in([CORPUS / "osha-cranes.csv"], Columns())):
            stored = StoredReport(report, Origin("", "", ""), text_bands(report.text))
            AccidentNodes(subgraph, [stored], {}).add(workspace.catalogue)
        client = py2neo.Graph(database.address.uri, auth=("neo4j", database.address.password))
        writers = {"kg": lambda: database.writing(subgraph.write), "py2neo": lambda: with_py2neo(client, subgraph)}
        times = defaultdict(list)
        for _ in range(7):
            for name, write in writers.items():
                times[name].append(seconds(write, 1))
                database.write(f"MATCH (n:{MARK}) WHERE n.owner IS NOT NULL DETACH DELETE n")
        ours, theirs = (sorted(times[name])[3] for name in writers)
    finally:
        graph.stop()
print_table(
    ("nodes", "relationships", "kg, s", "py2neo, s", "ratio"),
    [(len(subgraph.nodes), len(subgraph.edges), ours, theirs, theirs / ours)],
)

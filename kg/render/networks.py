"""The causal network as files for Gephi, Cytoscape, yEd, igraph and Pajek."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from kg.domain.words import named
from kg.mining.network import Edge

Node = Mapping[str, Any]


def graphml_file(nodes: Sequence[Node], edges: Sequence[Edge], lang: str) -> bytes:
    import networkx as nx

    def attributes(values: Node) -> Node:
        return {key: _one_line(v) if isinstance(v, str) else v for key, v in values.items() if v is not None}

    network = nx.DiGraph()
    network.add_nodes_from((node["code"], attributes({"label": named(node, lang), **node})) for node in nodes)
    network.add_edges_from(
        (*edge[:2], attributes(dict(zip(edge._fields[2:], edge[2:], strict=True)))) for edge in edges
    )
    file = io.BytesIO()
    nx.write_graphml(network, file, named_key_ids=True)
    return file.getvalue()


def pajek_file(nodes: Sequence[Node], edges: Sequence[Edge], lang: str) -> bytes:
    """Pajek wants Windows line ends, and a byte-order mark before anything but ASCII. Its labels have no escapes."""
    number = {node["code"]: place for place, node in enumerate(nodes, 1)}
    labels = [re.sub(r'["\\]', "'", _one_line(f"{node['code']} {named(node, lang)}")) for node in nodes]
    lines = [
        "*Network causes",
        f"*Vertices {len(nodes)}",
        *(f'{place} "{label}"' for place, label in enumerate(labels, 1)),
        "*Arcs",
        *(f"{number[edge.cause]} {number[edge.effect]} {edge.weight}" for edge in edges),
    ]
    text = "\r\n".join([*lines, ""])
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _one_line(text: str) -> str:
    """XML cannot hold control characters."""
    return re.sub(r"[\x00-\x1f\ufffe\uffff]+", " ", text)

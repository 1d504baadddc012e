"""The network before netting, and its promoting and inhibiting halves."""

from collections import Counter
from dataclasses import replace

from kg.mining.network import Edge, Tally

VIEWS = ("net", "stated", "positive", "negative")


def edges_in_view(tally: Tally, view: str) -> list[Edge]:
    """Heaviest first. `stated` keeps the ties and the outvoted directions, whose weights are zero or less."""
    edges = tally.edges() if view == "net" else _stated(tally)
    if view in ("positive", "negative"):
        edges = [edge for edge in edges if edge.dis and (edge.dis > 0) == (view == "positive")]
    return sorted(edges, key=lambda edge: (-edge.weight, edge.cause, edge.effect))


def _stated(tally: Tally) -> list[Edge]:
    edges = []
    # Neither half holds a link and its opposite, so nothing is netted away.
    for ascending in (True, False):
        half = Counter({(a, b): count for (a, b), count in tally.links.items() if (a < b) == ascending})
        for edge in replace(tally, links=half).edges():
            reverse = tally.links[edge.effect, edge.cause]
            edges.append(edge._replace(weight=edge.forward - reverse, reverse=reverse))
    return edges

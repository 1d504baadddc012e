"""The most probable routes through the causal network."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import pairwise
from math import log, prod

from kg.graph.database import Database
from kg.graph.gds import projected
from kg.mining.chains import Chain
from kg.mining.network import Pair

_START, _END = "<start>", "<end>"
# How many routes beyond those asked for are fetched to settle a tie at the cut.
_MOST_TIED = 500


def likeliest_routes(
    database: Database,
    weights: Mapping[Pair, int],
    sources: Collection[str] | None,
    targets: Collection[str] | None,
    top: int,
) -> list[tuple[Chain, float]]:
    """The simple paths with the largest products of shares. Equals come in the order of their codes."""
    shares = _shares(weights, sources, targets)
    codes = sorted({code for pair in shares for code in pair})
    if _START not in codes or _END not in codes:
        return []
    number = {code: place for place, code in enumerate(codes)}
    # The largest product of shares is the smallest sum of their negative logarithms.
    arcs = [(number[a], number[b], log(1 / share)) for (a, b), share in sorted(shares.items())]
    with projected(database, {"SHARES": arcs}) as projection:
        for extra in (10, _MOST_TIED):
            found = projection.shortest_paths("SHARES", number[_START], number[_END], top + extra)
            paths = [tuple(codes[node] for node in nodes) for nodes in found]
            routes = sorted(
                (-prod(shares[step] for step in pairwise(path)), path[1:-1]) for path in paths if len(path) > 3
            )
            if len(found) < top + extra or (len(routes) > top and routes[top - 1][0] != routes[-1][0]):
                break
    return [(chain, float(-negated)) for negated, chain in routes[:top]]


def _shares(
    weights: Mapping[Pair, int], sources: Collection[str] | None, targets: Collection[str] | None
) -> dict[Pair, Fraction]:
    """Each link's share of the weight that leaves its cause, with links from one start and to one end.

    Sources share the start by their weight: a risk seen once, whose one link has share 1, must not come first.
    """
    leaving = Counter[str]()
    for (cause, _), weight in weights.items():
        leaving[cause] += weight
    starts = {code: weight for code, weight in leaving.items() if sources is None or code in sources}
    effects = {effect for _, effect in weights}
    ends = effects - leaving.keys() if targets is None else effects.intersection(targets)
    return (
        {(a, b): Fraction(weight, leaving[a]) for (a, b), weight in weights.items()}
        | {(_START, code): Fraction(weight, sum(starts.values())) for code, weight in starts.items()}
        | {(code, _END): Fraction(1) for code in ends}
    )

"""Centrality and routes through GDS, against networkx."""

from fractions import Fraction
from itertools import combinations, pairwise, permutations
from math import prod
from random import Random

import networkx as nx
import numpy as np
import pytest

from kg.domain.errors import ServerError
from kg.graph import gds
from kg.graph.centrality import centralities
from kg.graph.routes import likeliest_routes
from kg.mining.centrality import MEASURES, weight_matrix


def random_network(size, density, heaviest, seed):
    random = Random(seed)
    pairs = [pair for pair in combinations([f"N{n:02}" for n in range(size)], 2) if random.random() < density]
    return {tuple(random.sample(pair, 2)): random.randint(1, heaviest) for pair in pairs}


NETWORKS = {
    "one link": {("a", "b"): 3},
    "acyclic": {("a", "b"): 100, ("b", "c"): 1, ("a", "c"): 1, ("c", "d"): 7, ("b", "d"): 2},
    "star": {(leaf, "hub"): weight for leaf, weight in zip("abcde", (1, 1, 2, 3, 50), strict=True)},
    "even star": {("hub", leaf): 1 for leaf in "abcd"},
    "long path": dict.fromkeys(pairwise("abcdefghijklmnop"), 1),
    "disconnected": {("a", "b"): 2, ("b", "c"): 1, ("c", "a"): 4, ("x", "y"): 1, ("y", "z"): 1},
    "equal pieces": {("a", "b"): 5, ("x", "y"): 3, ("y", "z"): 4},
    "nearly equal pieces": {("a", "b"): 10_000, ("x", "y"): 9_999},
    # 1/10 + 1/15 = 1/6, though not in floats.
    "tied routes": {("a", "b"): 10, ("b", "c"): 15, ("a", "c"): 6, ("c", "d"): 1},
    "dense with ties": random_network(25, 0.5, 3, seed=1),
    "sparse and uneven": random_network(60, 0.06, 900, seed=2),
}


def by_networkx(weights):
    network = nx.DiGraph()
    network.add_edges_from((*link, {"weight": w, "length": Fraction(1, w)}) for link, w in weights.items())
    # The power method would take millions of steps to part these two.
    slow = weights is NETWORKS["nearly equal pieces"]
    undirected = network.to_undirected().subgraph("ab" if slow else network)
    return {
        "eigenvector": nx.eigenvector_centrality(undirected, weight="weight", max_iter=10**6, tol=1e-12),
        "pagerank": nx.pagerank(network, max_iter=1000, tol=1e-12),
        "betweenness": nx.betweenness_centrality(network, weight="length"),
        "degree": dict(network.degree(weight="weight")),
    }


def projections(graph):
    return [row["graphName"] for row in graph.cypher("CALL gds.graph.list() YIELD graphName")]


@pytest.mark.parametrize("name", NETWORKS)
def test_each_measure_matches_networkx(graph, name):
    weights = NETWORKS[name]
    codes = sorted({code for link in weights for code in link})
    matrix = weight_matrix(weights, codes)
    found = centralities(graph._workspace.database, matrix)
    for measure, expected in by_networkx(weights).items():
        scores = pytest.approx([expected.get(code, 0) for code in codes], abs=1e-6)
        assert found[measure].tolist() == scores, measure
        assert MEASURES[measure](matrix).tolist() == scores, measure
    assert projections(graph) == []


def test_a_wrong_score_from_gds_is_an_error(graph, monkeypatch):
    monkeypatch.setattr("kg.graph.centrality._ITERATIONS", {"maxIterations": 2})
    with pytest.raises(ServerError, match="wrong eigenvector"):
        centralities(graph._workspace.database, np.array([[0, 9.0, 0], [0, 0, 1], [0, 0, 0]]))


def test_a_projection_is_dropped_after_an_error(graph):
    with pytest.raises(ServerError), gds.projected(graph._workspace.database, {"A": [(0, 1, 1.0)]}) as projection:
        assert len(projections(graph)) == 1
        projection.scores("degree", "NO_SUCH_NETWORK")
    assert projections(graph) == []


def test_only_our_own_old_projections_are_swept(graph, monkeypatch):
    database, names = graph._workspace.database, ["a user's", f"{gds.PREFIX}left"]
    for name in names:
        graph.cypher("RETURN gds.graph.project($name, 0, 1).nodeCount", {"name": name})
    try:
        gds.prepare_gds(database)
        assert sorted(projections(graph)) == names
        monkeypatch.setattr(gds, "ABANDONED_AFTER_SECONDS", 0)
        gds.prepare_gds(database)
        assert projections(graph) == names[:1]
    finally:
        graph.cypher("UNWIND $names AS n CALL gds.graph.drop(n, false) YIELD graphName RETURN 1", {"names": names})


@pytest.mark.parametrize(
    ("sources", "targets"), [({"N00"}, {"N05"}), (None, {"N05"}), ({"N01", "N02"}, {"N02", "N04"}), (None, None)]
)
def test_routes_match_brute_force(graph, sources, targets):
    weights = random_network(6, 0.9, 2, seed=3) | {("N03", "end"): 1, ("N05", "end"): 2}
    leaving = {cause: sum(w for (a, _), w in weights.items() if a == cause) for cause, _ in weights}
    starts = sources or set(leaving)
    routes = sorted(
        (
            -Fraction(leaving[path[0]], sum(leaving[code] for code in starts))
            * prod(Fraction(weights[link], leaving[link[0]]) for link in pairwise(path)),
            path,
        )
        for length in range(2, 8)
        for path in permutations({code for link in weights for code in link}, length)
        if path[0] in starts
        and (path[-1] in targets if targets else path[-1] not in leaving)
        and all(link in weights for link in pairwise(path))
    )
    assert len(routes) > 1
    for top in (1, 7):
        found = likeliest_routes(graph._workspace.database, weights, sources, targets, top)
        assert found == [(path, float(-negated)) for negated, path in routes[:top]]
    assert projections(graph) == []


def test_no_route(graph):
    database, weights = graph._workspace.database, {("a", "b"): 1, ("x", "y"): 1}
    for source, target in ("ay", "ba", "aa", "aq"):
        assert likeliest_routes(database, weights, {source}, {target}, 3) == []
    assert likeliest_routes(database, {}, None, None, 3) == []

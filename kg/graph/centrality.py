"""Centrality through GDS, with the remedies without which it gives wrong numbers silently."""

import numpy as np

from kg.domain.errors import ServerError
from kg.graph.database import Database
from kg.graph.gds import Arc, projected
from kg.mining import centrality
from kg.mining.centrality import Floats

_ITERATIONS = {"maxIterations": 50_000, "tolerance": 1e-10}


def centralities(database: Database, matrix: Floats) -> dict[str, Floats]:
    """Each measure of `kg.mining.centrality`, for a network in which every node has a link."""
    size = len(matrix)
    expected = {name: measure(matrix) for name, measure in centrality.MEASURES.items()}
    # Weaker pieces of the network tend to 0, but one that is nearly as strong would take for ever to get there.
    leading = expected["eigenvector"] > 1e-12
    networks = {
        "WEIGHTS": _arcs(matrix),
        "LENGTHS": _arcs(centrality.lengths(matrix)),
        "BOTH_WAYS": _arcs(matrix + matrix.T),
        "EVENED": _arcs(_evened((matrix + matrix.T) * np.outer(leading, leading))),
    }
    with projected(database, networks) as projection:

        def scores(algorithm: str, network: str, **settings: object) -> Floats:
            found = projection.scores(algorithm, network, **settings)
            return np.array([found[node] for node in range(size)])

        eigenvector = scores("eigenvector", "EVENED", **_ITERATIONS) * leading
        pagerank = scores("pageRank", "WEIGHTS", dampingFactor=centrality.DAMPING, maxIterations=1000, tolerance=1e-8)
        found = {
            "eigenvector": eigenvector / np.linalg.norm(eigenvector),
            "pagerank": pagerank / pagerank.sum(),
            "betweenness": scores("betweenness", "LENGTHS") / centrality.ordered_pairs_of_others(size),
            "degree": scores("degree", "BOTH_WAYS"),
        }
    # GDS does not say when it has failed to converge, and another release may have other faults.
    if wrong := [name for name in found if not np.allclose(found[name], expected[name], rtol=0, atol=1e-6)]:
        raise ServerError(
            f"GDS {database.gds_version()} gave a wrong {wrong[0]} centrality on this network; "
            "try other filters, and report it with the file from `kg export network.graphml`"
        )
    return found


def _evened(undirected: Floats) -> Floats:
    """A network with the same leading eigenvector, on which GDS finds it.

    GDS divides each weight by its node's total, so a spare last node takes what brings all totals level. On a star its
    scores swing for ever, so every node gets the same loop, of at most half the eigenvalue lest it slow the rest.
    """
    totals = undirected.sum(axis=1)
    evened = np.pad(undirected + np.diag(totals > 0) * np.linalg.norm(undirected, axis=1).max() / 2, (0, 1))
    evened[:-1, -1] = (totals.max() - totals) * (totals > 0)
    return evened


def _arcs(matrix: Floats) -> list[Arc]:
    return [(a, b, float(matrix[a, b])) for a, b in np.argwhere(matrix).tolist()]

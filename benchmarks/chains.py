"""The ten heaviest chains against enumeration with networkx, on an invented network that links every pair of risks."""

import heapq
from itertools import combinations, pairwise
from random import Random

import networkx as nx
from timing import print_table, seconds

from kg.mining.chains import Chain, heaviest_chains
from kg.mining.network import Pair

RISKS, TOP = 100, 10


def dense_network(risks: int) -> dict[Pair, int]:
    random = Random(0)
    pairs = combinations((f"R{number:02}" for number in range(risks)), 2)
    return {pair if random.random() < 0.5 else (pair[1], pair[0]): random.randint(1, 100) for pair in pairs}


def enumerated(weights: dict[Pair, int], max_links: int) -> list[tuple[Chain, int]]:
    graph = nx.DiGraph(list(weights))
    paths = (path for start in graph for path in nx.all_simple_paths(graph, start, set(graph) - {start}, max_links))
    weighed = ((tuple(path), sum(weights[link] for link in pairwise(path))) for path in paths)
    return heapq.nsmallest(TOP, weighed, key=lambda item: (-item[1], item[0]))


def compare(risks: int, their_links: int, our_links: int) -> list[object]:
    weights, found = dense_network(risks), []
    theirs = seconds(lambda: found.extend(enumerated(weights, their_links)), repeats=1)
    assert found == heaviest_chains(weights, TOP, their_links)
    ours = seconds(lambda: heaviest_chains(weights, TOP, our_links))
    return [risks, their_links, theirs, our_links, ours, theirs / ours]


if __name__ == "__main__":
    print_table(
        ["risks", "networkx links", "networkx, s", "our links", "ours, s", "times as fast (target: 100)"],
        # networkx cannot finish 6 links on 100 risks, so it gets fewer risks, and then fewer links.
        [compare(16, 6, 6), compare(RISKS, 3, 6)],
    )

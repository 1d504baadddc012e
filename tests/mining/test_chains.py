from collections import Counter
from itertools import combinations, pairwise, permutations
from random import Random

import networkx as nx
import pytest

from kg.domain.cases import Case
from kg.mining.chains import LinkIndex, Route, commonest_chains, heaviest_chains, heaviest_cycles, observed_chains
from kg.mining.prevention import best_cover, wholly_cut

CODES = "ABCDEFG"


def case(*chains: str) -> Case:
    return Case("", links=tuple(sorted({link for chain in chains for link in pairwise(chain)})))


def random_network(random: Random) -> dict[tuple[str, str], int]:
    density, heaviest = random.choice([0.1, 0.3, 0.8]), random.choice([1, 3, 50])
    return {pair: random.randint(1, heaviest) for pair in permutations(CODES, 2) if random.random() < density}


def ranked(chains, weights):
    weighed = [(tuple(chain), sum(weights[link] for link in pairwise(chain))) for chain in chains]
    return sorted(weighed, key=lambda item: (-item[1], item[0]))


@pytest.mark.parametrize("seed", range(40))
def test_heaviest_chains_are_those_of_brute_force(seed):
    random = Random(seed)
    weights, links, top = random_network(random), random.randint(1, 5), random.choice([1, 10, 10_000])
    sources, through, targets = (random.choice([None, random.sample(CODES, 2)]) for _ in range(3))
    every = [
        chain
        for size in range(2, links + 2)
        for chain in permutations(CODES, size)
        if weights.keys() >= set(pairwise(chain))
        and chain[0] in (sources or CODES)
        and chain[-1] in (targets or CODES)
        and set(chain) & set(through or CODES)
    ]
    assert heaviest_chains(weights, top, links, route=Route(sources, through, targets)) == ranked(every, weights)[:top]


@pytest.mark.parametrize("seed", range(20))
def test_heaviest_cycles_are_those_of_networkx(seed):
    random = Random(seed)
    weights, links, top = random_network(random), random.randint(2, 7), random.choice([3, 10_000])
    loops = nx.simple_cycles(nx.DiGraph(list(weights)), links)
    closed = [[*loop[at:], *loop[: at + 1]] for loop in loops for at in [loop.index(min(loop))]]
    assert heaviest_cycles(weights, top, links) == ranked(closed, weights)[:top]


def test_an_empty_network_has_no_chain():
    assert heaviest_chains({}, 5, 3) == heaviest_cycles({}, 5, 3) == []


def test_equal_weights_do_not_make_the_search_exhaustive():
    codes = [f"R{number:02}" for number in range(40)]
    assert heaviest_chains(dict.fromkeys(permutations(codes, 2), 1), 1, 8) == [(tuple(codes[:9]), 8)]


def test_a_chain_is_observed_only_within_one_accident():
    cases = [case("ABC"), case("ABC"), case("CD", "AB"), case("XYX")]
    expected = {"AB": 3, "BC": 2, "ABC": 2, "CD": 1, "XY": 1, "YX": 1}
    assert observed_chains(cases) == Counter({tuple(chain): count for chain, count in expected.items()})
    assert [len(LinkIndex(cases).containing(tuple(chain))) for chain in ("ABC", "BCD", "XYX", "QR")] == [2, 0, 1, 0]


def test_a_chain_seen_only_inside_a_longer_one_is_not_listed():
    found = commonest_chains([case("ABCD"), case("ABCD"), case("ABC")], 10, 4)
    assert found == [(tuple("ABC"), 3), (tuple("ABCD"), 2)]


@pytest.mark.parametrize("seed", range(20))
def test_the_cover_is_that_of_brute_force(seed):
    random = Random(seed)
    cases = [case("".join(random.sample(CODES, random.randint(1, 3))) + "z") for _ in range(25)]
    budget = random.randint(1, 4)

    def covered(codes):
        return sum(any(cause in codes for cause, _ in each.links) for each in cases)

    steps, optimal = best_cover(cases, CODES, budget)
    best = max(map(covered, combinations(CODES, budget)))
    assert optimal and len(steps) <= budget
    assert covered({step.code for step in steps}) == sum(step.added for step in steps) == best


def test_the_cover_beats_the_greedy_choice():
    cases = [case(chain) for chain in ("ABz", "ABz", "ACz", "ACz", "Bz", "Cz")]
    assert best_cover(cases, "ABC", 2).steps == [("B", 3, 3), ("C", 3, 3)]


def test_an_accident_is_wholly_cut_only_if_no_chain_is_left():
    shapes = [["ABz"], ["ABz", "Cz"], ["ABz", "Az"], ["BCDz"], ["XYX", "Yz", "Bz"], ["XBX", "Bz"], ["XYX"], []]
    assert [wholly_cut([case(*chains)], {"B"}) for chains in shapes] == [1, 0, 0, 1, 0, 1, 0, 0]

"""Chains and loops of causes: the heaviest in the network, and those that single accidents contain."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise
from math import inf

from kg.domain.cases import Case
from kg.domain.errors import InputError
from kg.mining.network import Pair

Chain = tuple[str, ...]
# Finding the heaviest simple path is NP-hard: a search that outgrows this stops before the memory does.
_MOST_OPEN = 3_000_000


@dataclass(frozen=True)
class Route:
    """A chain starts in `sources`, has one of `through` anywhere on it, and ends in `targets`. None is any code."""

    sources: Collection[str] | None = None
    through: Collection[str] | None = None
    targets: Collection[str] | None = None

    def allows(self, chain: Chain) -> bool:
        passes = any(_among(code, self.through) for code in chain)
        return passes and _among(chain[0], self.sources) and _among(chain[-1], self.targets)


ANYWHERE = Route()


def observed_chains(cases: Iterable[Case], max_links: int = 6, min_links: int = 1) -> Counter[Chain]:
    """For each chain of codes, none twice, the number of accidents that state every one of its links."""
    counts = Counter[Chain]()
    for links, accidents in Counter(case.links for case in cases if len(case.links) >= min_links).items():
        chains: list[Chain] = list(links)
        for length in range(1, max_links + 1):
            if length >= min_links:
                for chain in chains:
                    counts[chain] += accidents
            chains = [(*chain, b) for chain in chains for a, b in links if a == chain[-1] and b not in chain]
            if not chains:
                break
    return counts


def commonest_chains(
    cases: Iterable[Case], top: int, max_links: int, min_links: int = 2, route: Route = ANYWHERE
) -> list[tuple[Chain, int]]:
    """The chains most often seen whole; of equals, the longer, then by codes.

    A chain that is only ever seen inside one longer chain is left to that one.
    """
    seen = {chain: n for chain, n in observed_chains(cases, max_links, min_links).items() if route.allows(chain)}
    inside = {part for chain, n in seen.items() for part in (chain[1:], chain[:-1]) if seen.get(part) == n}
    kept = ((chain, n) for chain, n in seen.items() if chain not in inside)
    return heapq.nsmallest(top, kept, key=lambda item: (-item[1], -len(item[0]), item[0]))


def heaviest_chains(
    weights: Mapping[Pair, int], top: int, max_links: int, min_links: int = 1, route: Route = ANYWHERE
) -> list[tuple[Chain, int]]:
    """Exactly the `top` simple paths with the largest sums of weights. Equals come in the order of their codes."""
    return list(islice(_heaviest_first(weights, max_links, min_links, route), top))


def heaviest_cycles(weights: Mapping[Pair, int], top: int, max_links: int) -> list[tuple[Chain, int]]:
    """As `heaviest_chains`, for closed loops. Each starts and ends at its first code in alphabetical order."""

    def from_code(first: str) -> Iterator[tuple[Chain, int]]:
        # With the links back to `first` led to a code of their own, a loop is a simple path.
        opened = {(a, "" if b == first else b): weight for (a, b), weight in weights.items() if min(a, b) >= first}
        for chain, weight in _heaviest_first(opened, max_links, 2, Route({first}, None, {""})):
            yield (*chain[:-1], first), weight

    firsts = {effect for cause, effect in weights if effect < cause}
    return list(islice(heapq.merge(*map(from_code, firsts), key=lambda item: (-item[1], item[0])), top))


class LinkIndex:
    """Which accidents state which link."""

    def __init__(self, cases: Iterable[Case]) -> None:
        self._stating: dict[Pair, list[Case]] = defaultdict(list)
        for case in cases:
            for link in case.links:
                self._stating[link].append(case)
        self.counts = Counter({link: len(stating) for link, stating in self._stating.items()})

    def containing(self, chain: Chain) -> list[Case]:
        """The accidents that state every link of the chain."""
        links = set(pairwise(chain))
        rarest = min(links, key=self.counts.__getitem__)
        return [case for case in self._stating.get(rarest, ()) if links.issubset(case.links)]


def _heaviest_first(
    weights: Mapping[Pair, int], max_links: int, min_links: int, route: Route
) -> Iterator[tuple[Chain, int]]:
    """A* search. No simple path outweighs the heaviest walk, which may repeat codes and is cheap to find."""
    effects: dict[str, list[tuple[str, int, bool]]] = {code: [] for pair in weights for code in pair}
    for (cause, effect), weight in weights.items():
        effects[cause].append((effect, weight, _among(effect, route.through)))
    max_links = min(max_links, len(effects) - 1)
    # gain[links left][whether `through` is passed][code] is the most that a walk onward can add.
    stop = dict.fromkeys(effects, -inf), {code: 0.0 if _among(code, route.targets) else -inf for code in effects}
    gain = [stop]
    for _ in range(max_links):
        before, after = (
            {
                code: max([stop[passed][code], *(w + gain[-1][passed or passes][b] for b, w, passes in onward)])
                for code, onward in effects.items()
            }
            for passed in (False, True)
        )
        gain.append((before, after))

    # A chain sorts before its extensions, so the heap also settles ties. False marks a finished chain.
    heap: list[tuple[float, Chain, bool, int, bool]] = [
        (-gain[-1][passed][code], (code,), True, 0, passed)
        for code in effects
        for passed in [_among(code, route.through)]
        if _among(code, route.sources) and gain[-1][passed][code] > -inf
    ]
    heapq.heapify(heap)
    while heap:
        _, chain, is_open, total, passed = heapq.heappop(heap)
        if not is_open:
            yield chain, total
            continue
        if len(chain) > min_links and stop[passed][chain[-1]] == 0:
            heapq.heappush(heap, (-total, chain, False, total, passed))
        for effect, weight, passes in effects[chain[-1]] if len(chain) <= max_links else ():
            bound = total + weight + gain[max_links - len(chain)][passed or passes][effect]
            if bound > -inf and effect not in chain:
                heapq.heappush(heap, (-bound, (*chain, effect), True, total + weight, passed or passes))
        if len(heap) > _MOST_OPEN:
            raise InputError(f"chains of up to {max_links} links are too many to search exactly; lower --max-links")


def _among(code: str, codes: Collection[str] | None) -> bool:
    return codes is None or code in codes

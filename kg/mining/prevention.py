"""Which few risks, if controlled, would break a stated chain of causes in the most accidents."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kg.domain.cases import Case
from kg.mining.network import Pair

# Maximum coverage is NP-hard. The search stops after this many branches, with the best that it has found.
_MOST_BRANCHES = 5000


class Step(NamedTuple):
    """A chosen risk is on a chain in `accidents`, `added` of them reached by no earlier choice."""

    code: str
    accidents: int
    added: int


class Plan(NamedTuple):
    steps: list[Step]
    # Whether the search has shown that no other choice covers more.
    optimal: bool


def best_cover(cases: Sequence[Case], candidates: Collection[str], budget: int) -> Plan:
    """Up to `budget` risks, in the order of what each adds; of equals, the first code. None adds nothing."""
    flags: dict[str, bytearray] = defaultdict(lambda: bytearray(len(cases) // 8 + 1))
    for number, case in enumerate(cases):
        for code in {code for link in case.links for code in link if code in candidates}:
            flags[code][number >> 3] |= 1 << (number & 7)
    reach = {code: int.from_bytes(bits) for code, bits in flags.items()}

    def ranked(codes: Iterable[str], covered: int) -> list[tuple[int, str]]:
        uncovered = ~covered
        gains = (((reach[code] & uncovered).bit_count(), code) for code in codes)
        return sorted((pair for pair in gains if pair[0]), key=lambda pair: (-pair[0], pair[1]))

    best: tuple[int, tuple[str, ...]] = 0, ()
    branches = 0

    def search(chosen: tuple[str, ...], covered: int, codes: list[str]) -> bool:
        """Branch and bound: its first descent is the greedy choice. Returns whether it finished."""
        nonlocal best, branches
        branches += 1
        count, left = covered.bit_count(), budget - len(chosen)
        if count > best[0]:
            best = count, chosen
        gains = ranked(codes, covered) if left else []
        reachable = covered
        for _, code in gains:
            reachable |= reach[code]
        for at, (_, code) in enumerate(gains):
            if min(count + sum(gain for gain, _ in gains[at : at + left]), reachable.bit_count()) <= best[0]:
                break
            later = [other for _, other in gains[at + 1 :]]
            if branches > _MOST_BRANCHES or not search((*chosen, code), covered | reach[code], later):
                return False
        return True

    optimal = search((), 0, list(reach))
    steps, covered = [], 0
    while gains := ranked(best[1], covered):
        added, code = gains[0]
        steps.append(Step(code, reach[code].bit_count(), added))
        covered |= reach[code]
    return Plan(steps, optimal)


def wholly_cut(cases: Iterable[Case], controlled: Collection[str]) -> int:
    """The accidents with chains in which none still runs from a first cause to a last effect."""
    stated = Counter(case.links for case in cases if case.links)
    return sum(accidents for links, accidents in stated.items() if not _still_runs(links, controlled))


def _still_runs(links: Sequence[Pair], controlled: Collection[str]) -> bool:
    free = [(a, b) for a, b in links if a not in controlled and b not in controlled]
    if len(free) in (0, len(links)):
        return bool(free)
    causes, effects = ({link[end] for link in links} for end in (0, 1))
    firsts, lasts = causes - effects, effects - causes
    # A loop may have no first cause or last effect. Then any of its risks may be one.
    firsts |= causes - _reached(firsts, links)
    lasts |= effects - _reached(lasts, [(b, a) for a, b in links])
    return not lasts.isdisjoint(_reached({b for a, b in free if a in firsts}, free))


def _reached(starts: set[str], links: Sequence[Pair]) -> set[str]:
    while more := {effect for cause, effect in links if cause in starts} - starts:
        starts = starts | more
    return starts

"""Which accidents are most like one, and what lay upstream of its risks in others."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from heapq import nsmallest
from math import fsum, log
from typing import NamedTuple

from kg.domain.cases import Case
from kg.mining.network import Pair

# What the other accident has besides counts for little: a full investigation lists more than a near miss can.
_EXTRA = 0.1
# The part of the score that agreement on type, crane, phase and links can give.
_CIRCUMSTANCES = 0.25


class Match(NamedTuple):
    case: Case
    similarity: float
    # Rarest first. A parent stands here only if none of its finer codes is shared.
    shared: list[str]


class Upstream(NamedTuple):
    code: str
    # The keys of the accidents in which it led to one of the subject's risks.
    accidents: list[str]
    # The next step on that way in most of them, and an accident that states that step.
    effect: str
    stated_in: str


def family(codes: Collection[str], parents: Mapping[str, str]) -> frozenset[str]:
    return frozenset(codes).union(parents[code] for code in codes if code in parents)


def most_similar(subject: Case, cases: Sequence[Case], parents: Mapping[str, str], top: int) -> tuple[list[Match], int]:
    """The best matches, and how many accidents share any risk. Ties go to the newer accident.

    Risks are compared by Tversky's index, each weighted by its rarity among `cases`.
    """
    families = {risks: family(risks, parents) for risks in {case.risks for case in cases}}
    spread: Counter[str] = Counter()
    for risks, count in Counter(case.risks for case in cases).items():
        spread.update(dict.fromkeys(families[risks], count))
    own, circumstances = family(subject.risks, parents), _circumstances(subject)

    @cache
    def rarity(code: str) -> float:
        return 1 + log((1 + len(cases)) / (1 + spread[code]))

    @cache
    def overlap(theirs: frozenset[str]) -> float:
        shared, mine, extra = (fsum(map(rarity, codes)) for codes in (own & theirs, own, theirs - own))
        return shared / (mine + _EXTRA * extra)

    def similarity(case: Case) -> float:
        agreement = len(circumstances & _circumstances(case)) / len(circumstances) if circumstances else 1
        return round(overlap(families[case.risks]) * (1 - _CIRCUMSTANCES * (1 - agreement)), 6)

    def match(case: Case) -> Match:
        shared = own & families[case.risks]
        finest = shared - {parents.get(code) for code in shared}
        return Match(case, similarity(case), sorted(finest, key=lambda code: (spread[code], code)))

    def order(case: Case) -> tuple[float, int, str]:
        return -similarity(case), -int((case.date or "0").replace("-", "")), case.key

    sharing = [case for case in cases if not own.isdisjoint(families[case.risks])]
    return [match(case) for case in nsmallest(top, sharing, key=order)], len(sharing)


def _circumstances(case: Case) -> set[object]:
    stated = {("type", case.type), ("crane", case.crane), *(("phase", phase) for phase in case.phases)}
    return {*(fact for fact in stated if fact[1]), *(link for link in case.links if link[1] != case.type)}


def upstream_causes(risks: Collection[str], known: Collection[str], cases: Sequence[Case]) -> list[Upstream]:
    """Causes outside `known` from which one accident's own links lead to any of `risks`; commonest first."""
    stating: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for case in cases:
        for cause, effect in _links_towards(risks, case.links):
            if cause not in known:
                stating[cause][effect].append(case.key)
    found = []
    for cause, effects in stating.items():
        effect = min(effects, key=lambda code: (-len(effects[code]), code not in risks, code))
        accidents = sorted({key for keys in effects.values() for key in keys})
        found.append(Upstream(cause, accidents, effect, min(effects[effect])))
    return sorted(found, key=lambda each: (-len(each.accidents), each.code))


def _links_towards(risks: Collection[str], links: Sequence[Pair]) -> list[Pair]:
    found = [link for link in links if link[1] in risks]
    for cause, _ in found:
        found += [link for link in links if link[1] == cause and link not in found]
    return found

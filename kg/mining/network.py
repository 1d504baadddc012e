"""The net-influence network: who causes what, counted in accidents."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeVar

from kg.domain.cases import Case

Pair = tuple[str, str]
Share = TypeVar("Share")


class Edge(NamedTuple):
    """`weight` is `forward` less `reverse`: the accidents that state this link, less those that state its opposite.

    `support` and `dis` measure association, from the accidents that have both ends, linked or not.
    """

    cause: str
    effect: str
    weight: int
    forward: int
    reverse: int
    support: float
    dis: float | None


def directional_interest(given: Share, otherwise: Share) -> Share:
    """DIS of X → Y, from P(Y | X) and P(Y | not X). It takes numbers or arrays."""
    return (given - otherwise) / (given + otherwise + 1e-9)  # type: ignore[operator, no-any-return]


def net_weights(links: Mapping[Pair, int]) -> dict[Pair, int]:
    """Each pair points the way that more accidents state. A tie leaves no edge."""
    net = {(a, b): count - links.get((b, a), 0) for (a, b), count in sorted(links.items())}
    return {pair: weight for pair, weight in net.items() if weight > 0}


@dataclass
class Tally:
    """The counts from which the network follows. An accident can be added or taken away without the others."""

    accidents: int = 0
    links: Counter[Pair] = field(default_factory=Counter)
    # Accidents with both of a sorted pair of risks or types; a pair of one code counts that code.
    together: Counter[Pair] = field(default_factory=Counter)

    @classmethod
    def of(cls, cases: Iterable[Case]) -> "Tally":
        tally = cls()
        for case in cases:
            tally.accidents += 1
            tally.links.update(case.links)
            # Types are in lower case, so they sort last.
            codes = (*case.risks, case.type) if case.type else case.risks
            tally.together.update(combinations_with_replacement(codes, 2))
        return tally

    def changed(self, removed: "Tally", added: "Tally") -> "Tally":
        return Tally(
            self.accidents + added.accidents - removed.accidents,
            self.links + added.links - removed.links,
            self.together + added.together - removed.together,
        )

    def edges(self) -> list[Edge]:
        """DIS is None where every accident has the cause, as there is nothing to compare with."""
        edges = []
        for (cause, effect), weight in net_weights(self.links).items():
            both = self.together[min(cause, effect), max(cause, effect)]
            with_cause, with_effect = self.together[cause, cause], self.together[effect, effect]
            others = self.accidents - with_cause
            dis = directional_interest(both / with_cause, (with_effect - both) / others) if others else None
            counts = weight, self.links[cause, effect], self.links[effect, cause]
            edges.append(Edge(cause, effect, *counts, round(both / self.accidents, 6), dis and round(dis, 6)))
        return edges

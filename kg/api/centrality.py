"""The rows of `centrality`: risks, or crane parts, ranked within their group."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kg.api.capability import FEW, base_of
from kg.api.results import Record
from kg.domain.cases import Case
from kg.domain.catalogue import Catalogue
from kg.domain.tables import shipped
from kg.graph.centrality import centralities
from kg.graph.database import Database
from kg.mining.centrality import DECIMALS, MEASURES, weight_matrix
from kg.mining.network import net_weights
from kg.mining.ranking import Stability, rank_range, resampled_scores, stability

# Reports list far more failings of people and management than mechanisms, which one ranking would bury.
GROUPS = {"material": "physical", "environment": "physical", "human": "human", "management": "management"}


class Unit(NamedTuple):
    """What is ranked. Its score is the sum over its `codes`."""

    about: Record
    group: str
    codes: Sequence[str]


def risk_units(catalogue: Catalogue) -> list[Unit]:
    return [
        Unit(
            {"code": code, "name": r.name_en, "name_zh": r.name_zh, "class": r.risk_class, "part": r.part or None},
            GROUPS[r.risk_class],
            [code],
        )
        for code, r in catalogue.items()
    ]


def part_units(catalogue: Catalogue) -> list[Unit]:
    return [
        Unit(
            {"code": part["code"], "name": part["name_en"], "name_zh": part["name_zh"]},
            "part",
            [code for code, risk in catalogue.items() if risk.part == part["code"]],
        )
        for part in shipped("parts")
    ]


def centrality_rows(
    database: Database, cases: Sequence[Case], units: Sequence[Unit], by: str, resamples: int, seed: int
) -> list[Record]:
    """A row for each unit that is in the network, by group and rank."""
    links = Counter(link for case in cases for link in case.links)
    weights = net_weights(links)
    codes = sorted({code for link in weights for code in link})
    units_in = [unit for unit in units if set(unit.codes) & set(codes)]
    if not units_in:
        return []
    groups, matrix = [unit.group for unit in units_in], weight_matrix(weights, codes)

    def membership(of: Sequence[str]) -> list[list[bool]]:
        return [[code in unit.codes for unit in units_in] for code in of]

    totals = {"weight_in": matrix.sum(axis=0), "weight_out": matrix.sum(axis=1)}
    scores = {name: each @ membership(codes) for name, each in (centralities(database, matrix) | totals).items()}
    ranks = rank_range(scores[by], groups)[0]
    steady: list[Mapping[str, object]] = [dict.fromkeys(Stability._fields)] * len(units_in)
    # Draws from one or two accidents are nearly all alike, and would look certain.
    if resamples and sum(bool(case.links) for case in cases) > FEW:
        # A link that ties with its opposite is no edge, but may be one in a resample.
        stated = sorted({code for link in links for code in link})
        resampled = resampled_scores(cases, stated, MEASURES[by], resamples, seed) @ np.array(membership(stated))
        steady = [each._asdict() for each in stability(resampled, groups)]
    accidents, base = _linked_accidents(cases, units_in), base_of(cases)
    rows = [
        unit.about
        | {"group": unit.group, "ranked_by": by, "rank": int(ranks[at]), **steady[at]}
        | {name: round(float(each[at]), None if name in _COUNTS else DECIMALS) for name, each in scores.items()}
        | {"accidents": accidents[at], "few": accidents[at] <= FEW, "base": base}
        for at, unit in enumerate(units_in)
    ]
    order = [*GROUPS.values(), "part"]
    return sorted(rows, key=lambda row: (order.index(row["group"]), row["rank"], row["code"]))


_COUNTS = ("degree", "weight_in", "weight_out")


def _linked_accidents(cases: Sequence[Case], units: Sequence[Unit]) -> Counter[int]:
    """For each unit by its place, the accidents that state a link to or from it."""
    place = {code: at for at, unit in enumerate(units) for code in unit.codes}
    return Counter(at for case in cases for at in {place[c] for link in case.links for c in link if c in place})

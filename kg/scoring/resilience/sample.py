"""Accidents grouped into units, with their figures cleaned and their gaps filled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kg.domain.cases import Case, Filters
from kg.domain.catalogue import Catalogue
from kg.scoring.resilience.settings import Settings

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
_GRADES = {"general": 0, "larger": 1, "major": 2, "particularly_serious": 3, None: None}
_CUED = ("human", "management")


@dataclass(frozen=True)
class Sample:
    """Pair `i` says that accident `accident[i]` counts for unit `unit[i]`. An accident may count for several."""

    units: Sequence[str]
    # A row an accident: deaths, serious injuries, loss, and the grade from 0 to 3. NaN is "not stated".
    figures: Floats
    unit: Indexes
    accident: Indexes
    # How far each unit is a matter of people and management, from 0 to 1.
    cues: Floats
    cases: Sequence[Case] = field(default=())

    @cached_property
    def counts(self) -> Indexes:
        return np.bincount(self.unit, minlength=len(self.units))

    def totals(self, by_pair: Floats | NDArray[np.bool_]) -> Floats:
        return np.bincount(self.unit, by_pair, len(self.units)).astype(float)

    def means(self, by_pair: Floats | NDArray[np.bool_]) -> Floats:
        """0 for a unit with no accident."""
        return self.totals(by_pair) / np.maximum(self.counts, 1)


def units_of(by: str, catalogue: Catalogue, filters: Filters, own_names: bool) -> Callable[[Case], Iterable[str]]:
    """What an accident counts for. Only with `own_names` is a risk outside the catalogue a unit."""
    counted = {
        code: [each for each in (code, risk.parent) if each and filters.keeps(catalogue[each])]
        for code, risk in catalogue.items()
    }
    keeps_unknown = own_names and not (filters.risk_class or filters.structural)

    def risks(case: Case) -> set[str]:
        return {unit for code in case.risks for unit in counted.get(code, (code,) if keeps_unknown else ())}

    choices: dict[str, Callable[[Case], Iterable[str]]] = {
        "risk": risks,
        "part": lambda case: case.parts,
        "crane": lambda case: filter(None, [case.crane_model or case.crane]),
        "project": lambda case: filter(None, [case.project]),
        "province": lambda case: filter(None, [case.province]),
    }
    return choices[by]


def sample_of(
    cases: Sequence[Case],
    units: Callable[[Case], Iterable[str]],
    catalogue: Catalogue,
    by_risk: bool,
    inspections: Sequence[Case] = (),
) -> Sample:
    """Only accidents that count for a unit are kept. `inspections` add units that may have had none."""
    own = [(case, names) for case in cases if (names := tuple(units(case)))]
    kept = [case for case, _ in own]
    pairs = [name for _, names in own for name in names]
    place = {name: at for at, name in enumerate(sorted({*pairs, *(n for each in inspections for n in units(each))}))}
    unit = np.array([place[name] for name in pairs], np.intp)
    accident = np.repeat(np.arange(len(own)), np.array([len(names) for _, names in own], np.intp))
    figures = [(c.deaths, 0 if c.injuries == 0 else c.serious_injuries, c.loss_cny, _GRADES[c.grade]) for c in kept]
    cued = {code for code, risk in catalogue.items() if risk.risk_class in _CUED}
    sample = Sample(list(place), np.array(figures, float).reshape(-1, 4), unit, accident, np.zeros(len(place)), kept)
    if by_risk:
        sample.cues[:] = [name in cued for name in place]
    else:
        sample.cues[:] = sample.means(np.array([not cued.isdisjoint(case.risks) for case in kept], bool)[accident])
    return sample


def cleaned(sample: Sample, settings: Settings) -> Floats:
    """A row a pair: deaths, serious injuries, the trimmed logarithm of the loss, and the severity factor."""
    values = np.nan_to_num(sample.figures)
    grades = values[:, 3].astype(int)
    values[:, 3] = np.array(settings.severity)[grades]
    loss = np.log1p(sample.figures[:, 2])
    stated = ~np.isnan(loss)
    if not stated.any():
        return values[sample.accident]
    loss = loss.clip(*np.quantile(loss[stated], [settings.trim, 1 - settings.trim]))
    for grade in range(4):
        like = stated & (grades == grade)
        known = loss[like if like.any() else stated]
        loss[~stated & (grades == grade)] = np.median(known) if settings.imputation == "median" else known.mean()
    values[:, 2] = loss
    by_pair: Floats = values[sample.accident]
    if settings.imputation == "complete":
        given = stated[sample.accident]
        own = sample.totals(by_pair[:, 2] * given) / np.maximum(sample.totals(given), 1)
        filled = ~given & (sample.totals(given) > 0)[sample.unit]
        by_pair[filled, 2] = own[sample.unit[filled]]
    return by_pair


def indicators_of(sample: Sample, by_pair: Floats) -> Floats:
    """A row a unit: the means for an accident, and the logarithm of their count."""
    return np.column_stack([*map(sample.means, by_pair.T), np.log1p(sample.counts)])

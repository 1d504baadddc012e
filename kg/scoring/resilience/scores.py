"""From a sample to scores, intervals, tiers and the two indices."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kg.domain.errors import InputError
from kg.scoring.resilience.intervals import monte_carlo, sampling_margins
from kg.scoring.resilience.sample import Floats, Indexes, Sample, cleaned, indicators_of
from kg.scoring.resilience.settings import INDICATORS, Settings
from kg.scoring.resilience.tiers import NO_TIER, thresholds_of, tiers_of
from kg.scoring.resilience.weights import entropies, entropy_weights, min_max, per_span, ranges

# Of deaths, serious injuries, loss and severity.
_RDI_WEIGHTS = np.array([0.2, 0.2, 0.1, 0.5])


class TooAlikeError(InputError):
    """Scores are relative, and these units cannot be compared."""


@dataclass(frozen=True)
class Standard:
    """All that makes a score relative. Frozen, it lets every unit improve at once."""

    least: Floats
    span: Floats
    weights: Floats
    thresholds: Floats | None = None

    def scaled(self, indicators: Floats) -> Floats:
        """Past a frozen range, worse still counts; better earns no credit that could offset a death."""
        return np.maximum(indicators - self.least, 0) * per_span(self.span)


@dataclass(frozen=True)
class Scores:
    """Each array has a row a unit."""

    sample: Sample
    settings: Settings
    standard: Standard
    indicators: Floats
    score: Floats
    low: Floats
    high: Floats
    mbi: Floats
    rdi: Floats

    @cached_property
    def enough(self) -> NDArray[np.bool_]:
        return self.sample.counts >= self.settings.min_accidents

    @cached_property
    def tier(self) -> Indexes:
        return np.where(self.enough, tiers_of(self.score, self.standard.thresholds), NO_TIER)

    @cached_property
    def graded(self) -> Indexes:
        return np.flatnonzero(self.tier != NO_TIER)

    @cached_property
    def extended(self) -> Floats:
        return _shown(self.score - self.settings.mbi_weight * self.mbi - self.settings.rdi_weight * self.rdi)

    @cached_property
    def extended_tier(self) -> Indexes:
        """Always by position among these units."""
        thresholds = thresholds_of(self.extended[self.enough], self.settings.bins)
        return np.where(self.enough, tiers_of(self.extended, thresholds), NO_TIER)


def score(sample: Sample, settings: Settings, frozen: Standard | None = None) -> Scores:
    if not len(sample.accident):
        raise TooAlikeError("there is no accident to score by; add some")
    by_pair = cleaned(sample, settings)
    indicators = indicators_of(sample, by_pair)
    standard = frozen or _standard_of(indicators, settings)
    reported = ~np.isnan(sample.figures).all(axis=0)
    if lacking := np.flatnonzero(~reported & (standard.weights[:4] > 0)).tolist() if frozen else []:
        raise InputError(f"the frozen thresholds weigh {INDICATORS[lacking[0]]}, which no accident here states; add it")
    scaled = standard.scaled(indicators)
    risk, least, most = monte_carlo(scaled * standard.weights, settings)
    less, more = risk - least, most - risk
    if settings.interval == "evidence":
        margins = sampling_margins(sample, by_pair, standard.weights * per_span(standard.span))
        less, more = np.hypot(less, margins[0]), np.hypot(more, margins[1])
    mean, low, high = _shown(1 - risk), _shown(1 - risk - more), _shown(1 - risk + less)
    if not frozen:
        thresholds = thresholds_of(mean[sample.counts >= settings.min_accidents], settings.bins)
        standard = replace(standard, thresholds=thresholds)
    mbi = min_max(min_max(sample.counts.astype(float)) * (1 + settings.gamma * sample.cues))
    burden = _RDI_WEIGHTS * reported
    rdi = (scaled[:, :4].clip(0, 1) * burden).sum(axis=1) / (burden.sum() or 1)
    return Scores(sample, settings, standard, indicators, mean, low, high, _shown(mbi), _shown(rdi))


def with_findings(scores: Scores, findings: list[tuple[str, str]], risks: Scores) -> Scores:
    """A unit takes the MBI and RDI of the worst risk that an inspection found on it, if above its own."""
    place = {name: at for at, name in enumerate(scores.sample.units)}
    risk_place = {name: at for at, name in enumerate(risks.sample.units)}
    mbi, rdi = scores.mbi.copy(), scores.rdi.copy()
    for at, risk in ((place[unit], risk_place[code]) for unit, code in findings if code in risk_place):
        mbi[at], rdi[at] = max(mbi[at], risks.mbi[risk]), max(rdi[at], risks.rdi[risk])
    return replace(scores, mbi=mbi, rdi=rdi)


def _standard_of(indicators: Floats, settings: Settings) -> Standard:
    if len(indicators) < 2:
        raise TooAlikeError("a score compares units, and there is only one; add accidents, or use frozen --thresholds")
    entropy = entropies(min_max(indicators))
    if settings.without:
        entropy[INDICATORS.index(settings.without)] = 1
    if (entropy == 1).all():
        raise TooAlikeError(
            f"a score compares units, and these {len(indicators)} are alike in every indicator; add accidents"
        )
    return Standard(*ranges(indicators), entropy_weights(entropy))


def _shown(values: Floats) -> Floats:
    """Tiers go by the score as it is shown, so that equal scores never get different ones."""
    return values.clip(0, 1).round(4)

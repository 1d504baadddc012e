"""Fitting the worker network, and measuring it against simpler ways on answers that it has not seen."""

from collections.abc import Mapping

import numpy as np

from kg.domain.errors import InputError
from kg.scoring.ahp import Floats
from kg.scoring.worker_network import Network, fit_network, revised_weights
from kg.scoring.worker_warning import Record, Survey, grades

FOLDS = 5
FEWEST = 50


def trained(survey: Survey, second: Survey | None, seed: int) -> tuple[Network, Record]:
    """The network fitted on every usable row, and its cross-validation. `useful` is whether it beat the mean."""
    values, states = _usable(survey)
    if len(states) < FEWEST:
        raise InputError(
            f"{len(states)} rows answer both the factor and the state questions, and training needs {FEWEST}; "
            "until then, `kg workers score` scores by the experts' weights"
        )
    if np.ptp(states) == 0:
        raise InputError("every worker has the same state, so there is nothing to learn")
    predicted: dict[str, Floats] = {}
    for fold in np.array_split(np.random.default_rng(seed).permutation(len(states)), FOLDS):
        rest = np.setdiff1d(np.arange(len(states)), fold)
        for name, scores in _predictions(survey, values[rest], states[rest], values[fold], seed).items():
            predicted.setdefault(name, np.empty(len(states)))[fold] = scores
    network = fit_network(values, states, survey.weights, seed)
    columns = zip(survey.weights, revised_weights(network.hidden[:-1]), network.effects(values), strict=True)
    report: Record = {
        "rows": len(survey.states),
        "used": len(states),
        "layers": [len(survey.weights), network.hidden.shape[1], 1],
        "useful": _beats(predicted["network"], predicted["mean"], states),
        "cross_validation": _measured(predicted, states),
        "second_survey": None,
        "weights": [
            factor.names() | dict(zip(("experts", "revised", "effect"), np.round(row, 4).tolist(), strict=True))
            for factor, row in zip(survey.factors, columns, strict=True)
        ],
    }
    if second:
        later_values, later_states = _usable(second)
        if not len(later_states):
            raise InputError("no row of the second survey answers both the factor and the state questions")
        report["second_survey"] = _measured(_predictions(survey, values, states, later_values, seed), later_states)
    return network, report


def _usable(survey: Survey) -> tuple[Floats, Floats]:
    """Sorted, so that the order of a table's rows changes nothing."""
    kept = survey.scorable & ~np.isnan(survey.states)
    values, states = survey.filled(survey.values[kept]), survey.states[kept]
    order = np.lexsort(np.column_stack([values, states]).round(9).T)
    return values[order], states[order]


def _predictions(survey: Survey, values: Floats, states: Floats, unseen: Floats, seed: int) -> dict[str, Floats]:
    centre = values.mean(axis=0)
    slopes = np.linalg.lstsq(values - centre, states - states.mean())[0]
    commonest = np.bincount(grades(states)).argmax()
    return {
        "network": fit_network(values, states, survey.weights, seed).predict(unseen),
        "linear": np.clip((unseen - centre) @ slopes + states.mean(), 0, 1),
        "weights": survey.by_weights(unseen),
        "mean": np.full(len(unseen), states.mean()),
        "commonest grade": np.full(len(unseen), states[grades(states) == commonest].mean()),
    }


def _beats(scores: Floats, others: Floats, states: Floats) -> bool:
    """Whether the squared error is lower by more than chance explains (one-sided, 5%)."""
    gains = (others - states) ** 2 - (scores - states) ** 2
    return bool(gains.mean() > 1.645 * gains.std(ddof=1) / np.sqrt(len(gains)))


def _measured(predicted: Mapping[str, Floats], states: Floats) -> list[Record]:
    """`found` is how many of those `at_risk` (grade 3 or 4) were given grade 3 or 4."""
    actual = grades(states)
    return [
        {
            "model": name,
            "workers": len(states),
            "right": int(np.sum(grades(scores) == actual)),
            "accuracy": round(float(np.mean(grades(scores) == actual)), 4),
            "rmse": round(float(np.sqrt(np.mean((scores - states) ** 2))), 4),
            "at_risk": int(np.sum(actual > 2)),
            "found": int(np.sum((actual > 2) & (grades(scores) > 2))),
        }
        for name, scores in predicted.items()
    ]

"""Classifiers that learn a tier from the five indicators that define it. They grade; they do not forecast."""

from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, f1_score
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from kg.domain.errors import InputError
from kg.scoring.resilience.records import Record, unit_rows
from kg.scoring.resilience.sample import Floats, Indexes
from kg.scoring.resilience.scores import Scores
from kg.scoring.resilience.settings import INDICATORS, TIERS

_FOLDS = 5
# More add time and little else.
_MOST_UNITS = 2000


def classifier_rows(scores: Scores) -> list[Record]:
    """Means over repeated stratified cross-validation. `confusion` has a row a true tier, summed over the repeats."""
    inputs, tiers = _examples(scores)
    present, rows = np.unique(tiers), []
    baseline = {"commonest": DummyClassifier()}
    for name, model in (_models(scores) | baseline).items():
        said = np.array([cross_val_predict(model, inputs, tiers, cv=folds) for folds in _repeats(scores, tiers)])
        accuracy = (said == tiers).mean(axis=1)
        f1 = np.mean([f1_score(tiers, each, labels=present, average=None, zero_division=0) for each in said], axis=0)
        rows.append(
            {
                "model": name,
                "units": len(tiers),
                "accuracy": round(float(accuracy.mean()), 4),
                "accuracy_range": [round(float(each), 4) for each in (accuracy.min(), accuracy.max())],
                "macro_f1": round(float(f1.mean()), 4),
                "f1": {TIERS[tier]: round(float(each), 4) for tier, each in zip(present, f1, strict=True)},
                "confusion": confusion_matrix(np.tile(tiers, len(said)), said.ravel(), labels=range(5)).tolist(),
            }
        )
    return rows


def importance_rows(scores: Scores) -> list[Record]:
    """Each ensemble's impurity importance, averaged over the folds; the consensus is the mean of the two."""
    inputs, tiers = _examples(scores)
    trains = [train for folds in _repeats(scores, tiers) for train, _ in folds]
    forest, boosting = (
        np.mean([_models(scores)[name].fit(inputs[at], tiers[at]).feature_importances_ for at in trains], axis=0)
        for name in ("RF", "GB")
    )
    columns = {"rf": forest, "gb": boosting, "consensus": (forest + boosting) / 2, "weight": scores.standard.weights}
    return [
        {"indicator": INDICATORS[at]} | {name: round(float(column[at]), 4) for name, column in columns.items()}
        for at in np.argsort(-columns["consensus"], kind="stable")
    ]


def classified_rows(known: Scores, new: Scores) -> list[Record]:
    """The units of `new`, each with the tier that each classifier gives it, if it has accidents enough."""
    inputs, tiers = _examples(known)
    said = {name.lower(): model.fit(inputs, tiers).predict(new.indicators) for name, model in _models(known).items()}
    place = {name: at for at, name in enumerate(new.sample.units)}
    return [
        row | {name: row["tier"] and TIERS[tier[place[row["unit"]]]] for name, tier in said.items()}
        for row in unit_rows(new)
    ]


def _models(scores: Scores) -> dict[str, Any]:
    return {
        "LR": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
        "RF": RandomForestClassifier(random_state=scores.settings.seed),
        "GB": GradientBoostingClassifier(random_state=scores.settings.seed),
    }


def _examples(scores: Scores) -> tuple[Floats, Indexes]:
    chosen = np.sort(np.random.default_rng(scores.settings.seed).permutation(scores.graded)[:_MOST_UNITS])
    sizes = np.unique(scores.tier[chosen], return_counts=True)[1]
    if len(sizes) < 2 or sizes.min() < 2:
        raise InputError(
            f"classifiers need two units in each tier, and the tiers hold {', '.join(map(str, sizes))}; "
            "add accidents, or lower --min-accidents"
        )
    return scores.indicators[chosen], scores.tier[chosen]


def _repeats(scores: Scores, tiers: Indexes) -> list[list[tuple[Indexes, Indexes]]]:
    count = min(_FOLDS, int(np.unique(tiers, return_counts=True)[1].min()))
    splitter = RepeatedStratifiedKFold(
        n_splits=count, n_repeats=scores.settings.repeats, random_state=scores.settings.seed
    )
    folds = list(splitter.split(tiers, tiers))
    return [folds[start : start + count] for start in range(0, len(folds), count)]

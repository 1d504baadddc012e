"""One run of the resilience method: read, score, analyse, and store or freeze."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from datetime import date as Date
from pathlib import Path
from typing import Any

import numpy as np

from kg.api.capability import FEW
from kg.api.derived import action_of, settings_text
from kg.api.resilience import VIEWS
from kg.api.resilience_study import Study, province_in_english
from kg.api.results import Record
from kg.api.workspace import Workspace
from kg.domain.cases import Filters
from kg.domain.errors import InputError
from kg.domain.records import key_of
from kg.read.frozen_scale import read_frozen_scale
from kg.scoring.resilience import records, sensitivity, summaries
from kg.scoring.resilience.scores import Scores, Standard
from kg.scoring.resilience.settings import UNITS, Settings

_ROWS: dict[str, Callable[[Scores], list[Record]]] = {
    "scores": records.unit_rows,
    "weights": summaries.weight_rows,
    "correlations": summaries.correlation_rows,
    "profiles": summaries.profile_rows,
    "typical": summaries.typical_rows,
    "provinces": summaries.province_rows,
    "rectify": summaries.rectify_rows,
    "no-accident": summaries.no_accident_rows,
    "sensitivity": sensitivity.sensitivity_rows,
    "grid": sensitivity.grid_rows,
    "coverage": sensitivity.coverage_rows,
}
_OF_TIERS = ("profiles", "typical", "provinces", "classifiers", "importance")


def resilience_answer(
    workspace: Workspace,
    table: str | Path | None,
    *,
    by: str | None = None,
    show: str = "scores",
    settings: Mapping[str, object] | None = None,
    freeze: str | Path | None = None,
    thresholds: str | Path | None = None,
    classify: str | Path | None = None,
    date: str | Date | None = None,
    store: bool = True,
    **filter_options: Any,
) -> Record:
    for what, value, choices in (("unit", by or "risk", UNITS), ("analysis", show, VIEWS)):
        if value not in choices:
            raise InputError(f"{value!r} is no {what}; write one of {', '.join(choices)}")
    if classify and show != "scores":
        raise InputError(f"classifying and showing {show} are two questions; ask one at a time")
    if thresholds and show in ("sensitivity", "coverage"):
        raise InputError(f"{show} sets the scale and thresholds anew for each trial; leave out the frozen ones")
    if date and not table:
        raise InputError("a date is for a table's scores; to choose among the graph's accidents, use since or until")
    if freeze and Path(freeze).expanduser().exists():
        raise InputError(f"{freeze} exists; name a new file")
    method, filters, day, frozen = _settings(settings or {}), Filters.parse(**filter_options), _day(date), None
    if thresholds:
        frozen, by, method = _frozen(Path(thresholds).expanduser(), by, method)
    if table:
        study = Study.of_table(workspace.catalogue, Path(table).expanduser(), by, filters)
    else:
        study = Study.of_graph(workspace, by or "risk", filters)
    answer = _summary(study) | {"stored": None}
    if show == "conflicts" or not (study.sample.units or freeze):
        return answer | {"rows": _described(study.conflicts if show == "conflicts" else [], study)}
    scores = study.scores(method, frozen)
    if not len(scores.graded) and (show in _OF_TIERS or freeze or classify):
        raise InputError(
            f"no unit has a tier: that takes five with {method.min_accidents} accidents or more and unlike scores, "
            f"and {scores.enough.sum()} have that many; add accidents, or lower --min-accidents"
        )
    if classify:
        from kg.scoring.resilience.classifiers import classified_rows

        study = Study.of_table(workspace.catalogue, Path(classify).expanduser(), study.by, Filters())
        known, scores = scores, study.scores(method, scores.standard)
        rows, answer = classified_rows(known, scores), answer | _summary(study)
    else:
        rows = _analysis(show, scores)
    if freeze:
        _freeze(Path(freeze).expanduser(), scores, study.by)
    if store and show == "scores" and not classify and study.table:
        _store(workspace, study, study.table, rows, scores, day)
        answer["stored"] = day.isoformat()
    bounds = scores.standard.thresholds
    return answer | {
        "rows": _described(rows, study),
        "graded": len(scores.graded),
        "weights": records.by_indicator(scores.standard.weights),
        "thresholds": None if bounds is None else bounds.tolist(),
        "frozen": bool(frozen or classify),
        "settings": json.loads(settings_text(method)),
    }


def _analysis(show: str, scores: Scores) -> list[Record]:
    if show in _ROWS:
        return _ROWS[show](scores)
    from kg.scoring.resilience.classifiers import classifier_rows, importance_rows

    return classifier_rows(scores) if show == "classifiers" else importance_rows(scores)


def _summary(study: Study) -> Record:
    sample = study.sample
    return {
        "by": study.by,
        "base": study.base,
        "counted": len(sample.cases),
        "units": len(sample.units),
        "uncatalogued": [unit for unit in sample.units if study.by == "risk" and unit not in study.catalogue],
        "imputed": records.imputed_counts(sample),
        "conflicts": len(study.conflicts),
        **dict.fromkeys(("graded", "weights", "thresholds", "frozen", "settings")),
    }


def _described(rows: list[Record], study: Study) -> list[Record]:
    def described(row: Record) -> Record:
        if "province" in row:
            return row | {"name": province_in_english(row["province"]), "name_zh": row["province"]}
        if "unit" not in row:
            return row
        named = {"unit": row["unit"]} | study.names(row["unit"]) | row | action_of(row["advice"])
        risk = study.catalogue.get(row["unit"]) if study.by == "risk" else None
        control = {"control": risk and risk.control_en, "control_zh": risk and risk.control_zh}
        return named | (control if "rectify" in row else {}) | {"few": row["accidents"] <= FEW}

    return [described(row) | {"base": study.base} for row in rows]


def _settings(given: Mapping[str, Any]) -> Settings:
    names = [field.name for field in fields(Settings)]
    if unknown := given.keys() - set(names):
        raise InputError(f"{min(unknown)!r} is no setting; write one of {', '.join(names)}")
    return Settings(**given)


def _day(given: str | Date | None) -> Date:
    try:
        return Date.fromisoformat(str(given).split()[0]) if given else Date.today()
    except (ValueError, IndexError):
        raise InputError(f"{given!r} is no date; write it as 2024-01-31") from None


def _frozen(path: Path, by: str | None, method: Settings) -> tuple[Standard, str, Settings]:
    frozen = read_frozen_scale(path)
    if frozen["by"] not in UNITS or by not in (None, frozen["by"]):
        raise InputError(f"{path}: it was frozen by {frozen['by']}; score by that, or freeze another")
    standard = Standard(**{field.name: np.array(frozen[field.name], float) for field in fields(Standard)})
    return standard, frozen["by"], replace(method, severity=frozen["severity"])


def _freeze(path: Path, scores: Scores, by: str) -> None:
    frozen = {"by": by, "severity": scores.settings.severity} | _listed(scores.standard)
    try:
        with path.open("x", encoding="utf-8") as file:
            json.dump(frozen, file, indent=2)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


def _listed(standard: Standard) -> Record:
    return {name: None if values is None else values.tolist() for name, values in vars(standard).items()}


def _store(workspace: Workspace, study: Study, table: Path, rows: list[Record], scores: Scores, day: Date) -> None:
    from kg.graph.resilience import store_dated

    filters = {name: value for name, value in vars(study.filters).items() if value}
    run = key_of(f"{table.resolve()} {study.by} {filters}")
    settings = settings_text(scores.settings, filters=filters, base=study.base, **_listed(scores.standard))
    workspace.prepared_database().writing(
        lambda tx: store_dated(tx, run, rows, day, by=study.by, source=table.name, settings=settings)
    )

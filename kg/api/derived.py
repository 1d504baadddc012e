"""The stored scores that follow the accidents."""

import json
from typing import TYPE_CHECKING

from kg.api.results import Record
from kg.api.workspace import Workspace
from kg.domain.words import say
from kg.scoring.resilience.settings import METHOD, Settings

if TYPE_CHECKING:
    from kg.domain.cases import Case
    from kg.domain.catalogue import Catalogue
    from kg.graph.database import Transaction


def settings_text(settings: Settings, **more: object) -> str:
    return json.dumps({"method": METHOD, **vars(settings), **more}, default=str, ensure_ascii=False)


def refresh_derived(workspace: Workspace) -> None:
    """Bring the stored resilience of risks and crane parts up to date. Called after accidents change."""
    from kg.domain.cases import Filters
    from kg.graph.cases import load_cases
    from kg.graph.causes import revision
    from kg.graph.resilience import RATED, derived_are_current, replace_derived
    from kg.graph.setup import lock

    catalogue, settings = workspace.catalogue, settings_text(Settings())

    def due(transaction: "Transaction") -> bool:
        # Scores made with a catalogue that the graph does not hold would not be its revision's.
        ours = revision(transaction).startswith(catalogue.fingerprint)
        return ours and not derived_are_current(transaction, settings)

    def refresh(transaction: "Transaction") -> None:
        lock(transaction)
        if due(transaction):
            cases = load_cases(transaction, catalogue, Filters())
            replace_derived(transaction, {by: _rows(cases, by, catalogue) for by in RATED}, settings)

    if workspace.database.reading(due):
        workspace.database.writing(refresh)


def risk_resilience(workspace: Workspace, code: str) -> Record | None:
    """A risk's stored `tier`, `score`, `low`, `high` and `action`; None if it has no score, or a stale one."""
    from kg.graph.resilience import current_risk_score

    settings, catalogue = settings_text(Settings()), workspace.catalogue.fingerprint
    row = workspace.database.reading(lambda tx: current_risk_score(tx, code, settings, catalogue))
    return row and row | action_of(row["advice"])


def action_of(advice: str) -> Record:
    return {"action": say(f"res.action.{advice}", "en"), "action_zh": say(f"res.action.{advice}", "zh")}


def _rows(cases: "list[Case]", by: str, catalogue: "Catalogue") -> list[Record]:
    from kg.domain.cases import Filters
    from kg.scoring.resilience.records import unit_rows
    from kg.scoring.resilience.sample import sample_of, units_of
    from kg.scoring.resilience.scores import TooAlikeError, score

    sample = sample_of(cases, units_of(by, catalogue, Filters(), own_names=False), catalogue, by == "risk")
    try:
        return unit_rows(score(sample, Settings()))
    except TooAlikeError:
        return [{"unit": unit, "accidents": int(n)} for unit, n in zip(sample.units, sample.counts, strict=True)]

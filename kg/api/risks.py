"""The risk lookup, and the catalogue as rows."""

from kg.api.capability import FEW
from kg.api.derived import risk_resilience
from kg.api.results import Record
from kg.api.workspace import Workspace
from kg.domain.catalogue import Risk
from kg.domain.language import language_of
from kg.domain.reviews import DOUBTFUL
from kg.graph.assessments import weak_on
from kg.graph.reports import totals
from kg.graph.risk_lookup import look_up


def risk_match(workspace: Workspace, text: str) -> Record:
    match = workspace.phrases.match(text)
    candidates = [_named(workspace.catalogue[code]) for code in match.candidates]
    return {"query": text, "code": match.code, "matched_by": match.matched_by, "candidates": candidates}


def risk_answer(workspace: Workspace, text: str, quotes: int, language: str | None) -> Record:
    match = risk_match(workspace, text)
    if (code := match["code"]) is None:
        return unmatched(match)
    codes = workspace.catalogue.with_finer(code)
    found = workspace.database.reading(lambda tx: look_up(tx, codes, language or language_of(text), quotes, DOUBTFUL))
    return {
        **match,
        **catalogue_row(workspace.catalogue[code]),
        "includes": codes[1:],
        "base": totals(workspace.database),
        "few": 0 < found["accidents"] <= FEW,
        **found,
        "resilience": risk_resilience(workspace, code),
        **weak_spots(workspace, code),
    }


def unmatched(match: Record) -> Record:
    return match | {"accidents": None, "causes": [], "consequences": [], "evidence": []}


def weak_spots(workspace: Workspace, code: str) -> Record:
    return workspace.database.reading(lambda tx: weak_on(tx, workspace.catalogue.with_finer(code)))


def catalogue_row(risk: Risk) -> Record:
    return _named(risk) | {
        "class": risk.risk_class,
        "parent": risk.parent or None,
        "part": risk.part or None,
        "synonyms": list(risk.wordings[2:]),
        "control": risk.control_en or None,
        "control_zh": risk.control_zh or None,
        "check": risk.check_en or None,
        "check_zh": risk.check_zh or None,
        "check_source": risk.check_source if risk.check_en or risk.check_zh else None,
    }


def _named(risk: Risk) -> Record:
    return {"code": risk.code, "name": risk.name_en, "name_zh": risk.name_zh}

"""One search over risks, crane parts, projects and the reports' own words."""

from kg.api.results import Record
from kg.api.risks import risk_match
from kg.api.workspace import Workspace
from kg.domain.catalogue import Risk, wording_key
from kg.domain.language import simplified
from kg.domain.tables import shipped
from kg.domain.typed_words import TypedWords
from kg.graph.assessments import shared_projects
from kg.graph.browsing import reports_holding

_AROUND = 90


def search_answer(workspace: Workspace, text: str, language: str, limit: int) -> Record:
    key, words = wording_key(simplified(text)), TypedWords(text)
    if not key or not words.pieces:
        return {"query": text, "risks": [], "parts": [], "projects": [], "passages": [], "reports": 0}
    holding = reports_holding(workspace.database, words, language, limit)
    return {
        "query": text,
        "risks": _risks(workspace, simplified(text), key)[:limit],
        "parts": [
            {"code": part["code"], "name": part["name_en"], "name_zh": part["name_zh"]}
            for part in shipped("parts")
            if any(key in name or name in key for name in map(wording_key, (part["name_en"], part["name_zh"])))
        ],
        "projects": [name for name in workspace.database.reading(shared_projects) if key in wording_key(name)][:limit],
        "passages": [_passage(report, words) for report in holding["reports"]],
        "reports": holding["total"],
    }


def _risks(workspace: Workspace, text: str, key: str) -> list[Record]:
    """The best match; then those whose code, name or synonym holds the text; then the model's other readings."""
    match, catalogue = risk_match(workspace, text), workspace.catalogue
    found = {match["code"]: (match["matched_by"], None)} if match["code"] else {}
    partial = sorted((place, code) for code, risk in catalogue.items() if (place := _place_in(risk, key)))
    for (*_, wording), code in partial:
        found.setdefault(code, ("fragment", wording))
    for candidate in match["candidates"]:
        found.setdefault(candidate["code"], ("candidate", None))
    return [
        {"code": code, "name": risk.name_en, "name_zh": risk.name_zh, "class": risk.risk_class}
        | {"matched_by": how, "wording": wording}
        for code, (how, wording) in found.items()
        for risk in [catalogue[code]]
    ]


def _place_in(risk: Risk, key: str) -> tuple[bool, int, str] | None:
    """The risk's best wording with the key in it. Names sort before synonyms, and early places before late."""
    places = [
        (number > 2, at, wording)
        for number, wording in enumerate((risk.code, *risk.wordings))
        if (at := wording_key(wording).find(key)) >= 0
    ]
    return min(places, default=None)


def _passage(report: Record, words: TypedWords) -> Record:
    text = report.pop("text")
    start, end = words.span_in(text) or (0, 0)
    first = max(0, start - _AROUND)
    return report | {"quote": text[first : end + _AROUND], "text": text[start:end], "at": start - first}

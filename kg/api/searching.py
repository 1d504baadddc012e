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

_AROUND = 150


def search_answer(workspace: Workspace, text: str, language: str, limit: int) -> Record:
    key, words = wording_key(simplified(text)), TypedWords(text)
    if not key or not words.pieces:
        return {"query": text, "risks": [], "parts": [], "projects": [], "passages": [], "reports": 0}
    holding = reports_holding(workspace.database, words, language, limit)
    return {
        "query": text,
        "risks": _risks(workspace, words)[:limit],
        "parts": [
            {"code": part["code"], "name": part["name_en"], "name_zh": part["name_zh"]}
            for part in shipped("parts")
            if any(words.span_in(name) or wording_key(name) in key for name in (part["name_en"], part["name_zh"]))
        ],
        "projects": [name for name in workspace.database.reading(shared_projects) if words.span_in(name)][:limit],
        "passages": [_passage(report, words) for report in holding["reports"]],
        "reports": holding["total"],
    }


def _risks(workspace: Workspace, words: TypedWords) -> list[Record]:
    """The best match; then those whose code, name or synonym holds the text; then the model's other readings."""
    match, catalogue = risk_match(workspace, simplified(words.text)), workspace.catalogue
    found: dict[str, tuple[str, str | None]] = {match["code"]: (match["matched_by"], None)} if match["code"] else {}
    partial = sorted((place, code) for code, risk in catalogue.items() if (place := _place_in(risk, words)))
    for (*_, wording), code in partial:
        found.setdefault(code, ("fragment", wording))
    # Where a wording holds the text, the matcher's other candidates add only such finds as "improper" for "rope".
    for candidate in match["candidates"] if match["code"] or not partial else ():
        found.setdefault(candidate["code"], ("candidate", None))
    return [
        {"code": code, "name": risk.name_en, "name_zh": risk.name_zh, "class": risk.risk_class}
        | {"matched_by": how, "wording": wording}
        for code, (how, wording) in found.items()
        for risk in [catalogue[code]]
    ]


def _place_in(risk: Risk, words: TypedWords) -> tuple[bool, int, str] | None:
    """The risk's best wording with the words in it. Names sort before synonyms, and early places before late."""
    places = [
        (number > 2, span[0], wording)
        for number, wording in enumerate((risk.code, *risk.wordings))
        if (span := words.span_in(wording))
    ]
    return min(places, default=None)


def _passage(report: Record, words: TypedWords) -> Record:
    text = report.pop("text")
    start, end = words.span_in(text) or (0, 0)
    first = max(0, start - _AROUND)
    return report | {"quote": text[first : end + _AROUND], "text": text[start:end], "at": start - first}

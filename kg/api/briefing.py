"""What a crew should hear before a phase of tower-crane work."""

from collections.abc import Sequence
from datetime import date
from pathlib import PurePath
from typing import TYPE_CHECKING

from kg.api.capability import FEW, base_of
from kg.api.results import Record, report_record
from kg.domain.cases import Case, Filters
from kg.domain.catalogue import Catalogue
from kg.domain.errors import InputError
from kg.domain.records import PHASES, Report
from kg.domain.reviews import DOUBTFUL
from kg.domain.sameness import fullest_first
from kg.extract.windows import sentence_spans
from kg.graph.reports import totals
from kg.graph.texts import reports_by_accident

if TYPE_CHECKING:
    from kg import KnowledgeGraph

RISKS, QUOTES = 6, 2
# With fewer accidents than this, one more could reorder the list.
THIN = 10
_STORY_SENTENCES = 6


def briefing_answer(graph: "KnowledgeGraph", phase: str, lang: str) -> Record:
    filters, workspace = Filters.parse(phase=phase, tower_crane=True), graph._workspace
    if not filters.phase:
        raise InputError(f"the phase is empty; write one of {', '.join(PHASES)}")
    cases, actionable = graph._cases(filters), graph._actionable()
    ranked = graph.query("checklist", {"phase": filters.phase, "top": len(workspace.catalogue)})
    checkable = [row for row in ranked if row["code"] in actionable]
    risks = [
        graph._control(row["code"])
        | {"accidents": row["accidents"], "as_direct_cause": row["as_direct_cause"], "few": row["accidents"] <= FEW}
        for row in checkable[:RISKS]
    ]
    told = None
    if cases:
        codes = [risk["code"] for risk in risks]
        case = _most_telling(cases, codes, lang)
        reports = workspace.database.reading(lambda transaction: reports_by_accident(transaction, filters))[case.key]
        told = _case_record(case, reports, codes, workspace.catalogue, lang)
    return {
        "phase": filters.phase,
        "date": date.today().isoformat(),
        "base": base_of(cases),
        "graph": totals(workspace.database),
        "few": 0 < len(cases) <= FEW,
        "thin": 0 < len(cases) < THIN,
        "risks": risks,
        "other_risks": [row["code"] for row in ranked if row not in checkable[:RISKS]],
        "case": told,
    }


def _most_telling(cases: Sequence[Case], codes: Sequence[str], lang: str) -> Case:
    """One that shows a listed risk and that the crew can read; then the most such risks, deaths, and the latest."""

    def merit(case: Case) -> tuple[bool, bool, int, int, str]:
        shown = len(set(codes).intersection(case.risks))
        return shown > 0, case.language == lang, shown, case.deaths or 0, case.date or ""

    return max(cases, key=merit)


def _case_record(case: Case, reports: list[Report], codes: Sequence[str], catalogue: Catalogue, lang: str) -> Record:
    """The story and the quotes come from one report, so that one name leads to them all."""

    def merit(report: Report) -> tuple[bool, bool]:
        return any(each.counts and each.code in codes for each in report.mentions), report.language == lang

    report = max(fullest_first(reports), key=merit)
    findings = sorted(
        (each for each in report_record(report, catalogue)["factors"] if each["code"] in codes),
        key=lambda each: (
            each["confidence"] < DOUBTFUL and not each["review"],
            each["role"] != "direct",
            each["section"] != "causes",
            codes.index(each["code"]),
            -each["confidence"],
        ),
    )
    starts = {(each.start, each.end): each.quote_start for each in report.mentions}
    quotes: list[Record] = []
    for finding in findings:
        if not any(finding[field] == quote[field] for quote in quotes for field in ("code", "quote")):
            fields = ("code", "name", "name_zh", "text", "quote", "status", "page")
            at = finding["start"] - starts[finding["start"], finding["end"]]
            quotes.append({field: finding[field] for field in fields} | {"at": at})
    return {
        **{field: getattr(case, field) for field in ("date", "type", "deaths", "injuries")},
        "report": report.id,
        "source": PurePath(report.source).name,
        "title": report.title,
        "language": report.language,
        "story": _story(report),
        "quotes": quotes[:QUOTES],
    }


def _story(report: Report) -> list[str]:
    """The first sentences that say what happened. A line with no full stop is a heading."""
    for name in ("summary", "narrative", "course"):
        sentences = [
            sentence
            for section in report.sections
            if section.name == name
            for start, end, _ in sentence_spans(report.text, section.start, section.end)
            if (sentence := report.text[start:end].strip()).rstrip('"”’)）').endswith(tuple(".。;；!！"))
        ]
        if sentences:
            return sentences[:_STORY_SENTENCES]
    return []

"""The part of a report that says why its accident happened."""

from collections.abc import Iterable

from kg.domain.records import Report
from kg.domain.sameness import fullest_first


def cause_spans(report: Report) -> list[tuple[int, int]]:
    """Its cause sections, or else its narrative."""
    causes, narrative = (
        [(section.start, section.end) for section in report.sections if section.name == name]
        for name in ("causes", "narrative")
    )
    return causes or narrative


def telling_report(reports: Iterable[Report]) -> Report | None:
    """Of one accident's reports, the fullest that gives causes."""
    return next((report for report in fullest_first(reports) if cause_spans(report)), None)

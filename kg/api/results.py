"""What the interface returns."""

from dataclasses import asdict, dataclass
from typing import Any

from kg.domain.catalogue import Catalogue
from kg.domain.records import Failure, Mention, Report
from kg.domain.reviews import finding_id

# Plain data, as `--format json` prints it.
Record = dict[str, Any]


@dataclass(frozen=True)
class Ingested:
    """Counts of reports. A `duplicate` is a new report of an accident that another already describes."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    duplicate: int = 0
    # Files that are no accident report.
    skipped: int = 0
    failed: tuple[Failure, ...] = ()
    # What the graph now holds; None if there was no file to read.
    reports: int | None = None
    accidents: int | None = None
    tower_crane_accidents: int | None = None


def report_record(report: Report, catalogue: Catalogue) -> Record:
    def finding(mention: Mention) -> Record:
        risk = catalogue.get(mention.code or "")
        return {
            "code": mention.code,
            "parent": risk and (risk.parent or None),
            "name": risk and risk.name_en,
            "name_zh": risk and risk.name_zh,
            "section": mention.section,
            "text": report.text[mention.start : mention.end],
            "start": mention.start,
            "end": mention.end,
            "quote": report.text[mention.quote_start : mention.quote_end],
            **{name: getattr(mention, name) for name in ("page", "status", "role", "confidence", "part", "party")},
            "clauses": list(mention.clauses),
            "hedge": mention.hedge,
            "review": mention.review,
            "finding": finding_id(report, mention),
        }

    facts, mentions = report.facts, report.mentions
    links = [
        {
            "cause": cause.code,
            "effect": effect.code,
            "kind": link.kind,
            "section": cause.section,
            "confidence": link.confidence,
            "quote": report.text[min(cause.quote_start, effect.quote_start) : max(cause.quote_end, effect.quote_end)],
        }
        for link in report.links
        for cause, effect in [(mentions[link.cause], mentions[link.effect])]
        if cause.counts and effect.counts and cause.code != effect.code
    ]
    return {
        **{name: getattr(report, name) for name in ("id", "key", "source", "row", "title", "language")},
        **asdict(facts),
        "date": facts.date and facts.date.isoformat(),
        "phases": list(facts.phases),
        "crane": report.crane and asdict(report.crane),
        "project": report.project and report.project.name,
        "organizations": [{"name": each.name, "role": each.role} for each in report.organizations],
        "workers": [asdict(worker) for worker in report.workers],
        "factors": [finding(mention) for mention in mentions if mention.counts],
        "links": links,
        "ruled_out": [finding(m) for m in mentions if m.code and m.status == "ruled_out"],
        "recommended": [finding(m) for m in mentions if m.code and m.status == "recommended"],
        "uncatalogued": [finding(m) for m in mentions if not m.code and m.review != "rejected"],
        "sections": [{"section": each.name, "start": each.start, "end": each.end} for each in report.sections],
        "text": report.text,
    }

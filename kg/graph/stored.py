"""The records kept on Report and Review nodes, from which an accident can be built again without its files."""

import json
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from kg.domain.records import Crane, Facts, Link, Mention, Organization, Project, Report, Section, Worker
from kg.domain.reviews import Review
from kg.domain.sameness import site_of
from kg.graph.database import Row
from kg.graph.schema import BANDS


@dataclass(frozen=True)
class Origin:
    """What a report was made from. When any of it changes, the report is extracted again."""

    # Digests of the file's path, of the document, and of the model, catalogue and code.
    file: str
    fingerprint: str
    extractor: str
    text_column: str | None = None
    id_column: str | None = None


@dataclass(frozen=True)
class StoredReport:
    report: Report
    origin: Origin
    bands: tuple[int, ...]

    def properties(self) -> Row:
        report = self.report
        shown = {name: getattr(report, name) for name in ("key", "id", "source", "row", "title", "language", "text")}
        record = {name: value for name, value in asdict(report).items() if name not in shown}
        return {
            **shown,
            **asdict(self.origin),
            **dict(zip(BANDS, self.bands, strict=True)),
            "report_id": report.id,
            "day": report.facts.date and report.facts.date.isoformat(),
            "site": site_of(report),
            "record": _json(record),
        }

    @classmethod
    def from_properties(cls, node: Row) -> "StoredReport":
        record = json.loads(node["record"])
        facts = _tuples(record["facts"])
        facts["date"] = facts["date"] and date.fromisoformat(facts["date"])
        report = Report(
            **{name: node[name] for name in ("key", "id", "source", "title", "language", "text")},
            row=node.get("row"),
            sections=tuple(Section(**each) for each in record["sections"]),
            facts=Facts(**facts),
            mentions=tuple(Mention(**_tuples(each)) for each in record["mentions"]),
            links=tuple(Link(**each) for each in record["links"]),
            organizations=tuple(Organization(**each) for each in record["organizations"]),
            workers=tuple(Worker(**each) for each in record["workers"]),
            project=record["project"] and Project(**record["project"]),
            crane=record["crane"] and Crane(**record["crane"]),
        )
        origin = Origin(
            node["file"], node["fingerprint"], node["extractor"], *map(node.get, ("text_column", "id_column"))
        )
        return cls(report, origin, tuple(node[band] for band in BANDS))


def review_properties(review: Review) -> Row:
    record = _json({"quote": review.quote, "found": asdict(review.found)})
    return {
        "reviewed_report": review.report,
        "decision": review.decision,
        "code": review.code,
        "record": record,
    }


def review_from(node: Row) -> Review:
    record = json.loads(node["record"])
    found = Mention(**_tuples(record["found"]))
    return Review(node["reviewed_report"], record["quote"], found, node["decision"], node.get("code"))


def _json(record: object) -> str:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"), default=date.isoformat)


def _tuples(record: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in record.items()}

"""What the pages read: passages, reports that hold a phrase, a part's risks, and the latest assessments."""

import json

from kg.domain.records import AFFIRMED
from kg.domain.typed_words import TypedWords
from kg.graph.database import Database, Row
from kg.graph.risk_lookup import QUOTE
from kg.graph.schema import MARK

# The pattern is slow, so it is tried only where the longest piece occurs.
_HOLDING = f"""
    MATCH (report:Report:{MARK})
    WHERE toLower(report.id) = $id
        OR CASE WHEN toLower(report.text) CONTAINS $piece THEN $plain OR report.text =~ $pattern ELSE false END
    WITH report ORDER BY toLower(report.id) <> $id, report.language <> $language, coalesce(report.day, '') DESC,
        report.key
    WITH collect(report) AS found
    RETURN size(found) AS total, [r IN found[..$limit] | r {{.key, .id, .title, .text, date: r.day}}] AS reports
"""
_AT_PART = f"""
    MATCH (accident:Accident:{MARK} {{tower_crane: true}})<-[:DESCRIBES]-(report)-[:STATES]->(e {{part: $part}})
    MATCH (e)-[said:MENTIONS]->(risk) WHERE said.status IN $affirmed
    WITH * ORDER BY report.language <> $language, e.confidence DESC, e.uid
    RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, count(DISTINCT accident) AS accidents,
        head(collect({QUOTE})) AS evidence
    ORDER BY accidents DESC, code
"""


def reports_holding(database: Database, words: TypedWords, language: str, limit: int) -> Row:
    """The `total` of reports with these words or this id, and the first `reports`: the reader's, newest first."""
    return database.read(
        _HOLDING,
        piece=max(words.pieces, key=len),
        plain=words.pieces == [words.pattern],
        pattern=f"(?isU).*?{words.pattern}.*",
        id=words.text.strip().lower(),
        language=language,
        limit=limit,
    )[0]


def places_of(database: Database, findings: list[str]) -> list[Row]:
    """Each finding's report, and where its phrase and its sentence stand there."""
    return database.read(
        f"UNWIND $findings AS finding MATCH (e:{MARK} {{finding: finding}})<-[:STATES]-(report) "
        "RETURN finding, report.key AS key, e.start AS start, e.end AS end, e.quote_start AS quote_start, "
        "e.quote AS quote",
        findings=findings,
    )


def key_in_file(database: Database, id: str, source: str) -> str | None:
    query = f"MATCH (report:{MARK} {{report_id: $id, source: $source}}) RETURN collect(report.key) AS keys"
    keys: list[str] = database.read(query, id=id, source=source)[0]["keys"]
    return keys[0] if len(keys) == 1 else None


def risks_at(database: Database, part: str, language: str) -> list[Row]:
    return database.read(_AT_PART, part=part, language=language, affirmed=list(AFFIRMED))


def latest_assessments(database: Database) -> list[Row]:
    rows = database.read(f"MATCH (a:Assessment:{MARK} {{latest: true}}) RETURN a.record AS record ORDER BY a.uid")
    return [json.loads(row["record"]) for row in rows]

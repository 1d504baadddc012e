"""Finding the reports that are in the graph."""

import os
from pathlib import Path

from kg.domain.errors import AmbiguousError, NotFoundError
from kg.domain.records import Report, key_of, place_of
from kg.domain.reviews import apply_reviews
from kg.graph.database import Database, Row, Transaction
from kg.graph.schema import MARK
from kg.graph.stored import StoredReport
from kg.graph.subgraph import uid
from kg.graph.writing import reviews_of

_NAMED = "RETURN report.key AS key, report.id AS id, report.source AS source, report.row AS row ORDER BY source, row"


def versions(database: Database, keys: list[str]) -> dict[str, tuple[str, str]]:
    """The document's and the extractor's fingerprints, for each of the keys that is stored."""
    rows = database.read(
        f"UNWIND $uids AS uid MATCH (n:{MARK} {{uid: uid}}) RETURN n.key AS key, [n.fingerprint, n.extractor] AS made",
        uids=[uid("Report", key) for key in keys],
    )
    return {row["key"]: (row["made"][0], row["made"][1]) for row in rows}


def outdated(database: Database, extractor: str) -> list[Row]:
    """The keys of the reports that another extractor made, by their file and its columns."""
    return database.read(
        f"MATCH (n:{MARK}) WHERE n.extractor < $extractor OR n.extractor > $extractor "
        "RETURN n.source AS source, n.file AS file, n.text_column AS text, n.id_column AS id, collect(n.key) AS keys "
        "ORDER BY source",
        extractor=extractor,
    )


def count_from_file(database: Database, source: str) -> int:
    return int(database.read(f"MATCH (n:{MARK} {{file: $file}}) RETURN count(n) AS n", file=key_of(source))[0]["n"])


def totals(database: Database) -> Row:
    return database.read(
        f"RETURN COUNT {{ (:Report:{MARK}) }} AS reports, COUNT {{ (:Accident:{MARK}) }} AS accidents, "
        f"COUNT {{ (:Accident:{MARK} {{tower_crane: true}}) }} AS tower_crane_accidents"
    )[0]


def find_reports(database: Database, name: str, *, several: bool) -> list[Row]:
    """The report with this key, id or `file#row`; with `several`, all those of a file or folder too."""
    place = str(Path(name).expanduser().resolve())
    file, mark, row = name.rpartition("#")
    places = [place, *([place_of(str(Path(file).expanduser().resolve()), row)] if mark else [])]
    exact = database.read(
        f"MATCH (report:{MARK}) WHERE report.uid IN $uids {_NAMED}",
        uids=[uid("Report", key) for key in (name, *map(key_of, places))],
    )
    by_id = [] if exact else database.read(f"MATCH (report:{MARK} {{report_id: $id}}) {_NAMED}", id=name)
    found = exact or by_id
    if not found and name.strip():
        found = database.read(
            f"MATCH (report:Report:{MARK}) WHERE report.file = $file OR report.source STARTS WITH $folder {_NAMED}",
            file=key_of(place),
            folder=place.rstrip(os.sep) + os.sep,
        )
    if not found:
        raise NotFoundError(f"no report has the id, key or path {name!r}")
    if len(found) > 1 and (by_id or not several):
        listed = "".join(f"\n  {row['key']}  {place_of(row['source'], row['row'])}" for row in found[:20])
        raise AmbiguousError(f"{len(found)} reports match {name!r}; name one by its key or path:{listed}")
    return found


def load_report(transaction: Transaction, key: str) -> Report:
    """A report with its reviews applied."""
    rows = transaction.run(f"MATCH (n:{MARK} {{uid: $uid}}) RETURN n", uid=uid("Report", key)).data()
    if not rows:
        raise NotFoundError(f"the report {key} has been removed")
    report = StoredReport.from_properties(rows[0]["n"]).report
    return apply_reviews(report, reviews_of(transaction, [key]).get(key, []))


def same_accident_reports(database: Database, key: str) -> list[Row]:
    return database.read(
        f"MATCH (:{MARK} {{uid: $uid}})-[:DESCRIBES]->()<-[:DESCRIBES]-(report:{MARK}) {_NAMED}",
        uid=uid("Report", key),
    )

"""The reports and sentences behind links and counts."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from itertools import product

from kg.domain.cases import Filters
from kg.graph.cases import accident_condition
from kg.graph.database import Database, Row
from kg.graph.risk_lookup import QUOTE
from kg.graph.schema import MARK
from kg.graph.subgraph import uid

# An accident's key, a cause and its effect.
Statement = tuple[str, str, str]

_SUPPORT = f"""
    UNWIND $uids AS uid MATCH (link:{MARK} {{uid: uid}})<-[:SUPPORTS]-(e)<-[:STATES]-(report)
    MATCH (e)-[:MENTIONS]->(risk)
    WITH * ORDER BY e.uid
    RETURN link.owner, link.cause, link.effect, report.key, e.start, risk.code, {QUOTE}
"""


def link_quotes(database: Database, statements: Iterable[Statement]) -> dict[Statement, list[Row]]:
    """The findings at a link's two ends; of several, the two that stand closest in a report. A type has none."""
    uids = [uid("Link", *statement) for statement in set(statements)]
    found: dict[Statement, list[tuple[str, int, Row]]] = defaultdict(list)
    for key, cause, effect, report, start, code, quote in database.reading(
        lambda transaction: transaction.run(_SUPPORT, uids=uids).values()
    ):
        found[key, cause, effect].append((report, start, {"code": code, **quote}))
    quotes = {}
    for statement, findings in found.items():
        causes, effects = ([each for each in findings if each[2]["code"] == code] for code in statement[1:])
        if pairs := [(a, b) for a, b in product(causes, effects) if a[0] == b[0]]:
            quotes[statement] = [each[2] for each in min(pairs, key=lambda pair: abs(pair[0][1] - pair[1][1]))]
        else:
            quotes[statement] = [max((each[2] for each in causes), key=lambda quote: quote["confidence"])]
    return quotes


def report_ids(database: Database, keys: Iterable[str]) -> dict[str, str]:
    """For each accident, the id by which `kg show` finds a report of it."""
    rows = database.read(
        f"UNWIND $keys AS key MATCH (report:{MARK} {{uid: 'Report:' + key}}) RETURN key, report.id AS id",
        keys=list(set(keys)),
    )
    return {row["key"]: row["id"] for row in rows}


def count_accidents(database: Database, filters: Filters) -> Row:
    """The base of an analysis, without loading its accidents."""
    return database.read(
        f"MATCH (accident:Accident:{MARK}) WHERE {accident_condition(filters)} RETURN count(*) AS accidents, "
        "count(CASE WHEN accident.tower_crane THEN 1 END) AS tower_crane_accidents",
        **asdict(filters),
    )[0]

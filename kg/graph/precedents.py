"""Past accidents, each with a report to open and the sentence that states a risk."""

from collections.abc import Sequence

from kg.domain.records import AFFIRMED
from kg.graph.database import Row, Transaction
from kg.graph.schema import MARK
from kg.graph.subgraph import uid

_PRECEDENTS = f"""
    UNWIND range(0, size($uids) - 1) AS at
    MATCH (accident:{MARK} {{uid: $uids[at]}})<-[:DESCRIBES]-(report:{MARK})
    OPTIONAL MATCH (report)-[:STATES]->(e)-[said:MENTIONS]->(risk)
        WHERE risk.code IN $codes AND said.status IN $affirmed
    WITH at, accident, report, e ORDER BY e IS NULL, e.section <> 'causes', e.confidence DESC, e.uid, report.key
    WITH at, accident, head(collect(report)) AS report, head(collect(e)) AS e
    RETURN accident.name AS name, toString(accident.date) AS date, accident.type AS type, accident.deaths AS deaths,
        report.id AS report, report.source AS source, e.text AS text, e.quote AS quote, e.status AS status
    ORDER BY at
"""


def precedents(transaction: Transaction, keys: Sequence[str], codes: Sequence[str] = ()) -> list[Row]:
    """A row for each accident's key, in order, with its surest statement of any of `codes`."""
    uids = [uid("Accident", key) for key in keys]
    return transaction.run(_PRECEDENTS, uids=uids, codes=list(codes), affirmed=list(AFFIRMED)).data()

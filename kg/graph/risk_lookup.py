"""What the graph holds on one risk. Counts are of accidents, and gross."""

from kg.domain.records import AFFIRMED
from kg.graph.database import Database, Row, Transaction
from kg.graph.schema import MARK, STORE
from kg.graph.subgraph import uid

_RISKS = f"MATCH (risk:{MARK}) WHERE risk.uid IN $uids"
QUOTE = (
    "{quote: e.quote, text: e.text, at: e.start - e.quote_start, status: e.status, confidence: e.confidence, "
    "section: e.section, page: e.page, clauses: e.clauses, "
    "finding: e.finding, report: report.id, source: report.source}"
)
_COUNTS = f"""
    {_RISKS} MATCH (risk)-[role:CONTRIBUTED_TO]->(accident)
    WITH accident, collect(role.role) AS roles
    RETURN count(accident) AS accidents, count(CASE WHEN accident.tower_crane THEN 1 END) AS tower_crane_accidents,
        count(CASE WHEN 'direct' IN roles THEN 1 END) AS as_direct_cause,
        sum(accident.deaths) AS deaths, sum(accident.injuries) AS injuries,
        count(accident) - count(accident.deaths) AS accidents_without_toll
"""
# Each neighbour comes with the surest statement of the link, among the 16 accidents nearest the reader.
_NEIGHBOURS = f"""
    {_RISKS} MATCH %s WHERE NOT other.uid IN $uids
    WITH other, count(DISTINCT link.owner) AS accidents, collect(link) AS links
    CALL (links) {{
        UNWIND links AS link MATCH (accident)-[:HAS_LINK]->(link)
        WITH link, accident.language <> $language AS foreign, accident.tower_crane AS tower
        ORDER BY foreign, tower DESC, link.uid LIMIT 16
        MATCH (link)<-[:SUPPORTS]-(e)
        WITH link, foreign, tower, min(e.confidence) AS weakest
        ORDER BY weakest < $doubtful, foreign, tower DESC, weakest DESC, link.uid LIMIT 1
        MATCH (link)<-[:SUPPORTS]-(e)<-[:STATES]-(report)
        WITH e, report ORDER BY report.key, e.start, e.uid LIMIT 4
        RETURN collect({QUOTE}) AS evidence
    }}
    RETURN other.code AS code, other.name AS name, other.name_zh AS name_zh, accidents, evidence
    ORDER BY accidents DESC, code
"""
_EVIDENCE = f"""
    {_RISKS} MATCH (risk)<-[said:MENTIONS]-(e) WHERE said.status IN $affirmed
    WITH e ORDER BY e.review IS NULL, e.section <> 'causes', e.confidence DESC, e.uid
    WITH e.owner AS owner, head(collect(e)) AS e
    MATCH (accident:{MARK} {{uid: 'Accident:' + owner}})
    WITH e, accident
    ORDER BY e.confidence < $doubtful AND e.review IS NULL, accident.language <> $language, accident.tower_crane DESC,
        e.confidence DESC, e.uid
    LIMIT $quotes
    MATCH (e)<-[:STATES]-(report)
    RETURN {QUOTE} AS evidence, toString(accident.date) AS date
"""
_PARTS = f"""
    {_RISKS} MATCH (risk)<-[said:MENTIONS]-(e) WHERE said.status IN $affirmed AND e.part IS NOT NULL
    MATCH (:{MARK} {{uid: 'Accident:' + e.owner, tower_crane: true}})
    MATCH (part:{MARK} {{uid: 'CranePart:' + e.part}})
    RETURN part.code AS code, part.name AS name, part.name_zh AS name_zh, count(DISTINCT e.owner) AS accidents
    ORDER BY accidents DESC, code
"""
# One statement, as a server asks it before every answer. Resilience is stored a moment after the accidents change.
_STATE = f"""
    OPTIONAL MATCH {STORE}
    RETURN store.catalogue AS catalogue, toString(store.accidents_digest) AS accidents, store.restoring AS restoring,
        head(COLLECT {{
            MATCH (n:{MARK}) WHERE n.uid STARTS WITH 'Resilience:derived:' RETURN n.revision + n.settings LIMIT 1
        }}) AS resilience,
        COUNT {{ (:Assessment) }} > 0 AS assessed
"""


def graph_state(database: Database) -> Row:
    """All that a lookup's counts, quotes and resilience depend on."""
    # Outside a managed transaction it takes one round trip, not three.
    return database.run_users_query(_STATE, {}, write=False)[0]


def look_up(transaction: Transaction, codes: list[str], language: str, quotes: int, doubtful: float) -> Row:
    """`codes` are a risk's own and its finer ones. Quotes are one an accident: sure ones in `language` first."""

    def rows(query: str) -> list[Row]:
        uids = [uid("Risk", code) for code in codes]
        parameters = {
            "affirmed": list(AFFIRMED),
            "language": language,
            "quotes": quotes,
            "doubtful": doubtful,
        }
        return transaction.run(query, parameters, uids=uids).data()

    return rows(_COUNTS)[0] | {
        "parts": rows(_PARTS),
        "causes": rows(_NEIGHBOURS % "(other)-[:CAUSE_IN]->(link)-[:RESULTS_IN]->(risk)"),
        "consequences": rows(_NEIGHBOURS % "(risk)-[:CAUSE_IN]->(link)-[:RESULTS_IN]->(other)"),
        "evidence": [row["evidence"] | {"date": row["date"]} for row in rows(_EVIDENCE)],
    }

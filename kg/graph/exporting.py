"""The graph's tables, for the accidents that pass the filters."""

from dataclasses import asdict

from kg.domain.cases import Filters
from kg.graph.cases import accident_condition
from kg.graph.database import Transaction
from kg.graph.schema import MARK

_FACTS = "province type phases deaths injuries serious_injuries loss_cny grade language"
_FINDING = "status role section page confidence part review text quote"


def _columns(node: str, properties: str) -> str:
    return ", ".join(f"{node}.{name} AS {name}" for name in properties.split())


# Each follows a match of `accident`. `$risks` is null unless the filters choose among risks.
_TABLES = {
    "accidents": f"""
        OPTIONAL MATCH (accident)-[:INVOLVED]->(crane:Crane:{MARK})
        OPTIONAL MATCH (accident)-[:OCCURRED_AT]->(project:Project:{MARK})
        RETURN accident.key AS accident, accident.name AS name, toString(accident.date) AS date,
            {_columns("accident", _FACTS)}, crane.kind AS crane, crane.model AS crane_model, project.name AS project,
            COLLECT {{ MATCH (accident)-[:FAILED_AT]->(p:CranePart:{MARK}) RETURN p.code ORDER BY p.code }} AS parts,
            COLLECT {{
                MATCH (accident)<-[:CONTRIBUTED_TO]-(r:Risk:{MARK}) WHERE $risks IS NULL OR r.code IN $risks
                RETURN r.code ORDER BY r.code
            }} AS risks
        ORDER BY accident
    """,
    "reports": f"""
        MATCH (accident)<-[:DESCRIBES]-(report:Report:{MARK})
        WITH accident, report ORDER BY accident.key, report.key
        RETURN accident.key AS accident, report.id AS report, {_columns("report", "title language source row")}
    """,
    "findings": f"""
        MATCH (accident)<-[:DESCRIBES]-(report:Report:{MARK})-[:STATES]->(e:Evidence:{MARK})
        OPTIONAL MATCH (e)-[:MENTIONS]->(risk:Risk:{MARK})
        WITH accident, report, e, risk ORDER BY accident.key, report.key, e.start, e.uid
        WHERE $risks IS NULL OR risk.code IN $risks
        RETURN accident.key AS accident, report.id AS report, e.finding AS finding,
            {_columns("risk", "code name name_zh")}, {_columns("e", _FINDING)}
    """,
    "links": f"""
        MATCH (accident)-[:HAS_LINK]->(link:Link:{MARK})
        WHERE $risks IS NULL OR link.cause IN $risks AND (link.effect IN $risks OR link.effect = accident.type)
        RETURN accident.key AS accident, {_columns("link", "cause effect kind")},
            COLLECT {{ MATCH (link)<-[:SUPPORTS]-(e:Evidence:{MARK}) RETURN e.finding ORDER BY e.finding }} AS findings
        ORDER BY accident, cause, effect
    """,
    "parties": f"""
        MATCH (accident)<-[party_to:PARTY_TO]-(party:Organization:{MARK})
        RETURN accident.key AS accident, party.name AS party, party_to.role AS role ORDER BY accident, party
    """,
}


def stored_table(transaction: Transaction, name: str, filters: Filters, risks: list[str] | None) -> list[list[object]]:
    """The header, then the rows."""
    query = f"MATCH (accident:Accident:{MARK}) WHERE {accident_condition(filters)} {_TABLES[name]}"
    result = transaction.run(query, asdict(filters), risks=risks)
    return [list(result.keys()), *result.values()]

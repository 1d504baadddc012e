"""An organisation's accidents, and the findings for which reports fault it."""

from dataclasses import asdict

from kg.domain.cases import Filters
from kg.domain.errors import AmbiguousError, NotFoundError
from kg.domain.records import AFFIRMED
from kg.graph.cases import PARTY, accident_condition
from kg.graph.database import Database, Row
from kg.graph.risk_lookup import QUOTE
from kg.graph.schema import MARK

_MOST_NAMED = 10


def find_party(database: Database, name: str) -> Row:
    """The one organisation with this name or, failing that, with it in its name. Blame is never pooled."""
    query = f"MATCH {PARTY} RETURN party.uid AS uid, party.name AS name, party.owner IS NULL AS shared ORDER BY uid"
    found = database.read(query, party=name)
    found = [row for row in found if row["name"].casefold() == name.casefold()] or found
    if not found:
        raise NotFoundError(f"no organisation's name contains {name!r}")
    names = sorted({row["name"] for row in found})
    if len(names) > 1:
        listed = "; ".join(names[:_MOST_NAMED]) + ("; ..." if len(names) > _MOST_NAMED else "")
        raise AmbiguousError(f"{len(names)} organisations' names contain {name!r}; write one in full: {listed}")
    if len(found) > 1:
        raise AmbiguousError(
            f"{names[0]!r} is a generic name in {len(found)} accidents, which may mean another organisation in each; "
            "write a full name, or count them together with `kg summary --party NAME`"
        )
    return found[0]


def accidents_of(database: Database, identity: str, filters: Filters) -> list[Row]:
    """Newest first, each with the party's faults. What was ruled out or recommended is no fault."""
    return database.read(
        f"""
        MATCH (own:{MARK} {{uid: $identity}})-[role:PARTY_TO]->(accident) WHERE {accident_condition(filters)}
        CALL (own, accident) {{
            MATCH (accident)<-[:DESCRIBES]-(report)-[:STATES]->(e)-[:FAULTS]->(own) WHERE e.status IN $affirmed
            OPTIONAL MATCH (e)-[:MENTIONS]->(risk)
            WITH * ORDER BY e.confidence DESC, e.uid
            RETURN collect([risk.code, {QUOTE}]) AS faults
        }}
        RETURN accident.key AS key, accident.name AS name, toString(accident.date) AS date, accident.type AS type,
            role.role AS role, accident.deaths AS deaths, accident.injuries AS injuries,
            accident.tower_crane AS tower_crane, faults,
            COLLECT {{ MATCH (accident)<-[:DESCRIBES]-(report) RETURN report.id ORDER BY report.id }} AS reports
        ORDER BY date IS NULL, date DESC, key
        """,
        identity=identity,
        affirmed=list(AFFIRMED),
        **asdict(filters),
    )

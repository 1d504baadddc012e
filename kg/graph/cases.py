"""Reading accidents for analysis. Each Accident node carries its `Case` as one string, so thousands load at once."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from kg.domain.cases import Case, Filters
from kg.domain.catalogue import Catalogue
from kg.domain.errors import NotFoundError
from kg.graph.database import Transaction
from kg.graph.schema import MARK

PARTY = f"(party:Organization:{MARK}) WHERE toLower(party.name) CONTAINS toLower($party)"
_CONDITIONS = {
    "type": "accident.type = $type",
    "phase": "$phase IN accident.phases",
    "province": "accident.province = $province",
    "since": "accident.date >= $since",
    "until": "accident.date <= $until",
    "tower_crane": "accident.tower_crane",
    "party": f"EXISTS {{ MATCH (accident)<-[:PARTY_TO]-{PARTY} }}",
}


def accident_condition(filters: Filters) -> str:
    """Cypher that holds for an `accident` that passes. Its parameters are `asdict(filters)`."""
    return " AND ".join(cypher for name, cypher in _CONDITIONS.items() if getattr(filters, name)) or "true"


def load_cases(transaction: Transaction, catalogue: Catalogue, filters: Filters) -> list[Case]:
    """The accidents that pass, in the order of their keys, with only the risks that pass."""
    parameters = asdict(filters)
    if filters.party and not transaction.run(f"MATCH {PARTY} RETURN 1 LIMIT 1", parameters).value():
        raise NotFoundError(f"no organisation's name contains {filters.party!r}")
    query = f"MATCH (accident:Accident:{MARK}) WHERE {accident_condition(filters)} RETURN collect(accident.case)"
    cases = decode_cases(sorted(transaction.run(query, parameters).value()[0]))
    if not (filters.risk_class or filters.structural):
        return cases
    kept = {code for code, risk in catalogue.items() if filters.keeps(risk)}
    return [
        case._replace(
            risks=tuple(code for code in case.risks if code in kept),
            links=tuple((a, b) for a, b in case.links if a in kept and (b in kept or b == case.type)),
        )
        for case in cases
    ]


def encode_case(case: Case) -> str:
    return json.dumps(case, ensure_ascii=False, separators=(",", ":"))


def decode_cases(encoded: Iterable[str]) -> list[Case]:
    cases = []
    for row in json.loads(f"[{','.join(encoded)}]"):
        row[_LINKS] = map(tuple, row[_LINKS])
        for place in _LISTS:
            row[place] = tuple(row[place])
        cases.append(Case._make(row))
    return cases


_LINKS = Case._fields.index("links")
_LISTS = [Case._fields.index(name) for name in ("phases", "parts", "risks", "links")]

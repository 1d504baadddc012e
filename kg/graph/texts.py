"""Reading accidents' reports in full, and the quotes that comparisons rest on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from kg.domain.cases import Case, Filters
from kg.domain.records import AFFIRMED, Report
from kg.domain.reviews import apply_reviews
from kg.graph.cases import accident_condition, decode_cases
from kg.graph.database import Row, Transaction
from kg.graph.risk_lookup import QUOTE
from kg.graph.schema import MARK
from kg.graph.stored import StoredReport
from kg.graph.subgraph import uid
from kg.graph.writing import reviews_of

_SUREST = f"""
    UNWIND $wanted AS wanted
    MATCH (:{MARK} {{uid: wanted.accident}})<-[:DESCRIBES]-(report)-[:STATES]->(e)-[said:MENTIONS]->(risk)
    WHERE risk.code IN wanted.codes AND said.status IN $affirmed
    WITH * ORDER BY e.review IS NULL, e.section <> 'causes', e.confidence DESC, e.uid
    RETURN wanted.key, wanted.codes[0], head(collect({QUOTE}))
"""


def reports_by_accident(transaction: Transaction, filters: Filters) -> dict[str, list[Report]]:
    """With reviews applied."""
    query = (
        f"MATCH (accident:Accident:{MARK}) WHERE {accident_condition(filters)} "
        "MATCH (accident)<-[:DESCRIBES]-(report) RETURN accident.key, properties(report)"
    )
    rows = transaction.run(query, asdict(filters)).values()
    reviews = reviews_of(transaction, [node["key"] for _, node in rows])
    reports = defaultdict(list)
    for key, node in rows:
        reports[key].append(apply_reviews(StoredReport.from_properties(node).report, reviews.get(node["key"], [])))
    return reports


def case_of_report(transaction: Transaction, key: str) -> Case:
    query = f"MATCH (:{MARK} {{uid: $uid}})-[:DESCRIBES]->(accident) RETURN accident.case"
    return decode_cases(transaction.run(query, uid=uid("Report", key)).value())[0]


def risk_quotes(transaction: Transaction, wanted: Iterable[tuple[str, Sequence[str]]]) -> Mapping[tuple[str, str], Row]:
    """For an accident's key and some codes, the surest statement of any of them; by the key and the first code."""
    rows = [{"key": key, "accident": uid("Accident", key), "codes": list(codes)} for key, codes in wanted]
    found = transaction.run(_SUREST, wanted=rows, affirmed=list(AFFIRMED)).values()
    return {(key, code): quote for key, code, quote in found}

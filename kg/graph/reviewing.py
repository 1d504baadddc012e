"""Listing findings for review, and storing the decisions."""

from collections.abc import Sequence

from kg.domain.catalogue import Catalogue
from kg.domain.errors import InputError, NotFoundError
from kg.domain.records import AFFIRMED
from kg.domain.reviews import finding_id, is_same_finding, place_review, review_of
from kg.graph.database import Database, Row, Transaction
from kg.graph.reports import load_report
from kg.graph.schema import MARK
from kg.graph.setup import lock
from kg.graph.stored import review_from, review_properties
from kg.graph.subgraph import Subgraph, uid
from kg.graph.writing import change_reports


def findings_to_review(database: Database, below: float, limit: int, key: str | None, decided: bool) -> list[Row]:
    """Those that change a count come first: a doubt matters little where the accident has surer evidence too."""
    return database.read(
        f"""
        MATCH (report:Report:{MARK}) WHERE $key IS NULL OR report.key = $key
        WITH report, COLLECT {{
            MATCH (report)-[:STATES]->(e) WHERE e.status IN $affirmed
            RETURN [e, head([(e)-[:MENTIONS]->(risk) | risk])]
        }} AS findings
        UNWIND findings AS finding
        WITH report, findings, finding[0] AS e, finding[1] AS risk
        WHERE (e.review IS NOT NULL) = $decided AND ($decided OR risk IS NULL OR e.confidence < $below)
        WITH report, e, risk, risk IS NOT NULL AND any(
            other IN findings WHERE other[1] = risk AND (other[0].confidence >= $below OR other[0].review IS NOT NULL)
        ) AS backed
        ORDER BY coalesce(backed, false), e.role <> 'direct', e.confidence, e.finding LIMIT $limit
        RETURN e.finding AS finding, report.id AS report,
            coalesce(e.review, CASE WHEN risk IS NULL THEN 'uncatalogued' ELSE 'doubtful' END) AS reason,
            risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, e.confidence AS confidence,
            e.text AS text, e.quote AS quote, e.section AS section, report.source AS source
        """,
        below=below,
        limit=limit,
        key=key,
        decided=decided,
        affirmed=list(AFFIRMED),
    )


def decide(
    transaction: Transaction,
    catalogue: Catalogue,
    findings: Sequence[str],
    decision: str | None,
    code: str | None,
) -> None:
    """Replace whatever was decided of each finding. With no decision, it is the model's again."""
    lock(transaction)
    keys = set()
    for finding in findings:
        query = f"MATCH (:{MARK} {{finding: $finding}})<-[:STATES]-(report) RETURN report.key"
        found = transaction.run(query, finding=finding).value()
        if not found:
            raise NotFoundError(f"no finding has the id {finding!r}; `kg review` and `kg show` list them")
        report = load_report(transaction, found[0])
        mention = next(each for each in report.mentions if finding_id(report, each) == finding)
        earlier = transaction.run(f"MATCH (n:{MARK} {{reviewed_report: $key}}) RETURN n", key=report.key).data()
        for node in (row["n"] for row in earlier):
            placed = place_review(report, review_from(node))
            if placed and is_same_finding(mention, placed):
                transaction.run(f"MATCH (n:{MARK} {{uid: $uid}}) DELETE n", uid=node["uid"]).consume()
        if decision:
            review = review_of(report, mention, decision, code)
            if review.code is not None and review.code not in catalogue:
                raise InputError(f"{review.code!r} is no code; `kg catalogue` lists them")
            graph = Subgraph()
            graph.node(uid("Review", finding, review.quote), None, **review_properties(review))
            graph.write(transaction)
        keys.add(report.key)
    change_reports(transaction, catalogue, rebuild=keys)

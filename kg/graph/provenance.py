"""What a report's figures were made from."""

import json
from dataclasses import asdict

from kg.domain.cases import Filters
from kg.graph.cases import accident_condition
from kg.graph.database import Row, Transaction
from kg.graph.schema import MARK


def origins(transaction: Transaction, filters: Filters) -> list[Row]:
    """The reports of the accidents that pass, and their findings that were `reviewed`, by file and extractor."""
    query = f"""
        MATCH (accident:Accident:{MARK}) WHERE {accident_condition(filters)}
        MATCH (accident)<-[:DESCRIBES]-(report:{MARK})
        WITH report, COUNT {{ (review:{MARK}) WHERE review.reviewed_report = report.key }} AS reviewed
        RETURN report.source AS source, report.language AS language, report.extractor AS extractor,
            count(*) AS reports, sum(reviewed) AS reviewed
        ORDER BY source, language, extractor
    """
    return transaction.run(query, asdict(filters)).data()


def latest_of_workers(transaction: Transaction) -> list[Row]:
    """Each worker's latest assessment, on any project or none."""
    query = f"MATCH (a:Assessment:{MARK} {{latest: true, kind: 'worker'}}) RETURN a.record ORDER BY a.uid"
    return [json.loads(record) for record in transaction.run(query).value()]

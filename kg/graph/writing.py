"""Changing the reports in the graph. Each change is one transaction that rebuilds the accidents it touches."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from kg.domain.cases import Case
from kg.domain.catalogue import Catalogue
from kg.domain.reviews import Review
from kg.domain.sameness import group_by_accident, same_accident, site_of
from kg.graph.accident_nodes import AccidentNodes
from kg.graph.cases import decode_cases
from kg.graph.causes import update_causes
from kg.graph.database import Transaction
from kg.graph.schema import BANDS, MARK
from kg.graph.setup import drop_retired_risks, lock
from kg.graph.stored import StoredReport, review_from
from kg.graph.subgraph import Subgraph, uid

_ALIKE = " UNION ".join(
    [
        *(f"MATCH (n:{MARK} {{{band}: probe.bands[{at}]}}) RETURN n" for at, band in enumerate(BANDS)),
        f"MATCH (n:{MARK} {{day: probe.day}}) WHERE probe.site IS NOT NULL OR n.site IS NOT NULL RETURN n",
    ]
)
_LIKE_REPORTS = f"UNWIND $probes AS probe CALL (probe) {{ {_ALIKE} }} RETURN n, collect(probe.number)"


def change_reports(
    transaction: Transaction,
    catalogue: Catalogue,
    put: Sequence[StoredReport] = (),
    remove: Collection[str] = (),
    rebuild: Collection[str] = (),
) -> Counter[str]:
    """Store `put`, and remove or rebuild reports by key. Counts those added, changed and duplicate."""
    lock(transaction)
    new = {stored.report.key: stored for stored in put}
    owner_of = _owners(transaction, [*new, *remove, *rebuild])
    owners = sorted({*owner_of.values(), *_owners_of_the_same(transaction, put)})
    kept = [
        stored
        for stored in _reports_of(transaction, owners)
        if stored.report.key not in new and stored.report.key not in remove
    ]
    removed = _cases_of(transaction, owners)
    shared = _delete(transaction, owners)

    everything = [*kept, *new.values()]
    reviews = reviews_of(transaction, [stored.report.key for stored in everything])
    graph, counts, cases = Subgraph(), Counter[str](), []
    for numbers in group_by_accident([s.report for s in everything], [s.bands for s in everything]):
        cases.append(AccidentNodes(graph, [everything[number] for number in numbers], reviews).add(catalogue))
        keys = [everything[number].report.key for number in numbers]
        changed = sum(key in new and key in owner_of for key in keys)
        fresh = sum(key in new for key in keys) - changed
        added = int(fresh == len(keys))
        counts.update(added=added, changed=changed, duplicate=fresh - added)
    graph.write(transaction)
    update_causes(transaction, removed, cases)
    if owners:
        query = f"UNWIND $uids AS uid MATCH (n:{MARK} {{uid: uid}}) WHERE NOT (n)--() DELETE n"
        transaction.run(query, uids=shared).consume()
        drop_retired_risks(transaction)
    return counts


def reviews_of(transaction: Transaction, keys: list[str]) -> dict[str, list[Review]]:
    reviews = defaultdict(list)
    query = f"UNWIND $keys AS key MATCH (review:{MARK} {{reviewed_report: key}}) RETURN review"
    for row in transaction.run(query, keys=keys).data():
        reviews[row["review"]["reviewed_report"]].append(review_from(row["review"]))
    return reviews


def _owners(transaction: Transaction, keys: list[str]) -> dict[str, str]:
    query = f"UNWIND $uids AS uid MATCH (n:{MARK} {{uid: uid}}) RETURN n.key, n.owner"
    return {key: owner for key, owner in transaction.run(query, uids=[uid("Report", key) for key in keys])}  # noqa: C416


def _owners_of_the_same(transaction: Transaction, put: Sequence[StoredReport]) -> set[str]:
    """The accidents in the graph that a new report also describes."""
    probes = [
        {
            "number": number,
            "bands": list(stored.bands),
            "day": stored.report.facts.date and stored.report.facts.date.isoformat(),
            "site": site_of(stored.report),
        }
        for number, stored in enumerate(put)
    ]
    owners = set()
    for node, numbers in transaction.run(_LIKE_REPORTS, probes=probes) if probes else ():
        report = StoredReport.from_properties(dict(node)).report
        if any(same_accident(report, put[number].report) for number in numbers):
            owners.add(node["owner"])
    return owners


def _reports_of(transaction: Transaction, owners: list[str]) -> list[StoredReport]:
    query = f"UNWIND $uids AS uid MATCH (:{MARK} {{uid: uid}})<-[:DESCRIBES]-(report:{MARK}) RETURN report"
    rows = transaction.run(query, uids=[uid("Accident", owner) for owner in owners]).data() if owners else []
    return [StoredReport.from_properties(row["report"]) for row in rows]


def _cases_of(transaction: Transaction, owners: list[str]) -> list[Case]:
    query = f"UNWIND $uids AS uid MATCH (accident:{MARK} {{uid: uid}}) RETURN accident.case"
    uids = [uid("Accident", owner) for owner in owners]
    return decode_cases(transaction.run(query, uids=uids).value() if owners else [])


def _delete(transaction: Transaction, owners: list[str]) -> list[str]:
    """Deletes what the accidents own, and returns the shared nodes that may now be unused."""
    if not owners:
        return []
    shared = transaction.run(
        f"UNWIND $uids AS uid MATCH (:{MARK} {{uid: uid}})-[:OCCURRED_AT|PARTY_TO]-(n:{MARK}) "
        "WHERE n.owner IS NULL RETURN DISTINCT n.uid",
        uids=[uid("Accident", owner) for owner in owners],
    ).value()
    transaction.run(f"UNWIND $owners AS o MATCH (n:{MARK} {{owner: o}}) DETACH DELETE n", owners=owners).consume()
    return shared

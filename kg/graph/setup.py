"""What a graph holds before any report: its indexes, its format and the catalogue."""

from kg.domain.catalogue import Catalogue
from kg.domain.errors import ServerError
from kg.domain.tables import shipped
from kg.graph.database import Database, Transaction
from kg.graph.schema import FORMAT, MARK, NODES, STORE, index_statements
from kg.graph.subgraph import Subgraph, uid

DERIVED_SCORES = uid("Resilience", "derived", "")


def stored_catalogue(database: Database) -> str | None:
    """The fingerprint of the catalogue in the graph; None if it is not set up. A newer format is refused."""
    rows = database.read(
        f"MATCH {STORE} RETURN store.format AS format, store.catalogue AS catalogue, store.restoring AS restoring"
    )
    if rows and rows[0]["format"] > FORMAT:
        raise ServerError(
            f"the graph is in format {rows[0]['format']}, and this release reads up to {FORMAT}; upgrade crane-kg"
        )
    if rows and rows[0]["restoring"]:
        raise ServerError("a restore of this graph has not finished; wait for it, or run `kg restore` again")
    return rows[0]["catalogue"] if rows else None


def set_up(database: Database, catalogue: Catalogue) -> None:
    stored = stored_catalogue(database)
    if stored is None:
        create_indexes(database)
    if stored != catalogue.fingerprint:
        database.writing(lambda transaction: _write_catalogue(transaction, catalogue))


def create_indexes(database: Database) -> None:
    # Labels are listed in the order in which the server first met them, and the mark should come last.
    database.write("UNWIND $labels AS label CALL db.createLabel(label)", labels=[*NODES, MARK])
    database.writing(_create_indexes)
    database.read("CALL db.awaitIndexes(300)")


def lock(transaction: Transaction) -> None:
    """Writers take turns: two that each added a report of one accident would otherwise miss each other."""
    transaction.run(
        f"MERGE {STORE} ON CREATE SET store:Store, store.format = $format SET store.busy = true REMOVE store.busy",
        format=FORMAT,
    ).consume()


def _create_indexes(transaction: Transaction) -> None:
    for statement in index_statements().values():
        transaction.run(statement).consume()


def _write_catalogue(transaction: Transaction, catalogue: Catalogue) -> None:
    lock(transaction)
    graph = Subgraph()
    for row in shipped("accident_types"):
        names = {"name": row["name_en"], "name_zh": row["name_zh"]}
        graph.node(uid("AccidentType", row["type"]), None, code=row["type"], group=row["group"], **names)
    for row in shipped("parts"):
        graph.node(uid("CranePart", row["code"]), None, code=row["code"], name=row["name_en"], name_zh=row["name_zh"])
    for code, risk in catalogue.items():
        node = graph.node(
            uid("Risk", code),
            None,
            code=code,
            name=risk.name_en,
            name_zh=risk.name_zh,
            parent=risk.parent or None,
            structural=risk.structural,
            synonyms=risk.wordings[2:],
            **{"class": risk.risk_class},
        )
        control = graph.node(
            uid("Control", code),
            None,
            code=code,
            name=risk.control_en or f"Prevent: {risk.name_en}",
            name_zh=risk.control_zh or f"防范：{risk.name_zh}",
            check=risk.check_en or None,
            check_zh=risk.check_zh or None,
            check_source=risk.check_source if risk.check_en or risk.check_zh else None,
        )
        graph.edge(control, "MITIGATES", node)
        if risk.part:
            graph.edge(node, "LOCATED_IN", uid("CranePart", risk.part))
    transaction.run(f"MATCH (:Risk:{MARK})-[old:LOCATED_IN|MITIGATES]-(:{MARK}) DELETE old").consume()
    graph.write(transaction)
    drop_derived_scores(transaction)
    drop_retired_risks(transaction)
    transaction.run(f"MATCH {STORE} SET store.catalogue = $catalogue", catalogue=catalogue.fingerprint).consume()


def drop_derived_scores(transaction: Transaction) -> None:
    """They go with what they were made from, so that a crash before they are made again leaves none that is stale."""
    query = f"MATCH (n:{MARK}) WHERE n.uid STARTS WITH $prefix DETACH DELETE n"
    transaction.run(query, prefix=DERIVED_SCORES).consume()


def drop_retired_risks(transaction: Transaction) -> None:
    """An entry that has left the catalogue stays only while a report refers to it."""
    for label in ("Risk", "Control"):
        transaction.run(f"MATCH (n:{label}:{MARK}) WHERE NOT (n)--() DELETE n").consume()

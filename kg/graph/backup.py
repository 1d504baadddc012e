"""The product's nodes and relationships, to and from a gzip file of JSON lines."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from kg.domain.errors import InputError
from kg.domain.progress import Progress
from kg.graph.database import Database, Row, Transaction
from kg.graph.schema import FORMAT, MARK, STORE
from kg.graph.setup import lock

_DUMPS = {
    "node": f"MATCH (n:{MARK}) RETURN labels(n), properties(n)",
    "edge": f"MATCH (a:{MARK})-[r]->(b:{MARK}) RETURN a.uid, type(r), b.uid, properties(r)",
}
_LOADS = {
    "node": "UNWIND $rows AS row CREATE (n:$(row[0])) SET n = row[1]",
    "edge": f"UNWIND $rows AS row MATCH (a:{MARK} {{uid: row[0]}}) MATCH (b:{MARK} {{uid: row[2]}}) "
    "CREATE (a)-[r:$(row[1])]->(b) SET r = row[3]",
}
_HOLDS_DATA = f"""
    MATCH (n:{MARK}) WHERE NOT n:Store|Risk|Control|CranePart|AccidentType|SafetyFactor
    AND NOT EXISTS {{ MATCH {STORE} WHERE store.restoring }} RETURN 1 LIMIT 1
"""
_CLEAR = f"MATCH (n:{MARK}) WHERE NOT n:Store WITH n LIMIT 5000 DETACH DELETE n RETURN count(*)"
_BATCH = 1000


def write_backup(transaction: Transaction, file: Path) -> Row:
    """Writers wait meanwhile, so it is of one moment."""
    lock(transaction)
    counts = dict.fromkeys(_DUMPS, 0)
    with gzip.open(file, "wt", 4, "utf-8") as lines:
        print(json.dumps(["crane-kg", FORMAT]), file=lines)
        for kind, query in _DUMPS.items():
            for record in transaction.run(query):
                counts[kind] += 1
                row = json.dumps([kind, *record], ensure_ascii=False, default=lambda day: {"$date": day.iso_format()})
                print(row, file=lines)
        print(json.dumps(["end"]), file=lines)
    return {"nodes": counts["node"], "relationships": counts["edge"]}


def restore_backup(database: Database, file: Path, replace: bool, progress: Progress) -> Row:
    """A large graph does not fit in one transaction, so until the last the graph is marked as unfinished."""
    counts = Counter(row[0] for row in _rows(file))

    def begin(transaction: Transaction) -> None:
        lock(transaction)
        if not replace and transaction.run(_HOLDS_DATA).value():
            raise InputError("the graph is not empty; back it up, then add --replace")
        transaction.run(f"MATCH {STORE} SET store.restoring = true").consume()

    database.writing(begin)
    while database.writing(lambda transaction: transaction.run(_CLEAR).value()[0]):
        pass
    state, done = {"uid": "Store", "format": FORMAT}, 0
    for kind, rows in groupby(_rows(file), lambda row: row[0]):
        while batch := [row[1:] for row in islice(rows, _BATCH)]:
            done += len(batch)
            state = next((row[1] for row in batch if kind == "node" and "Store" in row[0]), state)
            database.write(_LOADS[kind], rows=[row for row in batch if row[1] is not state])
            progress.step("Restoring", done, counts.total())
    database.write(f"MATCH {STORE} SET store = $state", state=state)
    return {"nodes": counts["node"], "relationships": counts["edge"]}


def _rows(file: Path) -> Iterator[list[Any]]:
    def dated(record: Row) -> object:
        return date.fromisoformat(record["$date"]) if "$date" in record else record

    try:
        with gzip.open(file, "rt", encoding="utf-8", newline="\n") as lines:
            name, version = json.loads(lines.readline())
            if name != "crane-kg":
                raise ValueError(name)
            if version > FORMAT:
                raise InputError(f"{file} is in format {version}, and this release reads {FORMAT}; upgrade crane-kg")
            while (row := json.loads(lines.readline(), object_hook=dated)) != ["end"]:
                if row[0] not in _LOADS:
                    raise ValueError(row[0])
                yield row
            # The checksum is tested at the end of the file.
            lines.read()
    except FileNotFoundError:
        raise InputError(f"{file}: there is no such file; check the path") from None
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, TypeError, LookupError):
        raise InputError(f"{file} is damaged or is no backup; name a file that `kg backup` wrote") from None

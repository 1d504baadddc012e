"""Writing the graph's tables, or its causal network, to files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kg.api.capability import base_of
from kg.api.new_files import check_free
from kg.api.results import Record
from kg.api.workspace import Workspace
from kg.domain.cases import Case, Filters
from kg.domain.errors import InputError
from kg.graph.cases import load_cases
from kg.graph.database import Transaction
from kg.graph.exporting import stored_table
from kg.mining.network import Edge, Tally
from kg.render.networks import graphml_file, pajek_file
from kg.render.sheets import Table, csv_file, workbook_file

TABLES = ("accidents", "reports", "findings", "links", "parties", "nodes", "causes")
_SUFFIXES = {".csv": "csv", ".xlsx": "xlsx", ".graphml": "graphml", ".net": "pajek"}
_NODE_COLUMNS = ("code", "name", "name_zh", "kind", "class", "part", "accidents")


class Export:
    """The files are settled, and checked, before anything is read."""

    def __init__(self, path: Path, form: str | None, table: str | None, overwrite: bool) -> None:
        implied = _SUFFIXES.get(path.suffix.lower())
        self.form = form or implied or ("csv" if path.is_dir() or not path.suffix else "")
        if self.form not in _SUFFIXES.values():
            raise InputError(f"end {path} in {', '.join(_SUFFIXES)}, or give --format csv, xlsx, graphml or pajek")
        if implied not in (None, self.form):
            raise InputError(f"{path} is no name for a {self.form} file; change its ending, or leave out the format")
        if table and table not in TABLES:
            raise InputError(f"{table!r} is no table; write one of {', '.join(TABLES)}")
        tables: Sequence[str] = [table] if table else TABLES
        if self.form in ("graphml", "pajek"):
            if table:
                raise InputError(f"a {self.form} file holds the causal network; leave out --table")
            self.files: dict[Path, Sequence[str]] = {path: ("nodes", "causes")}
        elif self.form == "xlsx":
            self.files = {path: tables}
        else:
            self.files = {path: tables[:1]} if implied else {path / f"{name}.csv": [name] for name in tables}
        for file in self.files:
            check_free(file, overwrite)

    def write(self, workspace: Workspace, filters: Filters, named: Callable[[str], Record], lang: str) -> list[Record]:
        catalogue = workspace.catalogue
        cases, tables = workspace.database.reading(partial(self._read, workspace, filters))
        tally = Tally.of(cases)
        edges = tally.edges()
        nodes = [
            named(code)
            | {"kind": "AccidentType" if code.islower() else "Risk", "class": risk and risk.risk_class}
            | {"part": risk and (risk.part or None), "accidents": count}
            for (code, other), count in sorted(tally.together.items())
            if code == other
            for risk in [catalogue.get(code)]
        ]
        tables["nodes"] = [_NODE_COLUMNS, *([node[name] for name in _NODE_COLUMNS] for node in nodes)]
        tables["causes"] = [Edge._fields, *edges]

        def content(names: Sequence[str]) -> bytes:
            if self.form == "csv":
                return csv_file(tables[names[0]])
            if self.form == "xlsx":
                return workbook_file({name: tables[name] for name in names}, lang)
            return (graphml_file if self.form == "graphml" else pajek_file)(nodes, edges, lang)

        # All are made before the first is written, so that an error in one leaves none.
        for file, made in {file: content(names) for file, names in self.files.items()}.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(made)
        base = base_of(cases)
        return [
            {"file": str(file), "table": name, "rows": len(tables[name]) - 1, "base": base}
            for file, names in self.files.items()
            for name in names
        ]

    def _read(
        self, workspace: Workspace, filters: Filters, transaction: Transaction
    ) -> tuple[list[Case], dict[str, Table]]:
        cases = load_cases(transaction, workspace.catalogue, filters)
        kept = [code for code, risk in workspace.catalogue.items() if filters.keeps(risk)]
        risks = kept if filters.risk_class or filters.structural else None
        stored = [name for names in self.files.values() for name in names if name not in ("nodes", "causes")]
        return cases, {name: stored_table(transaction, name, filters, risks) for name in stored}

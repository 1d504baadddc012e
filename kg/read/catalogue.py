"""A user's own catalogue entries, synonyms and checks."""

from pathlib import Path

from kg.domain.catalogue import COLUMNS, Catalogue
from kg.domain.errors import InputError
from kg.read.normalise import clean_line
from kg.read.table import column_key, read_tables


def read_catalogue(path: Path) -> Catalogue:
    """The shipped catalogue with the rows of a table."""
    known = {column_key(column): column for column in COLUMNS} | {"name": "name_en"}
    try:
        table = read_tables(path, lambda row: "code" in map(column_key, row), "column 'code'")[0]
        if unknown := [name for name in table.header if name and column_key(name) not in known]:
            raise InputError(f"the column {unknown[0]!r} is none of {', '.join(COLUMNS)}")
        columns = [known.get(column_key(name), "") for name in table.header]
        if ragged := [number for number, row in table.rows.items() if any(row[len(columns) :])]:
            raise InputError(f"row {ragged[0]} has more cells than the header; put quotes around the synonyms")
        # Wordings must be spelt as the reports' text will be.
        rows = {
            number: {column: clean_line(cell) for column, cell in zip(columns, row, strict=False)}
            for number, row in table.rows.items()
        }
        return Catalogue.shipped().extended(rows)
    except (InputError, OSError) as error:
        raise InputError(f"{path}: {error}") from None

"""A csv, workbook or jsonl file becomes rows of text under a header."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path

from kg.domain.errors import InputError
from kg.read.archives import check_unpacked_size
from kg.read.text import decoded

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".jsonl")
_HEADER_WITHIN = 30

Grid = Iterable[list[str]]


@dataclass(frozen=True)
class Table:
    """`rows` holds each row that is not empty, by its number as a spreadsheet shows it."""

    sheet: str
    header: list[str]
    rows: dict[int, list[str]]


def column_key(name: str) -> str:
    """A header without its case, spacing or bracketed unit."""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", name)).casefold()


def read_tables(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> list[Table]:
    """Every sheet that has a header. `wanted` says, for the error, what a header needs."""
    suffix = path.suffix.lower()
    if suffix == ".jsonl":
        sheets = {"": [_json_grid(decoded(path))]}
    elif suffix in (".xlsx", ".xls"):
        sheets = {name: [grid] for name, grid in workbook_grids(path)}
    else:
        text = decoded(path)
        sheets = {"": [csv_grid(text, separator) for separator in ",;\t|"]}
    tables = []
    first_rows = []
    for sheet, readings in sheets.items():
        for grid in readings:
            rows = enumerate(grid, 0 if suffix == ".jsonl" else 1)
            for _, row in islice(rows, _HEADER_WITHIN):
                first_rows.append([cell for cell in row if cell])
                if is_header(row):
                    body = {number: cells for number, cells in rows if any(cells) and cells != row}
                    tables.append(Table(sheet, row, body))
                    break
            else:
                continue
            break
    if not tables:
        seen = next((row for row in first_rows if len(row) > 1), [])
        names = ", ".join(cell[:24] for cell in seen[:12]) or "none"
        raise InputError(f"it has no {wanted}. Its columns: {names}")
    return tables


def csv_grid(text: str, separator: str) -> Grid:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return ([cell.strip() for cell in row] for row in reader)


def workbook_grids(path: Path) -> Iterator[tuple[str, Grid]]:
    from python_calamine import CalamineWorkbook

    if path.suffix.lower() == ".xlsx":
        check_unpacked_size(path)
    with CalamineWorkbook.from_path(str(path)) as book:
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield name, [[_cell(value) for value in row] for row in rows]


def _json_grid(text: str) -> Grid:
    records = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            records.append(json.loads(line) if line.strip() else {})
        except ValueError as error:
            raise InputError(f"line {number} is not JSON ({error}); write one object a line") from None
        if not isinstance(records[-1], dict):
            raise InputError(f"line {number} is not an object; write one object a line")
    header = list(dict.fromkeys(name for record in records for name in record))
    return [header, *([_cell(record.get(name)) for name in header] for record in records)]


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else str(value).strip()

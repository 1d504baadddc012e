"""Tables as files for a spreadsheet. Text stays text: none of it becomes a formula or a link."""

import csv
import io
from collections.abc import Mapping, Sequence

from kg.domain.errors import InputError
from kg.domain.tables import inert
from kg.domain.words import say

# The header, then the rows.
Table = Sequence[Sequence[object]]
_MOST_ROWS = 1_048_576


def csv_file(table: Table) -> bytes:
    """With a byte-order mark, without which Excel misreads Chinese."""
    text = io.StringIO()
    csv.writer(text).writerows([inert(_cell(value)) for value in row] for row in table)
    return text.getvalue().encode("utf-8-sig")


def workbook_file(tables: Mapping[str, Table], lang: str) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for name, (header, *rows) in tables.items():
            if len(rows) >= _MOST_ROWS:
                raise InputError(f"{name} has {len(rows)} rows, more than a sheet holds; add filters, or write CSV")
            sheet = book.add_worksheet(say(f"table {name}", lang))
            for column, key in enumerate(map(str, header)):
                sheet.write_string(0, column, say(key, lang), bold)
                longest = max((len(str(row[column] or "").encode()) for row in rows[:200]), default=0)
                sheet.set_column(column, column, min(max(longest, len(key)) + 4, 60))
            for number, row in enumerate(rows, 1):
                for column, value in enumerate(map(_cell, row)):
                    if isinstance(value, str):
                        # XlsxWriter takes text between <r> and </r> for its own XML.
                        sheet.write_string(number, column, f"{value} " if value.endswith("</r>") else value)
                    else:
                        sheet.write(number, column, value)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows), len(header) - 1)
    return file.getvalue()


def _cell(value: object) -> object:
    return "; ".join(value) or None if isinstance(value, list) else value

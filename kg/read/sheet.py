"""A table's cells by field, whatever its columns are called. A bad cell is named by row and column."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import TypeVar

from kg.domain.errors import InputError
from kg.read import cells
from kg.read.table import Table, column_key

Value = TypeVar("Value")


class Sheet:
    """`names` gives each field's possible headers, likeliest first. A blank cell is None."""

    def __init__(self, table: Table, names: Mapping[str, Sequence[str]]) -> None:
        self.table = table
        keys = [column_key(name) for name in table.header]
        self.places = {
            field: keys.index(found[0])
            for field, listed in names.items()
            if (found := [key for key in map(column_key, listed) if key in keys])
        }

    def cell(self, number: int, field: str) -> str:
        row = self.table.rows[number]
        if any(row[len(self.table.header) :]):
            raise self.error(number, "it has more cells than the header; put quotes around text with the separator")
        place = self.places.get(field, len(row))
        return "" if place >= len(row) or cells.is_blank(row[place]) else row[place]

    def header(self, field: str) -> str:
        return self.table.header[self.places[field]]

    def value(self, number: int, field: str, read: Callable[[str], Value]) -> Value | None:
        """`read` raises a ValueError whose words follow the cell, such as "is no count"."""
        cell = self.cell(number, field)
        try:
            return read(cell) if cell else None
        except ValueError as error:
            raise self.error(number, f"{cell[:40]!r} under {self.header(field)!r} {error}") from None

    def date(self, number: int) -> date | None:
        """The field `date`."""
        return self.value(number, "date", lambda cell: cells.read_date(cell, self._day_first))

    def yuan(self, number: int, field: str) -> int | None:
        return self.value(number, field, lambda cell: cells.read_yuan(cell, self.header(field)))

    def error(self, number: int, problem: str) -> InputError:
        sheet = f" of sheet {self.table.sheet!r}" if self.table.sheet else ""
        return InputError(f"row {number}{sheet}: {problem}")

    @cached_property
    def _day_first(self) -> bool | None:
        place = self.places["date"]
        return cells.day_comes_first(row[place] for row in self.table.rows.values() if place < len(row))

"""Pairwise comparison matrices: bare or with names, one or several to a sheet."""

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from kg.domain.errors import InputError
from kg.domain.judgements import Judgements
from kg.read.cells import is_blank, read_number
from kg.read.forms import reading, tidy
from kg.read.table import Grid, column_key, csv_grid, workbook_grids
from kg.read.text import decoded

Rows = list[tuple[int, list[str]]]
# A pair whose product is further than this from 1 contradicts itself.
_CONTRADICTION = 0.1
# Coarser rounding, such as 0.3 for a third, would hide inconsistency, so the larger cell stands for both.
_HARMLESS = 0.002


def read_matrices(path: Path) -> list[Judgements]:
    with reading(path):
        if path.suffix.lower() in (".xlsx", ".xls"):
            sheets = {name: _rows(grid) for name, grid in workbook_grids(path)}
        else:
            text = decoded(path)
            sheets = {"": max((_rows(csv_grid(text, separator)) for separator in ";\t|,"), key=_ratios_in)}
        found = [_matrix(path, sheet, above, block) for sheet, rows in sheets.items() for above, block in _blocks(rows)]
        if not found:
            raise InputError("it holds no matrix; write a square of ratios such as 1, 3 and 1/3")
        return found


def read_ratio(cell: str) -> float:
    """3, 0.333, 0,333, 1/3 or e^(2/4). Anything else is a ValueError."""
    words = "".join(unicodedata.normalize("NFKC", cell).replace("⁄", "/").lower().split()).lstrip("='")
    power = re.fullmatch(r"(?:e\^|exp)[({]?([^(){}]+)[)}]?", words)
    top, slash, bottom = (power[1] if power else words).partition("/")
    try:
        value = read_number(top, "," in top) / (read_number(bottom, "," in bottom) if slash else 1)
        return math.exp(value) if power else value
    except ArithmeticError:
        raise ValueError(cell) from None


def _is_ratio(cell: str) -> bool:
    with suppress(ValueError):
        return read_ratio(cell) is not None
    return False


def _ratios_in(rows: Rows) -> int:
    return sum(count for _, row in rows if (count := sum(map(_is_ratio, row))) > 1)


def _rows(grid: Grid) -> Rows:
    """The rows that hold something, without the empty columns around them."""
    rows = [(number, row) for number, row in enumerate(grid, 1) if any(row)]
    filled = {number: [place for place, cell in enumerate(row) if cell] for number, row in rows}
    margin = min((filled[number][0] for number, row in rows if len(filled[number]) > 1), default=0)
    return [(number, row[min(margin, filled[number][0]) : filled[number][-1] + 1]) for number, row in rows]


def _blocks(rows: Rows) -> Iterator[tuple[list[list[str]], Rows]]:
    """Each matrix's rows, with the lines of text above them."""
    above: list[list[str]] = []
    while rows:
        first = rows[0][1]
        counting = first[1:] == [str(count) for count in range(1, len(first))] and not _is_ratio(first[0])
        numbered_header = counting and len(rows) > 1 and rows[1][1][:2] == ["1", "1"]
        if numbered_header or not any(map(_is_ratio, first)):
            above, rows = [*above, first], rows[1:]
            continue
        run = next((at for at, (_, row) in enumerate(rows) if not any(map(_is_ratio, row))), len(rows))
        numbered = bool(above) and above[-1][1:2] == ["1"] == first[1:2]
        labelled = numbered or not any(_is_ratio(row[0]) for _, row in rows[:run])
        size = max(len(row) for _, row in rows[:run]) - labelled
        if size < 2 or run % size:
            raise InputError(
                f"the matrix from row {rows[0][0]} has {run} rows and {size} columns of judgements; "
                "it must be square, and compare at least two items"
            )
        for start in range(0, run, size):
            yield above, [(number, row if labelled else ["", *row]) for number, row in rows[start : start + size]]
        above, rows = [], rows[run:]


def _matrix(path: Path, sheet: str, above: list[list[str]], block: Rows) -> Judgements:
    size, labels = len(block), [tidy(row[0]) for _, row in block]
    header = [tidy(cell) for cell in above[-1]] if above and len(above[-1]) in (size, size + 1) else []
    items = header[-size:] or (labels if any(labels) else [str(place + 1) for place in range(size)])
    keys, where = [column_key(item) for item in items], f" of sheet {sheet!r}" if sheet else ""
    if not all(keys) or len(set(keys)) < size:
        raise InputError(f"the matrix from row {block[0][0]}{where} needs {size} different names, not {items}")
    if any(labels):
        by_label = {column_key(row[0]): (number, row) for number, row in block}
        if absent := [item for item, key in zip(items, keys, strict=True) if key not in by_label]:
            raise InputError(f"the matrix from row {block[0][0]}{where} has a column {absent[0]!r} but no such row")
        block = [by_label[key] for key in keys]
    cells = [[*row[1:], *[""] * size][:size] for _, row in block]

    def place(row: int, column: int) -> str:
        return f"row {block[row][0]}{where}, column {items[column]!r}"

    def value(row: int, column: int) -> float | None:
        cell = cells[row][column]
        if is_blank(cell):
            return None
        if not _is_ratio(cell) or not 0.01 <= read_ratio(cell) <= 100:
            raise InputError(
                f"{place(row, column)}: {cell[:40]!r} is no judgement; write it as 3, 0.333, 1/3 or e^(2/4) "
                "(a spreadsheet turns 1/3 into a date unless you type =1/3)"
            )
        return read_ratio(cell)

    if wrong := [at for at in range(size) if value(at, at) not in (None, 1)]:
        raise InputError(f"{place(wrong[0], wrong[0])}: an item against itself must be 1")
    values, mismatches = [[1.0] * size for _ in items], []
    for i, j in combinations(range(size), 2):
        upper, lower = value(i, j), value(j, i)
        if upper and lower and not _rounded(cells[i][j], cells[j][i]):
            mismatches.append(f"{place(i, j)} ({cells[i][j]}) and {place(j, i)} ({cells[j][i]}) are not reciprocal")
            if abs(math.log(upper * lower)) > _CONTRADICTION:
                raise InputError(f"{mismatches[-1]}; correct one, or leave one empty")
            values[i][j], values[j][i] = upper, lower
        elif upper and lower and abs(upper * lower - 1) < _HARMLESS:
            values[i][j], values[j][i] = upper, lower
        elif upper and upper >= (lower or 0):
            values[i][j], values[j][i] = upper, 1 / upper
        elif lower:
            values[i][j], values[j][i] = 1 / lower, lower
        else:
            raise InputError(f"{place(i, j)} and its mirror cell are both empty; fill in one")
    lines = [next(filter(None, line)) for line in reversed(above[:-1] if header else above)]
    titles = filter(None, (*header[:-size], *lines[:1], sheet, path.stem))
    source = f"{path}{f' [{sheet}]' if sheet else ''}:{min(number for number, _ in block)}"
    return Judgements(source, tuple(items), tuple(map(tuple, values)), tuple(titles), tuple(mismatches))


def _rounded(one: str, other: str) -> bool:
    """Whether two cells could be a ratio and its reciprocal, each rounded or cut where it ends."""
    low = high = 1.0
    for cell in (one, other):
        decimals = re.fullmatch(r"\d*[.,](\d+)", cell)
        ratio = read_ratio(cell)
        # 3.0 is exact, though 0.3 is not; and 0.5 is not to pass for a third.
        error = min(10.0 ** -len(decimals[1]), 0.12 * ratio) if decimals and ratio % 1 else 1e-9
        low, high = low * (ratio - error / 2), high * (ratio + error)
    return low <= 1 <= high

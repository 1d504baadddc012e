"""What the readers of filled-in forms share: questionnaires, project tables and their settings."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path

from python_calamine import CalamineError

from kg.domain.errors import InputError
from kg.read.sheet import Sheet
from kg.read.table import column_key, read_tables

PROJECT = ("project", "project name", "site name", "项目", "项目名称", "工程", "工程名称", "工地")
DATE = ("date", "assessment date", "week", "day", "日期", "评估日期", "检查日期", "填写日期", "周")
_YES = ("yes", "y", "true", "1", "是", "有", "√", "✓", "合格")
_NO = ("no", "n", "false", "0", "否", "无", "×", "不合格")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Errors name the file."""
    try:
        yield
    except (InputError, OSError, CalamineError, csv.Error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def rows_in(
    path: Path, names: Mapping[str, Sequence[str]], enough: Callable[[set[str]], bool], wanted: str
) -> list[tuple[Sheet, int]]:
    """The rows of every sheet whose header has `enough` of the fields in `names`."""
    keys = {field: set(map(column_key, listed)) for field, listed in names.items()}

    def is_header(row: list[str]) -> bool:
        found = set(map(column_key, row))
        return enough({field for field, own in keys.items() if own & found})

    sheets = [Sheet(table, names) for table in read_tables(path, is_header, wanted)]
    for sheet in sheets:
        header = [column_key(name) for name in sheet.table.header]
        if twice := [field for field, place in sheet.places.items() if header.count(header[place]) > 1]:
            raise InputError(f"two columns are called {sheet.header(twice[0])!r}; keep one")
    if not (rows := [(sheet, number) for sheet in sheets for number in sheet.table.rows]):
        raise InputError("it has no rows under its header; fill it in")
    return rows


def tidy(name: str) -> str:
    return " ".join(re.sub(r"\x1b\[[\d;]*m|\x00", "", unicodedata.normalize("NFKC", name)).split())


def yes_or_no(cell: str) -> bool:
    if cell.casefold() not in (*_YES, *_NO):
        raise ValueError("is neither yes nor no")
    return cell.casefold() in _YES


def day_of(sheet: Sheet, number: int, default: date | None) -> date:
    """The row's date. A mistyped year would stay the latest assessment for ever, so the future is refused."""
    day = sheet.date(number) or default or (None if is_filled(sheet, "date") else date.today())
    if day is None:
        raise sheet.error(number, f"it has nothing under {sheet.header('date')!r}; fill it in, or give --date")
    if day > date.today() + timedelta(days=1):
        raise sheet.error(number, f"its date, {day}, is in the future; correct it")
    return day


@lru_cache(maxsize=8)
def is_filled(sheet: Sheet, field: str) -> bool:
    """Whether any row has something in this column."""
    return any(sheet.cell(number, field) for number in sheet.table.rows)

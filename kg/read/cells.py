"""Dates, numbers and money in a table's cells. A cell that cannot be read is a ValueError."""

import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from dateutil import parser

from kg.domain.numbers import ARABIC, CHINESE, UNITS, number

_BLANKS = {
    "",
    "-",
    "--",
    "—",
    "/",
    "?",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "none",
    "unknown",
    "不详",
    "未知",
}
_YEAR_LAST = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(?:\d{4}|\d{2})(?!\d)")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.])\d{3}(?:\1\d{3})*")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def day_comes_first(column: Iterable[str]) -> bool | None:
    """Whether a column's 01/02/2024 is in February; None if no date in it settles that, or they disagree."""
    pairs = [(int(found[1]), int(found[2])) for cell in column if (found := _YEAR_LAST.match(cell))]
    day_first, month_first = any(a > 12 for a, _ in pairs), any(b > 12 for _, b in pairs)
    return None if day_first == month_first else day_first


def read_date(cell: str, day_first: bool | None) -> date:
    if re.fullmatch(r"[2-5]\d{4}(?:\.\d+)?", cell):
        return _SPREADSHEET_EPOCH + timedelta(days=int(float(cell)))
    year_last = _YEAR_LAST.match(cell)
    if year_last and day_first is None and 12 >= int(year_last[1]) != int(year_last[2]) <= 12:
        raise ValueError("could be day first or month first; write it as 2024-01-31")
    words = re.sub(r"\s*[年月]\s*", "-", re.split("[日号]", cell)[0])
    try:
        # A part that is missing would be taken from the default, so two defaults must agree.
        one, other = (
            parser.parse(words, dayfirst=bool(year_last and day_first), default=default, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except (ValueError, OverflowError):
        raise ValueError("is no date; write it as 2024-01-31") from None
    if one != other:
        raise ValueError("is not a whole date; write it as 2024-01-31")
    return one


def read_count(cell: str) -> int:
    try:
        count = 0 if cell == "无" else number(re.sub(r"[\s人名]|[,.]00?$", "", cell))
    except ValueError:
        raise ValueError("is no count; write a whole number") from None
    if count % 1:
        raise ValueError("is no count; write a whole number")
    return int(count)


def comma_is_decimal(cells: Iterable[str]) -> bool | None:
    """Whether 1,234 among these cells is little more than one; None if no number settles that, or they disagree."""
    marks = {mark for cell in cells if (mark := _decimal_mark(_digits(cell)))}
    return marks == {","} if len(marks) == 1 else None


def read_number(cell: str, decimal_comma: bool | None = None) -> float:
    """85.4, 85,4, 1 234.5 or 1e-3. Only 1,234 and 1.234 depend on `decimal_comma`; see `comma_is_decimal`."""
    digits = _digits(cell)
    mark = _decimal_mark(digits)
    if not mark and "," in digits and decimal_comma is None and _GROUPED.fullmatch(digits):
        raise ValueError("could have a decimal comma or a thousands comma; write it as 1.234 or 1234")
    mark = mark or ("," if decimal_comma else ".")
    whole, _, fraction = digits.partition(mark)
    plain = f"{re.sub('[,.]', '', whole) if _GROUPED.fullmatch(whole) else whole}{'.' * bool(fraction)}{fraction}"
    if not re.fullmatch(r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?", plain) or math.isinf(float(plain)):
        raise ValueError("is no number; write it as 12 or 12.5")
    return float(plain)


def _digits(cell: str) -> str:
    return re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", "", unicodedata.normalize("NFKC", cell).replace("−", "-").strip())


def _decimal_mark(digits: str) -> str | None:
    """The decimal mark that a number shows by itself."""
    if not re.fullmatch(r"[-+]?[\d,.]*[,.]\d+(?:[eE][-+]?\d+)?", digits):
        return None
    marks: list[str] = re.findall("[,.]", digits)
    if not _GROUPED.fullmatch(digits):
        return marks[-1]
    return None if len(marks) == 1 else "." if marks[0] == "," else ","


def read_yuan(cell: str, header: str) -> int:
    """A sum in the unit that the cell names or, failing that, its header."""
    units = "|".join(sorted(UNITS, key=len, reverse=True))
    words = re.sub(r"(?i)[\s¥￥约余]|人民币|RMB|CNY", "", cell)
    found = re.fullmatch(f"({ARABIC}|{CHINESE})({units})?(元|yuan)?", words)
    if not found:
        raise ValueError("is no sum in yuan; write it as 1250000 or 125万元")
    in_header = re.search(units, header)
    unit = found[2] or (in_header[0] if in_header and not found[3] else "")
    return round(number(found[1]) * UNITS.get(unit, 1))

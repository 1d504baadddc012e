"""The tab-separated tables that ship with the package."""

import csv
import re
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def shipped(name: str) -> tuple[dict[str, str], ...]:
    with (DATA / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def split(cell: str) -> tuple[str, ...]:
    """The items of a cell that holds a list."""
    return tuple(item.strip() for item in cell.replace("；", ";").split(";") if item.strip())


def inert(value: object) -> object:
    """A cell that a spreadsheet will not take for a formula."""
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*[=+@-]", value) else value

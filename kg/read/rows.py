"""A table with a report in each row."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from kg.domain.accident_types import TYPE_NAMES
from kg.domain.errors import InputError
from kg.domain.provinces import province_named
from kg.domain.records import Document, Facts, Failure
from kg.domain.tables import split
from kg.read import cells
from kg.read.table import Table, column_key, read_tables

Value = TypeVar("Value")

# The likeliest name comes first.
_NAMES = {
    "text": "narrative;finalnarrative;text;reporttext;fulltext;正文;全文;报告正文;报告内容;content;内容;事故经过;"
    "abstract;abstracttext;description;accidentdescription;incidentdescription;事故描述;事故简况;事故概况;简要经过;"
    "经过;描述;文本;body;report;报告;summary",
    "id": "id;reportid;accidentid;incidentid;summarynr;编号;事故编号;报告编号;no;序号",
    "title": "title;headline;标题;事故名称;报告名称",
    "date": "date;eventdate;accidentdate;incidentdate;日期;事故日期;发生日期;事故时间;发生时间;时间",
    "province": "province;省;省份;地区",
    "type": "type;accidenttype;事故类型;事故类别;类型",
    "deaths": "deaths;fatalities;killed;死亡;死亡人数",
    "injuries": "injuries;injured;受伤;受伤人数",
    "serious_injuries": "seriousinjuries;重伤;重伤人数",
    "loss_cny": "losscny;lossyuan;直接经济损失;经济损失;损失",
    "project": "project;projectname;项目;项目名称;工程名称",
}
# Columns that hold more of the report's own words, and the heading under which each joins the text.
_SECTION_COLUMNS = {
    column_key(heading): heading
    for heading in split(
        "事故原因;原因分析;直接原因;间接原因;防范措施;整改措施;Cause;Causes;Direct cause;Direct causes;"
        "Indirect cause;Indirect causes;Root cause;Root causes;Recommendations"
    )
}


@dataclass(frozen=True)
class Columns:
    """The user's choice of columns; None finds one by its name."""

    text: str | None = None
    id: str | None = None


def row_documents(path: Path, source: str, columns: Columns) -> Iterator[Document | Failure]:
    """A document for each row, its text still raw."""
    names = {field: split(listed) for field, listed in _NAMES.items()}
    names |= {field: (column_key(name),) for field, name in vars(columns).items() if name}
    wanted = f"column {columns.text!r}" if columns.text else "column of report text; name it with --text-column"
    tables = read_tables(path, lambda row: any(column_key(cell) in names["text"] for cell in row), wanted)
    if not any(table.rows for table in tables):
        raise InputError("it has a header and no rows")
    seen: Counter[str] = Counter()
    for table in tables:
        sheet = _Sheet(table, names)
        if columns.id and "id" not in sheet.places:
            raise InputError(f"it has no column {columns.id!r}. Its columns: {', '.join(table.header)}")
        prefix = f"{table.sheet}!" if len(tables) > 1 else ""
        for number, row in table.rows.items():
            label = sheet.cell(row, "id") or f"{path.stem}-{prefix}{number}"
            seen[label] += 1
            # Two rows with one id are both kept.
            key = label if seen[label] == 1 else f"{label}~{seen[label]}"
            try:
                yield sheet.document(row, Document(source, label, "", row=key))
            except InputError as error:
                yield Failure(source, f"row {prefix}{number}: {error}")


class _Sheet:
    def __init__(self, table: Table, names: dict[str, tuple[str, ...]]) -> None:
        self.header = table.header
        keys = [column_key(name) for name in table.header]
        self.places = {
            field: keys.index(found[0])
            for field, listed in names.items()
            if (found := [name for name in listed if name in keys])
        }
        self.sections = {
            place: _SECTION_COLUMNS[key]
            for place, key in enumerate(keys)
            if key in _SECTION_COLUMNS and place != self.places["text"]
        }
        self.day_first = cells.day_comes_first(self.cell(row, "date") for row in table.rows.values())

    def cell(self, row: list[str], field: str) -> str:
        place = self.places.get(field, len(row))
        return "" if place >= len(row) or cells.is_blank(row[place]) else row[place]

    def value(self, row: list[str], field: str, read: Callable[[str], Value]) -> Value | None:
        cell = self.cell(row, field)
        try:
            return read(cell) if cell else None
        except ValueError as error:
            raise InputError(f"{cell[:40]!r} under {self.header[self.places[field]]!r} {error}") from None

    def document(self, row: list[str], named: Document) -> Document:
        if any(row[len(self.header) :]):
            raise InputError("it has more cells than the header; put quotes around text that holds the separator")
        parts = [self.cell(row, "text")]
        parts += [f"{name}:\n{row[at]}" for at, name in self.sections.items() if at < len(row) and row[at]]
        if not any(parts):
            raise InputError(f"it has no text under {self.header[self.places['text']]!r}; fill it or delete the row")
        day = doubt = None
        try:
            day = self.value(row, "date", lambda cell: cells.read_date(cell, self.day_first))
        except InputError as error:
            doubt = str(error)
        place = self.cell(row, "province")
        given = Facts(
            date=day,
            province=province_named(place),
            type=TYPE_NAMES.get(self.cell(row, "type").casefold().removesuffix("事故")),
            deaths=self.value(row, "deaths", cells.read_count),
            injuries=self.value(row, "injuries", cells.read_count),
            serious_injuries=self.value(row, "serious_injuries", cells.read_count),
            loss_cny=self.value(
                row, "loss_cny", lambda cell: cells.read_yuan(cell, self.header[self.places["loss_cny"]])
            ),
        )
        return replace(
            named,
            text="\n\n".join(parts),
            title=self.cell(row, "title"),
            given=given,
            given_project=self.cell(row, "project") or None,
            date_doubt=doubt,
        )

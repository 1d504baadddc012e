"""A table with a report in each row."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kg.domain.accident_types import TYPE_NAMES
from kg.domain.errors import InputError
from kg.domain.provinces import province_named
from kg.domain.records import Document, Facts, Failure
from kg.domain.tables import split
from kg.read import cells
from kg.read.sheet import Sheet
from kg.read.table import column_key, read_tables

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
        sheet = Sheet(table, names)
        if columns.id and "id" not in sheet.places:
            raise InputError(f"it has no column {columns.id!r}. Its columns: {', '.join(table.header)}")
        prefix = f"{table.sheet}!" if len(tables) > 1 else ""
        headings = {
            place: _SECTION_COLUMNS[key]
            for place, key in enumerate(map(column_key, table.header))
            if key in _SECTION_COLUMNS and place != sheet.places["text"]
        }
        for number in table.rows:
            try:
                label = sheet.cell(number, "id") or f"{path.stem}-{prefix}{number}"
                seen[label] += 1
                # Two rows with one id are both kept.
                key = label if seen[label] == 1 else f"{label}~{seen[label]}"
                yield _filled(Document(source, label, "", row=key), sheet, number, headings)
            except InputError as error:
                yield Failure(source, str(error))


def _filled(named: Document, sheet: Sheet, number: int, headings: dict[int, str]) -> Document:
    row = sheet.table.rows[number]
    parts = [sheet.cell(number, "text")]
    parts += [f"{name}:\n{row[at]}" for at, name in headings.items() if at < len(row) and row[at]]
    if not any(parts):
        raise sheet.error(number, f"it has no text under {sheet.header('text')!r}; fill it or delete the row")
    day = doubt = None
    try:
        day = sheet.date(number)
    except InputError as error:
        doubt = str(error)
    given = Facts(
        date=day,
        province=province_named(sheet.cell(number, "province")),
        type=TYPE_NAMES.get(sheet.cell(number, "type").casefold().removesuffix("事故")),
        deaths=sheet.value(number, "deaths", cells.read_count),
        injuries=sheet.value(number, "injuries", cells.read_count),
        serious_injuries=sheet.value(number, "serious_injuries", cells.read_count),
        loss_cny=sheet.yuan(number, "loss_cny"),
    )
    return replace(
        named,
        text="\n\n".join(parts),
        title=sheet.cell(number, "title"),
        given=given,
        given_project=sheet.cell(number, "project") or None,
        date_doubt=doubt,
    )

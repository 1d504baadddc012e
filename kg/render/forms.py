"""Empty forms as workbooks: the workers' questionnaire, a project's marks and its roster."""

import io
from collections.abc import Mapping, Sequence

import xlsxwriter

from kg.domain.factors import Factors, Questionnaire
from kg.domain.tables import shipped
from kg.domain.words import named, say
from kg.read.answers import ABOUT
from kg.read.inspections import ROSTER

_ROWS = 2000


def worker_form(questionnaire: Questionnaire, lang: str) -> bytes:
    wordings = _wordings(lang)
    names = {factor.code: named(factor.names(), lang) for factor in questionnaire.factors}
    questions = [
        [item.column, wordings[item.column], names.get(item.factor) or say("own state", lang), "1   2   3   4   5"]
        for item in questionnaire.items
    ]
    scale = "; ".join(f"{place} = {say(f'answer {place}', lang)}" for place in range(1, 6))
    about = [say("worker id" if field == "id" else f"column {field}", lang) for field in ABOUT]
    rule = {"validate": "integer", "criteria": "between", "minimum": 1, "maximum": 5}
    columns = [f"{code} ({question})" for code, question, *_ in questions]
    return _workbook(about, columns, rule, [say("worker form", lang), scale], questions, lang)


def project_form(factors: Factors, lang: str) -> bytes:
    wordings = _wordings(lang)
    criteria = {factor.criterion for factor in factors.values()}
    marked = [factor for factor in factors.values() if factor.code not in criteria]
    guide = [
        [each.code, wordings.get(each.code, ""), named(each.names(), lang), named(criterion.names(), lang)]
        for each in marked
        for criterion in [factors[each.criterion or each.code]]
    ]
    about = [say(f"column {field}", lang) for field in ("project", "date")]
    rule = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": 100}
    return _workbook(about, [f"{row[0]} ({row[2]})" for row in guide], rule, [say("project form", lang)], guide, lang)


def roster_form(lang: str) -> bytes:
    headers = [names[lang == "zh"] for names in ROSTER.values()]
    rule = {"validate": "list", "source": ["是", "否", "不适用"] if lang == "zh" else ["yes", "no", "n/a"]}
    return _workbook([say("worker id", lang), *headers[:2]], headers[2:], rule, [say("roster form", lang)], [], lang)


def _wordings(lang: str) -> dict[str, str]:
    return {row["item"]: row[lang] for row in shipped("questions")}


def _workbook(
    about: Sequence[str],
    columns: Sequence[str],
    rule: Mapping[str, object],
    notes: Sequence[str],
    guide: Sequence[Sequence[str | None]],
    lang: str,
) -> bytes:
    """A sheet to fill in, whose `columns` keep to `rule`, and a sheet to print."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as book:
        wrapped = {"text_wrap": True, "valign": "top"}
        sheet, page = (book.add_worksheet(say(name, lang)) for name in ("sheet to fill", "sheet to read"))
        last = len(about) + len(columns) - 1
        sheet.write_row(0, 0, [*about, *columns], book.add_format(wrapped | {"bold": True, "bg_color": "#E8EEF4"}))
        # As text, an id keeps its leading zeros.
        sheet.set_column(0, 0, 20, book.add_format({"num_format": "@"}))
        sheet.set_column(1, last, 20)
        sheet.set_row(0, 80)
        sheet.freeze_panes(1, 1)
        sheet.data_validation(1, len(about), _ROWS, last, dict(rule))
        for column, width in enumerate((7, 62, 28, 20)):
            page.set_column(column, column, width, book.add_format(wrapped))
        for number, note in enumerate(notes):
            page.merge_range(number, 0, number, 3, note, book.add_format(wrapped))
            page.set_row(number, 24 if number else 64)
        for number, row in enumerate(guide, len(notes) + 1):
            page.write_row(number, 0, row)
        page.fit_to_pages(1, 0)
    return file.getvalue()

"""Workers' answers, and the mapping that describes a user's own questionnaire. Names are never read."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from kg.domain.errors import InputError
from kg.domain.factors import FIVE_POINTS, STATE, Factor, Factors, Item, Questionnaire, Response
from kg.domain.language import HAN
from kg.domain.tables import split
from kg.domain.words import say
from kg.read.cells import read_number
from kg.read.factors import factor_named
from kg.read.forms import DATE, PROJECT, day_of, reading, rows_in, tidy
from kg.read.sheet import Sheet

ABOUT = {
    "id": ("worker id", "worker", "employee id", "id", "工号", "工人编号", "编号"),
    "date": DATE,
    "project": PROJECT,
    "trade": ("trade", "occupation", "job", "工种"),
    "age": ("age", "年龄"),
    "experience": ("experience", "years of experience", "工龄", "工作年限"),
}
_MAPPING = {"item": ("item", "column", "题目"), "factor": ("factor", "因素"), "answers": ("answers", "选项")}
# Where each band after the first begins.
_BANDS = {"age": (27, 36, 45, 54), "experience": (2, 6, 11)}
_PERSONAL = re.compile(rf"\d{{17}}[\dXx]|1[3-9]\d{{9}}|[{HAN}·]{{2,}}|[^\W\d]{{2,}}(?:,? [^\W\d]{{2,}})+")


def read_mapping(path: Path, factors: Factors) -> Questionnaire:
    """A factor that is not among `factors` is the user's own; with any such, all weigh the same."""
    known = {code: factor for code, factor in factors.items() if factor.kind == "worker"}
    asked: dict[str, Factor] = {}
    items: dict[str, Item] = {}
    columns = {}
    with reading(path):
        for sheet, number in rows_in(path, _MAPPING, {"item", "factor"}.issubset, "columns 'item' and 'factor'"):
            column, name = sheet.cell(number, "item"), tidy(sheet.cell(number, "factor"))
            if not (column and name) or column in items:
                raise sheet.error(number, "each row needs a factor, and an item that no other row has")
            if name.lower() in ABOUT:
                columns[name.lower()] = column
                continue
            code = STATE
            if name.lower() not in (STATE, "状态"):
                factor = factor_named(name, known | asked) or Factor(name, name, name)
                code, asked[factor.code] = factor.code, factor
            items[column] = Item(column, code, sheet.value(number, "answers", _scale) or FIVE_POINTS)
        if not any(factor.weight for factor in asked.values()):
            raise InputError("it ties no item to a factor with a weight; `kg factors` lists them")
    own = asked.keys() - known.keys()
    weighted = (replace(factor, weight=1.0) if own else factor for factor in asked.values())
    return Questionnaire(tuple(weighted), tuple(items.values()), columns)


def read_answers(path: Path, questionnaire: Questionnaire, day: date | None, identified: bool) -> list[Response]:
    """If `identified`, each row needs an id, and a worker answers once a day."""
    names: dict[str, Sequence[str]] = {**ABOUT, **{field: [own] for field, own in questionnaire.columns.items()}}
    readers = {f"item {item.column}": (item.column, _answer_reader(item)) for item in questionnaire.items}
    names |= {field: [column] for field, (column, _) in readers.items()}
    wanted = f"columns of answers, such as {questionnaire.items[0].column!r} (another questionnaire needs --mapping)"
    responses: dict[object, Response] = {}
    with reading(path):
        rows = rows_in(path, names, lambda found: len(found & readers.keys()) >= min(2, len(readers)), wanted)
        needed = [*questionnaire.columns, *(f"item {i.column}" for i in questionnaire.items if i.factor != STATE)]
        for sheet, number in rows:
            if absent := [field for field in needed if field not in sheet.places]:
                raise InputError(f"it has no column {names[absent[0]][0]!r}; add it, empty if it was not asked")
            answers = {column: sheet.value(number, field, read) for field, (column, read) in readers.items()}
            response = Response(
                _worker_id(sheet, number) if identified else str(number),
                day_of(sheet, number, day) if identified else date.min,
                {column: answer for column, answer in answers.items() if answer},
                tidy(sheet.cell(number, "project")) or None,
                tidy(sheet.cell(number, "trade")).lower() or None,
                *(sheet.value(number, field, partial(_band, starts)) for field, starts in _BANDS.items()),
            )
            key = (response.project, response.id, response.date) if identified else len(responses)
            if responses.setdefault(key, response) is not response:
                raise sheet.error(number, f"worker {response.id} already has answers on {response.date}; keep one row")
    return list(responses.values())


def _scale(cell: str) -> tuple[str, ...]:
    if ends := re.fullmatch(r"(\d\d?) *(?:\.\.|-|to) *(\d\d?)", cell):
        first, last = int(ends[1]), int(ends[2])
        step = 1 if last > first else -1
        answers = tuple(map(str, range(first, last + step, step)))
    else:
        answers = split(cell)
    if not 2 <= len(answers) == len(set(map(_answer_key, answers))):
        raise ValueError("is no scale; list the answers from the least safe, as 1..5, 5..1 or never; often; always")
    return answers


def _answer_key(answer: str) -> str | float:
    with suppress(ValueError):
        return read_number(answer, "," in answer)
    return tidy(answer).casefold()


def _answer_reader(item: Item) -> Callable[[str], int]:
    places = {_answer_key(answer): place for place, answer in enumerate(item.answers, 1)}
    if item.answers == FIVE_POINTS:
        places |= {say(f"answer {place}", lang): place for place in range(1, 6) for lang in ("en", "zh")}

    def read(cell: str) -> int:
        if (key := _answer_key(cell)) not in places:
            raise ValueError(f"is none of {'; '.join(item.answers)}")
        return places[key]

    return read


def _worker_id(sheet: Sheet, number: int) -> str:
    worker = tidy(sheet.cell(number, "id"))
    if not worker:
        raise sheet.error(number, "it has no worker id; give each worker one in a column 'id' or '工号'")
    if _PERSONAL.fullmatch(worker):
        problem = "looks like a name, an identity number or a phone number, which are not stored; use a staff number"
        raise sheet.error(number, f"the cell under {sheet.header('id')!r} {problem}")
    return worker


def _band(starts: Sequence[int], cell: str) -> str:
    """Years become a band, which is all that is stored."""
    if re.fullmatch(r"\d\d? ?(?:[-–~] ?\d\d?|\+)|[<>] ?\d\d?|\d\d?[岁年]?以[上下]", tidy(cell).rstrip("岁年")):
        return tidy(cell)
    years = _answer_key(re.sub(r"(?i)\s*(?:岁|年|years?)$", "", cell))
    if isinstance(years, str) or not 0 <= years < 100:
        raise ValueError("is no number of years; write it as 35, or as a band such as 30-45")
    at = bisect_right(starts, years)
    return f"{starts[-1]}+" if at == len(starts) else f"{starts[at - 1] if at else 0}-{starts[at] - 1}"

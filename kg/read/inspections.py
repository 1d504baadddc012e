"""Projects' marks, a site's real-name roster, and series of scores."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from kg.domain.errors import InputError
from kg.domain.factors import Factors, Inspection
from kg.read.cells import read_count, read_number
from kg.read.forms import DATE, PROJECT, day_of, is_filled, reading, rows_in, tidy, yes_or_no
from kg.read.sheet import Sheet

SCORE = "score"
# The first name of each is the template's in English, and the second in Chinese.
ROSTER = {
    "project": ("project", "项目", *PROJECT),
    "category": ("category", "人员类别", "role", "类别", "岗位类别"),
    "registered": ("registered", "实名登记"),
    "trained": ("trained", "岗前培训", "安全培训"),
    "certified": ("certified", "持证", "是否持证"),
    "health": ("health check", "体检", "健康体检"),
    "contract": ("contract", "劳动合同"),
    "attending": ("attending", "到岗", "是否到岗"),
}
_FROM_ROSTER = {
    "worker": {"registered": "K1", "trained": "K2", "certified": "K3", "health": "K4", "contract": "K5"},
    "manager": {"certified": "K6", "attending": "K7"},
}
_CATEGORIES = dict.fromkeys(("worker", "工人", "作业人员", "建筑工人"), "worker") | dict.fromkeys(
    ("manager", "管理人员"), "manager"
)
_NOT_NEEDED = ("n/a", "na", "-", "—", "/", "不适用")
_SERIES = {SCORE: ("score", "得分", "总分"), "green": ("green", "绿"), "amber": ("amber", "黄"), "red": ("red", "红")}
_CREDIT = {"green": 100, "amber": 50, "red": 0}


def read_inspections(
    path: Path, factors: Factors, day: date | None = None, roster: Path | None = None, series: bool = False
) -> list[Inspection]:
    """A row a project and day. In a `series`, a whole score or counts of observations may stand for the marks."""
    marked = {code: tuple(factor.names().values()) for code, factor in factors.items()} | (_SERIES if series else {})
    about = {"project", "date"} if series else {"project"}
    wanted = f"{'columns project and date' if series else 'column project'} beside marks such as {next(iter(factors))}"
    found: dict[tuple[str, date], tuple[Inspection, Sheet, int]] = {}
    with reading(path):
        names = {"project": PROJECT, "date": DATE} | marked
        for sheet, number in rows_in(path, names, lambda has: about <= has and bool(has & marked.keys()), wanted):
            each = Inspection(_project(sheet, number), day_of(sheet, number, day), _marks(sheet, number, factors))
            if found.setdefault((each.project, each.date), (each, sheet, number))[0] is not each:
                raise sheet.error(number, f"{each.project} already has a row for {each.date}; keep one")
        _refuse_fractions([each for each, *_ in found.values()])
    shares = read_roster(roster) if roster else {}
    latest = dict(sorted(found.keys()))
    if strangers := shares.keys() - latest.keys():
        raise InputError(f"{roster}: the project {min(strangers)!r} is not in {path}; spell it the same in both")
    inspections = []
    with reading(path):
        for each, sheet, number in found.values():
            counted = shares.get(each.project, {}) if each.date == latest[each.project] else {}
            marks = {code: share for code, share in counted.items() if code in factors} | dict(each.marks)
            covered = {factors[code].criterion or code for code in marks if code in factors}
            lacking = [one.name for code, one in factors.items() if one.kind == "criterion" and code not in covered]
            if lacking and SCORE not in marks:
                raise sheet.error(number, f"it has no mark for {lacking[0]!r}, or any of its indicators; add one")
            inspections.append(replace(each, marks=marks))
    return inspections


def read_roster(path: Path) -> dict[str, dict[str, float]]:
    """Each project's indicators as shares of its people. An empty cell is a no; n/a and empty columns are left out."""
    answers: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    wanted = f"columns project and category beside any of {', '.join(list(ROSTER)[2:])}"
    with reading(path):
        for sheet, number in rows_in(path, ROSTER, lambda found: found > {"project", "category"}, wanted):
            category = _CATEGORIES.get(sheet.cell(number, "category").casefold())
            if not category:
                raise sheet.error(
                    number, f"write worker or manager (工人, 管理人员) under {sheet.header('category')!r}"
                )
            cells = dict(enumerate(sheet.table.rows[number]))
            for field, code in _FROM_ROSTER[category].items():
                if is_filled(sheet, field) and cells.get(sheet.places[field], "").casefold() not in _NOT_NEEDED:
                    answers[_project(sheet, number)][code].append(bool(sheet.value(number, field, yes_or_no)))
    return {
        project: {code: round(100 * sum(said) / len(said), 1) for code, said in by_code.items()}
        for project, by_code in answers.items()
    }


def _project(sheet: Sheet, number: int) -> str:
    if not (name := tidy(sheet.cell(number, "project"))):
        raise sheet.error(number, f"it has nothing under {sheet.header('project')!r}; name the project in every row")
    return name


def _marks(sheet: Sheet, number: int, factors: Factors) -> Mapping[str, float]:
    marks = {code: mark for code in (*factors, SCORE) if (mark := sheet.value(number, code, _mark)) is not None}
    if marks or "green" not in sheet.places:
        return marks
    counts = {colour: sheet.value(number, colour, read_count) or 0 for colour in _CREDIT}
    if not any(counts.values()) or not sheet.places.keys() & {"amber", "red"}:
        raise sheet.error(number, "it needs counts of green and of amber or red observations, not all 0")
    return {SCORE: sum(_CREDIT[colour] * count for colour, count in counts.items()) / sum(counts.values())}


def _mark(cell: str) -> float:
    mark = read_number(cell.rstrip("%％分 "), "," in cell)
    if not 0 <= mark <= 100:
        raise ValueError("is not from 0 to 100")
    return mark


def _refuse_fractions(inspections: Sequence[Inspection]) -> None:
    """A workbook holds 85% as 0.85, which would pass for a very poor mark."""
    for code in dict.fromkeys(code for each in inspections for code in each.marks):
        marks = [each.marks[code] for each in inspections if code in each.marks]
        if 0 < max(marks) <= 1:
            raise InputError(f"no mark for {code} is above 1, so they look like fractions; write 85% as 85")

"""A user's own factors, weights and ties to risks."""

import re
from dataclasses import replace
from pathlib import Path

from kg.domain.catalogue import Catalogue
from kg.domain.errors import InputError
from kg.domain.factors import KINDS, Factor, Factors, shipped_factors
from kg.read.cells import read_number
from kg.read.forms import reading, rows_in, yes_or_no
from kg.read.sheet import Sheet
from kg.read.table import column_key

_COLUMNS = {
    "code": ("code", "代码"),
    "kind": ("kind", "类别"),
    "criterion": ("criterion", "准则"),
    "name": ("name", "name_en"),
    "name_zh": ("name_zh", "名称"),
    "weight": ("weight", "权重"),
    "risks": ("risks", "风险"),
    "fixed": ("fixed",),
}


def factor_named(name: str, factors: Factors) -> Factor | None:
    """By its code or either name."""
    key = column_key(name)
    return next((factor for factor in factors.values() if key in map(column_key, factor.names().values())), None)


def read_factors(path: Path, catalogue: Catalogue) -> dict[str, Factor]:
    """The shipped factors with the rows of a table. A known code takes the cells that are filled."""
    factors = shipped_factors()
    with reading(path):
        for sheet, number in rows_in(path, _COLUMNS, lambda found: "code" in found, "column 'code'"):
            factor = _edited(sheet, number, factors)
            if unknown := [code for code in factor.risks if code not in catalogue]:
                raise sheet.error(number, f"{unknown[0]!r} is no risk; `kg catalogue` lists the codes")
            factors[factor.code] = factor
        criteria = [code for code, factor in factors.items() if factor.kind == "criterion"]
        for code, factor in factors.items():
            if factor.criterion not in (criteria if factor.kind == "indicator" else [""]):
                raise InputError(f"{code}: an indicator, and nothing else, has a criterion: {', '.join(criteria)}")
    return factors


def _edited(sheet: Sheet, number: int, factors: Factors) -> Factor:
    cells = {field: sheet.cell(number, field) for field in _COLUMNS}
    name = cells["name"] or cells["name_zh"]
    new = Factor(cells["code"], name, name, "indicator" if cells["criterion"] else "worker")
    old = factor_named(cells["code"], factors) or new
    if not (column_key(old.code) and old.name):
        raise sheet.error(number, "a new factor needs a code and a name")
    if cells["kind"].lower() not in ("", *KINDS):
        raise sheet.error(number, f"{cells['kind']!r} is no kind; write one of {', '.join(KINDS)}")
    weight = sheet.value(number, "weight", lambda cell: read_number(cell, "," in cell))
    if weight and weight < 0:
        raise sheet.error(number, "its weight is negative; write 0 to retire a factor")
    risks = tuple(dict.fromkeys(re.findall(r"[^\s;；,，、]+", cells["risks"].upper())))
    fixed = sheet.value(number, "fixed", yes_or_no)
    criterion = factor_named(cells["criterion"], factors)
    return replace(
        old,
        name=cells["name"] or old.name,
        name_zh=cells["name_zh"] or old.name_zh,
        kind=cells["kind"].lower() or old.kind,
        criterion=criterion.code if criterion else cells["criterion"] or old.criterion,
        weight=old.weight if weight is None else weight,
        risks=() if risks == ("NO",) else risks or old.risks,
        fixed=old.fixed if fixed is None else fixed,
    )

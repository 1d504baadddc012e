"""The accident types of GB 6441, and the grades of State Council Order 493."""

from kg.domain.records import Facts
from kg.domain.tables import shipped, split

# Lower bounds of deaths, serious injuries and direct loss in yuan. Reaching any one is enough.
_GRADES = (
    ("particularly_serious", 30, 100, 100_000_000),
    ("major", 10, 50, 50_000_000),
    ("larger", 3, 10, 10_000_000),
    ("general", 0, 0, 0),
)

TYPE_NAMES = {
    name.casefold(): row["type"]
    for row in shipped("accident_types")
    for name in (row["type"], row["name_en"], row["name_zh"], *split(row["also_written"]))
}


def grade_of(facts: Facts) -> str | None:
    """The highest grade that a stated figure reaches; None if no figure is stated."""
    figures = (facts.deaths, facts.serious_injuries, facts.loss_cny)
    for grade, *bounds in _GRADES:
        if any(figure is not None and figure >= bound for figure, bound in zip(figures, bounds, strict=True)):
            return grade
    return None

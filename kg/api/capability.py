"""What the parts of `KnowledgeGraph` have in common."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, TypedDict

from kg.api.results import Record
from kg.api.workspace import Workspace
from kg.domain.tables import shipped

if TYPE_CHECKING:
    from kg.domain.cases import Case, Filters

# An answer that rests on this many accidents or fewer says so.
FEW = 2


class FilterOptions(TypedDict, total=False):
    """The keywords by which any analysis is narrowed."""

    type: str | None
    phase: str | None
    province: str | None
    since: str | int | date | None
    until: str | int | date | None
    tower_crane: bool
    party: str | None
    risk_class: str | None
    structural: bool


class Capability:
    """One group of `KnowledgeGraph`'s methods. Each imports what it needs when called, so that others start fast."""

    _workspace: Workspace

    def _cases(self, filters: "Filters") -> "list[Case]":
        from kg.graph.cases import load_cases

        workspace = self._workspace
        return workspace.database.reading(lambda transaction: load_cases(transaction, workspace.catalogue, filters))

    def _named(self, code: str) -> Record:
        """A risk or an accident type, with both its names."""
        if risk := self._workspace.catalogue.get(code):
            return {"code": code, "name": risk.name_en, "name_zh": risk.name_zh}
        row = next((row for row in shipped("accident_types") if row["type"] == code), {})
        return {"code": code, "name": row.get("name_en", code), "name_zh": row.get("name_zh", code)}


def base_of(cases: "Sequence[Case]") -> Record:
    """What a count is out of."""
    return {"accidents": len(cases), "tower_crane_accidents": sum(case.crane == "tower" for case in cases)}

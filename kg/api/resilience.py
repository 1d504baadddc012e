"""Resilience scores and their analyses."""

from collections.abc import Mapping
from datetime import date as Date
from pathlib import Path
from typing import Unpack

from kg.api.capability import Capability, FilterOptions
from kg.api.derived import action_of
from kg.api.results import Record

VIEWS = (
    *("scores", "weights", "correlations", "conflicts", "profiles", "typical", "provinces", "rectify", "no-accident"),
    *("sensitivity", "grid", "coverage", "classifiers", "importance"),
)


class ResilienceOptions(FilterOptions, total=False):
    # risk, part, crane, project or province. By default risk, or what a table has a column for.
    by: str | None
    # One of VIEWS.
    show: str
    # Fields of `kg.scoring.resilience.settings.Settings`, such as {"min_accidents": 1, "interval": "paper"}.
    settings: Mapping[str, object] | None
    # A new file to freeze the scale and thresholds in, and such a file to score by.
    freeze: str | Path | None
    thresholds: str | Path | None
    # A table of new units, to be graded by classifiers that are trained on these.
    classify: str | Path | None
    # A table's scores are stored under this date, or today's, unless `store` is False.
    date: str | Date | None
    store: bool


class Resilience(Capability):
    def resilience(self, table: str | Path | None = None, **options: Unpack[ResilienceOptions]) -> list[Record]:
        """A row a unit, weakest first, from the graph's accidents or a table's; or the analysis named by `show`."""
        rows: list[Record] = self.explain_resilience(table, **options)["rows"]
        return rows

    def explain_resilience(self, table: str | Path | None = None, **options: Unpack[ResilienceOptions]) -> Record:
        """The same `rows`, with their `base`, the `weights` and `thresholds`, and what was `imputed`."""
        from kg.api.resilience_answer import resilience_answer

        return resilience_answer(self._workspace, table, **options)

    def resilience_history(self) -> list[Record]:
        """The stored scores of users' tables, by unit and date."""
        from kg.graph.resilience import dated_scores

        return [row | action_of(row["advice"]) for row in self._workspace.database.reading(dated_scores)]

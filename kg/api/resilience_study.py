"""The accidents that a resilience score rests on, from the graph or from a table."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from kg.api.capability import base_of
from kg.api.derived import refresh_derived
from kg.api.results import Record
from kg.api.workspace import Workspace
from kg.domain.cases import Case, Filters
from kg.domain.catalogue import Catalogue
from kg.domain.errors import InputError
from kg.domain.tables import shipped
from kg.domain.words import say, table_name
from kg.read.accident_table import conflicts_of, read_accident_table
from kg.scoring.resilience.sample import Sample, sample_of, units_of
from kg.scoring.resilience.scores import Scores, Standard, TooAlikeError, score, with_findings
from kg.scoring.resilience.settings import INDICATORS, Settings

# The filters that a table can answer, and the column that each needs.
_TABLE_FILTERS = {"province": "province", "since": "date", "until": "date", "risk_class": "risk", "structural": "risk"}


@dataclass(frozen=True)
class Study:
    catalogue: Catalogue
    by: str
    filters: Filters
    accidents: list[Case]
    conflicts: list[Record]
    inspections: list[Case] = field(default_factory=list)
    table: Path | None = None

    @classmethod
    def of_graph(cls, workspace: Workspace, by: str, filters: Filters) -> "Study":
        from kg.graph.cases import load_cases
        from kg.graph.resilience import reports_of_one_accident

        # It mends the stored scores if a crash left them behind.
        refresh_derived(workspace)
        catalogue = workspace.catalogue
        cases, several = workspace.database.reading(
            lambda tx: (load_cases(tx, catalogue, filters), reports_of_one_accident(tx))
        )
        conflicts = []
        for case, reports in ((case, several[case.key]) for case in cases if case.key in several):
            stated = {name: [getattr(each.facts, name) for each in reports] for name in INDICATORS[:3]}
            conflicts += conflicts_of(case, ", ".join(sorted(each.id for each in reports)), stated)
        return cls(catalogue, by, filters, cases, conflicts)

    @classmethod
    def of_table(cls, catalogue: Catalogue, path: Path, by: str | None, filters: Filters) -> "Study":
        table = read_accident_table(path, catalogue)
        by = by or table.likeliest_unit
        if by not in table.fields:
            raise InputError(f"{path}: it has no column {by!r}; add one, or score by {table.likeliest_unit}")
        for name in (name for name, value in vars(filters).items() if value):
            if name not in _TABLE_FILTERS:
                raise InputError(f"the filter {name} is for the graph's accidents; take those rows out of the table")
            if _TABLE_FILTERS[name] not in table.fields:
                raise InputError(f"{path}: the filter {name} needs a column {_TABLE_FILTERS[name]!r}; add one")

        def passes(case: Case) -> bool:
            early = filters.since and not (case.date and case.date >= str(filters.since))
            late = filters.until and not (case.date and case.date <= str(filters.until))
            return not early and not late and filters.province in (None, case.province)

        accidents = list(filter(passes, table.accidents))
        keys = {case.key for case in accidents}
        conflicts = [each for each in table.conflicts if each["accident"] in keys]
        # A risk that was only found at an inspection has no record to be scored on.
        inspections = list(filter(passes, table.inspections)) if by != "risk" else []
        return cls(catalogue, by, filters, accidents, conflicts, inspections, path)

    @cached_property
    def sample(self) -> Sample:
        return self._sample(self.by, self.inspections)

    @cached_property
    def base(self) -> Record:
        """A table does not say what kind of crane it is of."""
        return base_of(self.accidents) | ({"tower_crane_accidents": None} if self.table else {})

    def scores(self, settings: Settings, frozen: Standard | None) -> Scores:
        scores = score(self.sample, settings, frozen)
        units, risks = (units_of(by, self.catalogue, self.filters, True) for by in (self.by, "risk"))
        findings = [(unit, code) for each in self.inspections for unit in units(each) for code in risks(each)]
        try:
            return with_findings(scores, findings, score(self._sample("risk", []), settings)) if findings else scores
        except TooAlikeError:
            return scores

    def names(self, unit: str) -> Record:
        english = chinese = None
        if self.by == "risk" and (risk := self.catalogue.get(unit)):
            english, chinese = risk.name_en, risk.name_zh
        elif self.by == "part":
            english, chinese = (table_name("parts", unit, lang) for lang in ("en", "zh"))
        elif self.by == "province":
            english = province_in_english(unit)
        elif self.by == "crane" and not self.table and any(unit == case.crane for case in self.sample.cases):
            english, chinese = (f"{say(unit, lang)}{say('res.no model', lang)}" for lang in ("en", "zh"))
        return {"name": english or unit, "name_zh": chinese or unit}

    def _sample(self, by: str, inspections: list[Case]) -> Sample:
        units = units_of(by, self.catalogue, self.filters, own_names=bool(self.table))
        return sample_of(self.accidents, units, self.catalogue, by == "risk", inspections)


def province_in_english(province: str) -> str:
    return next((row["name_en"] for row in shipped("provinces") if row["name_zh"] == province), province)

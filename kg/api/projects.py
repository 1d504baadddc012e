"""Project scores and forecasts."""

from datetime import date as Date
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Unpack

from kg.api.assessing import Assessing, basis_of, brief_history, day_given
from kg.api.capability import FilterOptions, base_of
from kg.api.new_files import save_new
from kg.api.results import Record
from kg.api.weighing import Files, factors_in_force, reweighted
from kg.domain.cases import Filters
from kg.domain.errors import AmbiguousError, NotFoundError
from kg.domain.factors import project_factors
from kg.domain.sites import is_named_site, speaks_of_site
from kg.scoring.project_level import CRISIS, project_score


class Projects(Assessing):
    def project_template(
        self, path: str | Path, *, roster: bool = False, lang: str = "en", overwrite: bool = False
    ) -> Path:
        """Write the table of indicators, or the real-name roster, as a workbook."""
        from kg.render.forms import project_form, roster_form

        form = roster_form(lang) if roster else project_form(project_factors(factors_in_force(self._workspace)), lang)
        return save_new(path, ".xlsx", form, overwrite)

    def score_projects(
        self,
        table: str | Path,
        *,
        roster: str | Path | None = None,
        weights: Files = (),
        date: str | Date | None = None,
        store: bool = True,
    ) -> list[Record]:
        """Each row's score, level and weakest criteria: the newest rows first, and of those the least safe."""
        from kg.read.inspections import read_inspections

        factors = reweighted(project_factors(factors_in_force(self._workspace)), weights)
        how = {
            "method": "weights",
            "basis": basis_of([(code, round(factor.weight, 6)) for code, factor in factors.items()]),
            "source": Path(table).name,
        }
        records = [
            {"project": each.project, "date": each.date.isoformat()}
            | project_score(each.marks, factors)
            | how
            | {"inputs": dict(each.marks)}
            for each in read_inspections(Path(table), factors, day_given(date), Path(roster) if roster else None)
        ]
        records.sort(key=lambda record: (record["score"], record["project"]))
        return sorted(self._recorded(records, store), key=lambda record: record["date"], reverse=True)

    def forecast_projects(
        self,
        table: str | Path | None = None,
        *,
        steps: int = 1,
        crisis: float = CRISIS,
        simple: bool = False,
        compare: bool = False,
        seed: int = 0,
    ) -> Record:
        """`forecasts` from a table or the stored scores, by the model that is first in `backtest`.

        `compare` adds a plain RNN, LSTM and BiGRU. `no_networks` says why none ran: simple, no torch or few scores.
        """
        from kg.scoring.forecast import FOR_A_NETWORK, forecast

        series = self._series_in(Path(table)) if table else self._stored_series()
        answer = forecast(series, {}, steps, crisis)
        reasons = {"simple": simple, "no torch": not find_spec("torch"), "few": answer["trained_on"] < FOR_A_NETWORK}
        reason = next((reason for reason, holds in reasons.items() if holds), None)
        if not reason:
            from kg.scoring.recurrent import NETWORKS, fit_recurrent

            networks = {name: partial(fit_recurrent, name, seed) for name in list(NETWORKS)[: None if compare else 1]}
            answer = forecast(series, networks, steps, crisis)
        return answer | {"no_networks": reason}

    def project(self, name: str, *, top: int = 5, lang: str = "en", **filters: Unpack[FilterOptions]) -> Record:
        """A project's latest `assessment`, its crews and its own accidents.

        `risks` go from its weak marks to chains, past accidents and controls.
        """
        from kg.graph.assessments import latest_of_crew
        from kg.graph.precedents import precedents
        from kg.scoring.forecast import decline
        from kg.scoring.worker_warning import grouped

        name, database = self._project_called(name), self._workspace.database
        history, chosen = self._history({"project": name}), Filters.parse(**filters)
        everything = self._cases(Filters())
        cases = everything if chosen == Filters() else self._cases(chosen)
        own = [case for case in everything if case.project and _same_site(case.project, name)]
        own.sort(key=lambda case: case.date or "")
        accidents = database.reading(lambda transaction: precedents(transaction, [case.key for case in own]))
        return {
            "project": name,
            "assessment": history[-1] if history else None,
            "history": brief_history(history),
            **decline([score for _, score in _comparable(history)]),
            "trades": grouped(database.reading(lambda transaction: latest_of_crew(transaction, name)), "trade"),
            "accidents": [
                {field: row[field] for field in ("name", "date", "type", "deaths", "report", "source")}
                | {"project": case.project, "risks": list(case.risks)}
                for row, case in zip(accidents, own, strict=True)
            ],
            "base": base_of(cases),
        } | self._exposure(history[-1]["weak"] if history else [], cases, top, lang)

    def remove_project(self, name: str, *, date: str | Date | None = None) -> list[Record]:
        """Take out the assessments of the project with exactly this name, or the one of a date. Returns them."""
        return self._forget({"project": name}, date)

    def _project_called(self, name: str) -> str:
        """By its name or part of it. Assessed projects come before those known only from reports."""
        from kg.graph.assessments import shared_projects

        known, wanted = self._workspace.database.reading(shared_projects), name.strip().casefold()
        alike = [each for each in known if wanted and (wanted in each.casefold() or _same_site(each, name))]
        pool = [each for each in alike if known[each]] or alike
        exact = [each for each in pool if each.casefold() == wanted]
        found = [name] if name in pool else exact or pool
        if not found:
            raise NotFoundError(f"no project's name contains {name!r}; `kg projects score` stores assessments")
        if len(found) > 1:
            raise AmbiguousError(f"{name!r} fits several projects: {'; '.join(found[:10])}")
        return found[0]

    def _series_in(self, table: Path) -> dict[str, list[tuple[Date, float]]]:
        from kg.read.inspections import SCORE, read_inspections

        factors = project_factors(factors_in_force(self._workspace))
        series: dict[str, list[tuple[Date, float]]] = {}
        for each in sorted(read_inspections(table, factors, series=True), key=lambda each: each.project):
            score = each.marks[SCORE] if SCORE in each.marks else project_score(each.marks, factors)["score"]
            series.setdefault(each.project, []).append((each.date, score))
        return series

    def _stored_series(self) -> dict[str, list[tuple[Date, float]]]:
        from kg.graph.assessments import histories, shared_projects, subject_of

        database = self._workspace.database
        subjects = [subject_of({"project": name}) for name in database.reading(shared_projects)]
        found = database.reading(lambda transaction: histories(transaction, subjects))
        return {history[0]["project"]: _comparable(history) for _, history in sorted(found.items())}


def _comparable(history: list[Record]) -> list[tuple[Date, float]]:
    """The scores made with the latest one's weights: new weights are no trend."""
    alike = (each for each in history if each["basis"] == history[-1]["basis"])
    return [(Date.fromisoformat(each["date"]), each["score"]) for each in alike]


def _same_site(one: str, other: str) -> bool:
    """Reports add a city or the word "project" to a site's name, or leave them out."""
    return one == other or any(is_named_site(b) and speaks_of_site(a, b) for a, b in ((one, other), (other, one)))

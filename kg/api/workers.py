"""AHP and the worker warning."""

from datetime import date as Date
from pathlib import Path
from typing import Unpack

from kg.api.assessing import Assessing, brief_history, day_given
from kg.api.capability import FilterOptions, base_of
from kg.api.new_files import save_new
from kg.api.results import Record
from kg.api.weighing import Files, ahp_answer, factors_in_force
from kg.domain.cases import Filters
from kg.domain.errors import AmbiguousError, InputError, NotFoundError
from kg.domain.factors import shipped_questionnaire

GROUPS = ("trade", "age", "experience", "project")


class Workers(Assessing):
    def ahp(self, files: Files, *, under: Files = (), scale: str | None = None, method: str = "eigenvector") -> Record:
        """Weights and consistency from experts' matrices. `under` holds a file for each of the top matrix's items."""
        return ahp_answer(files, under, scale, method)

    def worker_template(self, path: str | Path, *, lang: str = "en", overwrite: bool = False) -> Path:
        """Write the questionnaire as a workbook."""
        from kg.render.forms import worker_form

        form = worker_form(shipped_questionnaire(factors_in_force(self._workspace)), lang)
        return save_new(path, ".xlsx", form, overwrite)

    def train_workers(
        self,
        answers: str | Path,
        out: str | Path | None = None,
        *,
        test: str | Path | None = None,
        mapping: str | Path | None = None,
        weights: Files = (),
        seed: int = 0,
        overwrite: bool = False,
    ) -> Record:
        """Fit the network, cross-validate it and try it on a second survey. It is `saved` only if it is `useful`."""
        from kg.api.surveys import anonymous_survey, network_file, questionnaire_of
        from kg.scoring.worker_training import trained

        questionnaire = questionnaire_of(self._workspace, mapping, weights)
        second = anonymous_survey(test, questionnaire) if test else None
        network, report = trained(anonymous_survey(answers, questionnaire), second, seed)
        if not (out and report["useful"]):
            return report | {"saved": None}
        return report | {"saved": str(save_new(out, ".json", network_file(network, questionnaire, report), overwrite))}

    def score_workers(
        self,
        answers: str | Path,
        *,
        model: str | Path | None = None,
        mapping: str | Path | None = None,
        weights: Files = (),
        date: str | Date | None = None,
        store: bool = True,
    ) -> list[Record]:
        """Each row's score, grade and advice, riskiest first. With no `model`, by the factors' weights."""
        from kg.api.surveys import ScoredSurvey, questionnaire_of

        if model and weights:
            raise InputError("a network keeps the weights that it was trained with; give --model or --weights")
        survey = ScoredSurvey(answers, questionnaire_of(self._workspace, mapping, weights), model, day_given(date))
        return sorted(self._recorded(survey.records(), store), key=_riskiest_first)

    def group_workers(self, scores: list[Record], by: str = "trade") -> list[Record]:
        """The rows of `score_workers`, summed by trade, age, experience or project."""
        from kg.scoring.worker_warning import grouped

        if by not in GROUPS:
            raise InputError(f"{by!r} is no grouping; write one of {', '.join(GROUPS)}")
        return grouped(scores, by)

    def worker_sensitivity(
        self,
        answers: str | Path,
        *,
        workers: int = 4,
        top: int = 5,
        model: str | Path | None = None,
        mapping: str | Path | None = None,
        weights: Files = (),
    ) -> list[Record]:
        """For the riskiest workers, by their latest answers, the `top` factors that lower the score most."""
        from kg.api.surveys import ScoredSurvey, questionnaire_of

        scored = ScoredSurvey(answers, questionnaire_of(self._workspace, mapping, weights), model, None)
        rows = [row | {"at": at} for at, row in enumerate(scored.records()) if row["grade"]]
        latest = {(row["project"], row["worker"]): row for row in sorted(rows, key=lambda row: row["date"])}
        return [
            {name: row[name] for name in ("worker", "project", "score", "grade", "method")} | factor
            for row in sorted(latest.values(), key=_riskiest_first)[:workers]
            for factor in scored.survey.sensitivity(row["at"], scored.predict)[:top]
        ]

    def worker(
        self, id: str, *, project: str | None = None, top: int = 5, lang: str = "en", **filters: Unpack[FilterOptions]
    ) -> Record:
        """A worker's latest assessment, and the way from its weak factors to risks, chains, accidents and controls."""
        history = self._history(self._worker_called(id, project))
        cases = self._cases(Filters.parse(**filters))
        exposure = self._exposure(history[-1]["weak"], cases, top, lang)
        return history[-1] | {"history": brief_history(history), "base": base_of(cases)} | exposure

    def remove_worker(self, id: str, *, project: str | None = None, date: str | Date | None = None) -> list[Record]:
        """Take out a worker's assessments, or the one of a date. Returns those removed."""
        return self._forget(self._worker_called(id, project), date)

    def _worker_called(self, id: str, project: str | None) -> Record:
        """`project` is a name or part of one; "" is no project."""
        from kg.graph.assessments import projects_of_worker

        found = self._workspace.database.reading(lambda transaction: projects_of_worker(transaction, id.strip()))
        if project is not None:
            exact = [name for name in found if (name or "") == project]
            found = exact or [name for name in found if project and project.casefold() in (name or "").casefold()]
        if not found:
            where = f" at {project!r}" if project else ""
            raise NotFoundError(f"no assessed worker{where} has the id {id!r}; `kg workers score` stores assessments")
        if len(found) > 1:
            listed = ", ".join(repr(name or "") for name in found)
            raise AmbiguousError(f"several projects have a worker {id!r}; add --project with one of {listed}")
        return {"worker": id.strip(), "project": found[0]}


def _riskiest_first(row: Record) -> tuple[object, ...]:
    return row["score"] is None, -(row["score"] or 0), row["project"] or "", row["worker"], row["date"]

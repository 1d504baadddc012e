"""Keywords, topics and similar accidents."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from kg.api.capability import FilterOptions
from kg.api.new_files import save_new
from kg.api.results import Record
from kg.api.similar import SimilarAccidents
from kg.domain.cases import Filters
from kg.domain.errors import InputError, at_least_one
from kg.domain.words import say, sentence

if TYPE_CHECKING:
    from kg.api.cause_texts import CauseTexts

LANGUAGES = ("zh", "en")
RANKINGS = ("score", "tfidf", "accidents", "occurrences")
_MOST_IN_A_CLOUD = 150


class TextAnalysis(SimilarAccidents):
    def keywords(
        self,
        top: int = 20,
        *,
        by: str = "score",
        negative: bool = False,
        written_in: str | None = None,
        **filters: Unpack[FilterOptions],
    ) -> list[Record]:
        """The `top` terms of each language's cause passages. `negative` keeps only the negative expressions."""
        at_least_one(top=top)
        _check_choice("ranking", by, RANKINGS)
        return [row for texts in self._cause_texts(written_in, filters) for row in texts.keywords(top, by, negative)]

    def word_cloud(
        self,
        keywords: Sequence[Record],
        path: str | Path,
        *,
        by: str = "score",
        lang: str = "en",
        overwrite: bool = False,
    ) -> Path:
        """Draw rows of `keywords()` as an SVG file, a cloud for each language."""
        from kg.render.word_cloud import word_cloud

        _check_choice("ranking", by, RANKINGS)
        if not keywords:
            raise InputError("there are no keywords to draw; ingest reports, or widen the filters")
        clouds: dict[str, dict[str, float]] = {}
        for row in keywords:
            caption = f"{say('written in ' + row['language'], lang)} · {sentence('base', lang, row['base'])}"
            if len(clouds.setdefault(caption, {})) < _MOST_IN_A_CLOUD:
                clouds[caption][row["keyword"]] = row[by]
        return save_new(path, ".svg", word_cloud(clouds).encode(), overwrite)

    def topics(
        self,
        count: int | None = None,
        *,
        terms: int = 10,
        written_in: str | None = None,
        **filters: Unpack[FilterOptions],
    ) -> list[Record]:
        """Each language's topics. Without a `count`, their number is chosen from those listed under `tried`."""
        from kg.mining.topics import FEWEST_ACCIDENTS, best_trial, candidates, try_topics

        at_least_one(terms=terms, count=1 if count is None else count)
        rows: list[Record] = []
        needed, progress, too_few = max(FEWEST_ACCIDENTS, count or 0), self._workspace.progress, []
        for texts in self._cause_texts(written_in, filters):
            accidents, language = texts.base["accidents"], say(f"written in {texts.language}", "en")
            if accidents < needed:
                too_few.append(f"{language}: topics need {needed} accidents, and only {accidents} give causes")
                continue
            numbers = [count] if count else candidates(accidents)
            tried = []
            for number in numbers:
                tried.append(try_topics(texts.counts.matrix, number))
                progress.step(language, len(tried), len(numbers))
            rows += texts.topics(best_trial(tried).topics, terms, tried)
        if too_few and not rows:
            raise InputError(f"{'; '.join(too_few)}. Ingest more reports, widen the filters, or use `kg keywords`")
        for message in too_few:
            progress.note(message)
        return rows

    def _cause_texts(self, written_in: str | None, filters: FilterOptions) -> "list[CauseTexts]":
        from kg.api.cause_texts import CauseTexts
        from kg.domain.passages import telling_report
        from kg.graph.cases import load_cases
        from kg.graph.texts import reports_by_accident

        if written_in is not None:
            _check_choice("language", written_in, LANGUAGES)
        chosen, workspace = Filters.parse(**filters), self._workspace
        cases, reports = workspace.database.reading(
            lambda tx: (load_cases(tx, workspace.catalogue, chosen), reports_by_accident(tx, chosen))
        )
        told = [(case, report) for case in cases if (report := telling_report(reports.get(case.key, [])))]
        # Keys come from paths, so this order keeps a seeded model the same wherever the files lie.
        told.sort(key=lambda pair: pair[1].text)
        groups = [
            [pair for pair in told if pair[1].language == each] for each in LANGUAGES if written_in in (None, each)
        ]
        only_findings = bool(chosen.risk_class or chosen.structural)
        found = [CauseTexts(group, self._named, only_findings) for group in groups if group]
        return [texts for texts in found if texts.counts.keys]


def _check_choice(what: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise InputError(f"{value!r} is no {what}; write one of {', '.join(choices)}")

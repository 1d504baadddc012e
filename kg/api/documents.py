"""The briefing and the report."""

from pathlib import Path
from typing import TYPE_CHECKING, Unpack, cast

from kg.api.capability import Capability, FilterOptions
from kg.api.new_files import check_folder, save_new, writable
from kg.api.results import Record
from kg.domain.errors import InputError

if TYPE_CHECKING:
    from kg import KnowledgeGraph


class Documents(Capability):
    def briefing(self, phase: str, *, lang: str = "en") -> Record:
        """The top `risks` of a phase in tower-crane accidents, each with its check, and one `case` told in `lang`."""
        from kg.api.briefing import briefing_answer

        _check_language(lang)
        return briefing_answer(cast("KnowledgeGraph", self), phase, lang)

    def save_briefing(self, phase: str, path: str | Path, *, lang: str = "en", overwrite: bool = False) -> Record:
        """Write the briefing as an HTML file that prints on one A4 page. Returns `briefing()` with its `file`."""
        from kg.render.pages import briefing_page

        file, briefing = writable(path, ".html", overwrite), self.briefing(phase, lang=lang)
        return briefing | {"file": str(save_new(file, ".html", briefing_page(briefing, lang).encode(), overwrite))}

    def report(self, *, topics: int | None = None, lang: str = "en", **filters: Unpack[FilterOptions]) -> Record:
        """The `answers` that the report draws, those `missing`, and their `provenance`. Quotes favour `lang`.

        `topics` fixes their number, which is quicker than choosing it; 0 leaves them out.
        """
        from kg.api.report import report_answer

        _check_language(lang)
        if topics is not None and topics < 0:
            raise InputError(f"topics is {topics}; write how many to find, or 0 for none")
        return report_answer(cast("KnowledgeGraph", self), topics, lang, filters)

    def save_report(
        self,
        path: str | Path,
        *,
        figures: str | Path | None = None,
        topics: int | None = None,
        lang: str = "en",
        overwrite: bool = False,
        **filters: Unpack[FilterOptions],
    ) -> Record:
        """Write the report as one HTML file and, into the folder `figures`, each figure as SVG.

        Returns its `file`, its `base` and a row for each of its `figures`.
        """
        from kg.render.figures import FIGURES, draw_figures
        from kg.render.pages import report_page

        # The analyses are slow, so whatever would stop the writing is found first.
        file, folder = writable(path, ".html", overwrite), Path(figures).expanduser() if figures else None
        if folder and folder.exists():
            for figure in FIGURES:
                writable(folder / f"{figure.name}.svg", ".svg", overwrite)
        elif folder:
            check_folder(folder.parent)
        report = self.report(topics=topics, lang=lang, **filters)
        drawn = draw_figures(report, lang)
        save_new(file, ".html", report_page(report, drawn, lang).encode(), overwrite)
        rows = []
        for each in drawn:
            saved = None
            if folder and each.svg:
                folder.mkdir(exist_ok=True)
                saved = str(save_new(folder / f"{each.figure.name}.svg", ".svg", each.svg.encode(), overwrite))
            rows.append({"figure": each.figure.name, "title": each.title, "missing": each.missing, "file": saved})
        return {"file": str(file), "base": report["base"], "empty": report["empty"], "figures": rows}


def _check_language(lang: str) -> None:
    if lang not in ("en", "zh"):
        raise InputError(f"{lang!r} is no language; write en or zh")

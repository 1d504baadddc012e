"""briefing and report."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any

import typer

from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, OverwriteOption, opened
from kg.commands.output import note, print_base, print_line, print_object, print_rows
from kg.domain.words import say, sentence

app = typer.Typer(rich_markup_mode=None)

OutOption = Annotated[
    Path | None, typer.Option("--out", "-o", metavar="FILE.html", help="By default a dated name in this folder.")
]
PageLangOption = Annotated[Lang, typer.Option(help="The language of the page.")]


@app.command()
def briefing(
    phase: Annotated[str, typer.Option(help="erection, climbing, lifting, dismantling or maintenance.")],
    out: OutOption = None,
    overwrite: OverwriteOption = False,
    form: FormatOption = Format.table,
    lang: PageLangOption = Lang.en,
) -> None:
    """Write a one-page briefing for today's tower-crane work: risks, checks, a case and a place to sign.

    Example: kg briefing --phase climbing --lang zh
    """
    with opened() as graph:
        file = out or _dated(f"briefing-{''.join(filter(str.isalpha, phase.lower()))}", lang)
        answer = graph.save_briefing(phase, file, lang=lang.value, overwrite=overwrite)
    print_object(answer, form, lambda: print_line(sentence("doc.briefing written", lang, answer)))
    counts = {"accidents": answer["base"]["accidents"], "phase": say(answer["phase"], lang)}
    if not answer["graph"]["accidents"]:
        note("empty", lang)
    elif not counts["accidents"]:
        note("doc.no such accident", lang, counts)
    else:
        print_base(answer["base"], lang)
        if answer["thin"]:
            note("doc.one accident" if counts["accidents"] == 1 else "doc.few accidents", lang, counts)


@app.command()
@filtered
def report(
    filters: dict[str, Any],
    out: OutOption = None,
    figures: Annotated[Path | None, typer.Option(metavar="DIR", help="Also save each figure there as SVG.")] = None,
    topics: Annotated[
        int | None, typer.Option(min=0, help="How many topics; 0 for none. By default the best number, which is slow.")
    ] = None,
    overwrite: OverwriteOption = False,
    form: FormatOption = Format.table,
    lang: PageLangOption = Lang.en,
) -> None:
    """Write every analysis as figures in one self-contained HTML file.

    Example: kg report --tower-crane --since 2020 --out review.html --figures figures
    """
    with opened() as graph:
        file = out or _dated("report", lang)
        saved = graph.save_report(file, figures=figures, topics=topics, lang=lang.value, overwrite=overwrite, **filters)
    rows = saved["figures"]
    drawn = sum(not row["missing"] for row in rows)
    if form is Format.table:
        print_line(sentence("doc.report written", lang, {"file": saved["file"], "drawn": drawn, "all": len(rows)}))
        if figures and drawn:
            print_line(sentence("doc.figures written", lang, {"folder": figures}))
    else:
        print_rows([row | {"report": saved["file"], "base": saved["base"]} for row in rows], form)
    if saved["empty"]:
        note("empty", lang)
        return
    print_base(saved["base"], lang)
    for row in rows:
        if row["missing"] and saved["base"]["accidents"]:
            note("doc.left out", lang, row)


def _dated(stem: str, lang: Lang) -> Path:
    return Path(f"{stem}-{date.today()}{'-zh' if lang is Lang.zh else ''}.html")

"""Resilience scores and their analyses."""

from pathlib import Path
from typing import Annotated, Any

import typer

from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, LangOption, ParamOption, opened, parameters_of
from kg.commands.resilience_output import print_answer, print_history

app = typer.Typer(rich_markup_mode=None)

_SHOW = (
    "scores, weights, correlations, conflicts, profiles, typical, provinces, rectify, no-accident, sensitivity, "
    "grid, coverage, classifiers or importance; or history, the stored scores of tables."
)


def _file(meaning: str) -> Any:
    return typer.Option(metavar="FILE", help=meaning)


@app.command()
@filtered
def resilience(
    filters: dict[str, Any],
    table: Annotated[Path | None, typer.Argument(help="A table of accidents. Without it, the graph's.")] = None,
    by: Annotated[str | None, typer.Option(metavar="UNIT", help="risk, part, crane, project or province.")] = None,
    show: Annotated[str, typer.Option(metavar="WHAT", help=_SHOW)] = "scores",
    min_accidents: Annotated[int, typer.Option(help="A unit with fewer gets no tier.")] = 5,
    interval: Annotated[str, typer.Option(help="evidence (wider with fewer accidents) or paper.")] = "evidence",
    seed: Annotated[int, typer.Option(help="Of all random draws.")] = 0,
    param: ParamOption = None,
    freeze: Annotated[Path | None, _file("Write the scale, weights and thresholds to a new file.")] = None,
    thresholds: Annotated[Path | None, _file("Score by those that --freeze wrote.")] = None,
    classify: Annotated[Path | None, _file("Grade another table's units with classifiers trained here.")] = None,
    date: Annotated[str | None, typer.Option(help="The date of a table's stored scores; by default today.")] = None,
    store: Annotated[bool, typer.Option(help="Store a table's scores in the graph.")] = True,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Score how well risks, cranes or sites withstand accidents, weakest first.

    --param sets draws, noise, bins, imputation, trim, severity, without, gamma, mbi_weight, rdi_weight or repeats.

    Example: kg resilience --by part --tower-crane
    """
    with opened() as graph:
        if show == "history":
            if table or any(filters.values()):
                raise typer.BadParameter("history takes no table and no filter; --by narrows it", param_hint="--show")
            print_history([row for row in graph.resilience_history() if by in (None, row["by"])], form, lang)
            return
        answer = graph.explain_resilience(
            table,
            by=by,
            show=show,
            settings={"min_accidents": min_accidents, "interval": interval, "seed": seed} | parameters_of(param),
            freeze=freeze,
            thresholds=thresholds,
            classify=classify,
            date=date,
            store=store,
            **filters,
        )
    print_answer(answer, "classified" if classify else show, form, lang)

"""Project scores and forecasts."""

from pathlib import Path
from typing import Annotated, Any

import typer

from kg.commands import assessments as shared
from kg.commands.assessments import print_section
from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, LangOption, OverwriteOption, opened
from kg.commands.output import Record, note, print_line, print_object, print_rows
from kg.domain.words import say, sentence, table_name
from kg.scoring.project_level import CRISIS

app = typer.Typer(rich_markup_mode=None)
projects = typer.Typer(help="Score projects, and forecast their scores.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(projects, name="projects")


@projects.command()
def template(
    file: Annotated[Path, typer.Argument(help="The workbook to write.")] = Path("projects.xlsx"),
    roster: Annotated[bool, typer.Option("--roster", help="Write the real-name roster instead.")] = False,
    overwrite: OverwriteOption = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Write the table of indicators as a workbook.

    Example: kg projects template 项目.xlsx --lang zh
    """
    with opened() as graph:
        written = {"file": str(graph.project_template(file, roster=roster, lang=lang.value, overwrite=overwrite))}
    print_object(written, form, lambda: print_line(sentence("form written", lang, written)))


@projects.command()
def score(
    table: Annotated[Path, typer.Argument(metavar="FILE", help="Marks out of 100: a row for each project and date.")],
    roster: Annotated[Path | None, typer.Option(metavar="FILE", help="A roster to count K1 to K7 from.")] = None,
    weights: shared.WeightsOption = None,
    date: shared.DateOption = None,
    store: shared.StoreOption = True,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Give each project a score and a level, with its weakest criteria first.

    Example: kg projects score examples/scores/projects.csv
    """

    def brief(row: Record) -> Record:
        weakest = {"change": shared.change_of(row, lang), "weakest": shared.valued(row["criteria"][:2], lang)}
        return {"project": row["project"], **shared.brief_score(row, lang), **weakest}

    with opened() as graph:
        rows = graph.score_projects(table, roster=roster, weights=weights or (), date=date, store=store)
    latest = sorted({row["project"]: row for row in reversed(rows)}.values(), key=lambda row: row["score"])
    print_rows(latest if form is Format.table else rows, form, lang, brief)
    if form is Format.table and len(rows) > len(latest):
        note("latest shown", lang, {"count": len(rows)})
    if missing := list(dict.fromkeys(code for row in rows for code in row["missing"])):
        note("marks missing", lang, {"codes": ", ".join(missing)})


@projects.command()
def forecast(
    table: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Marks, scores or observations; by default, the graph's.")
    ] = None,
    steps: Annotated[int, typer.Option(min=1, max=12, help="How many assessments ahead.")] = 1,
    crisis: Annotated[float, typer.Option(min=0, max=100, help="A score under this is a crisis.")] = CRISIS,
    simple: Annotated[bool, typer.Option("--simple", help="Train no network.")] = False,
    compare: Annotated[bool, typer.Option("--compare", help="Also try a plain RNN, LSTM and BiGRU.")] = False,
    backtest: Annotated[bool, typer.Option("--backtest", help="Print only the back-test.")] = False,
    seed: shared.SeedOption = 0,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Forecast each project's score with the model that back-tests best, and warn of decline.

    Example: kg projects forecast examples/scores/projects.csv --steps 2
    """

    def brief(row: Record) -> Record:
        warnings = [say(warning, lang) for warning in ("declining", "crisis") if row[warning]]
        ahead = {
            "forecast": row["forecast"],
            "95% range": f"{row['low']}–{row['high']}",
            "level": say(row["level"], lang),
        }
        return {"project": row["project"], "last score": row["last"], "date": row["date"], **ahead, "warning": warnings}

    def tested(row: Record) -> Record:
        errors = {name.upper(): row[name] for name in ("rmse", "mae", "mape")}
        calm = row["tested_on"] - row["crises"]
        alarms = {"crises missed": f"{row['missed']}/{row['crises']}", "false alarms": f"{row['false_alarms']}/{calm}"}
        return {"model": say(row["model"], lang), **errors, **alarms}

    with opened() as graph:
        answer = graph.forecast_projects(table, steps=steps, crisis=crisis, simple=simple, compare=compare, seed=seed)
    print_rows(answer["backtest" if backtest else "forecasts"], form, lang, tested if backtest else brief)
    if form is Format.table and not backtest:
        print_section("Back-test", [tested(row) for row in answer["backtest"]], lang)
    winner = answer["backtest"][0]
    note("forecast by", lang, {**answer, **winner, "model": say(winner["model"], lang)})
    if answer["no_networks"]:
        note(f"no networks: {answer['no_networks']}", lang)
    if answer["too_short"]:
        note("series too short", lang, {"projects": "; ".join(answer["too_short"])})


@projects.command()
def remove(
    name: Annotated[str, typer.Argument(help="The project's whole name.")],
    date: shared.OnlyDateOption = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Take a project's assessments out of the graph, and list those removed.

    Example: kg projects remove "Larkmere Quay" --date 2025-03-03
    """
    with opened() as graph:
        print_rows(graph.remove_project(name, date=date), form, lang, lambda row: shared.brief_score(row, lang))


@app.command()
@filtered
def project(
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="The project's name, or part of it.")],
    filters: dict[str, Any],
    top: shared.RisksOption = 5,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Go from a project's weak scores to risks, chains, past accidents and controls.

    Example: kg project Larkmere
    """
    with opened() as graph:
        answer = graph.project(" ".join(name), top=top, lang=lang.value, **filters)
    print_object(answer, form, lambda: _print_project(answer, lang))


def _print_project(answer: Record, lang: Lang) -> None:
    print_line(answer["project"], strong=True)
    if latest := answer["assessment"]:
        print_line(sentence("project scored", lang, {**latest, "level": say(latest["level"], lang)}))
        if answer["declining"]:
            print_line(sentence("project declining", lang, {"fall": -answer["slope"]}), strong=True)
        print_line(f"{say('Criteria', lang)}:", shared.valued(latest["criteria"], lang))
        print_line(f"{say('Weak', lang)}:", shared.valued(latest["weak"], lang) or say("nothing weak", lang))
        if latest["missing"]:
            print_line(sentence("marks missing", lang, {"codes": ", ".join(latest["missing"])}))
    else:
        print_line(sentence("project unassessed", lang))
    shared.print_history(answer["history"], lang)
    print_section("By trade", [shared.brief_group(row, lang) for row in answer["trades"]], lang)
    accidents: list[Record] = [
        {"date": row["date"], "type": table_name("accident_types", row["type"], lang)}
        | {name: row[name] for name in ("deaths", "project", "report", "risks")}
        for row in answer["accidents"]
    ]
    print_section("Accidents at this site", accidents, lang)
    shared.print_exposure(answer, lang)

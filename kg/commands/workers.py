"""AHP and the worker warning."""

from pathlib import Path
from typing import Annotated, Any

import typer

from kg.commands import assessments as shared
from kg.commands.assessments import print_section
from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, LangOption, OverwriteOption, opened
from kg.commands.output import Record, note, print_line, print_object, print_rows
from kg.commands.weights import ahp, factors
from kg.domain.words import named, say, sentence

app = typer.Typer(rich_markup_mode=None)
app.command()(ahp)
app.command()(factors)
workers = typer.Typer(help="Survey workers, and warn of those at risk.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(workers, name="workers")

Answers = Annotated[Path, typer.Argument(metavar="FILE", help="A row of answers for each worker.")]
WorkerId = Annotated[str, typer.Argument(metavar="ID", help="The id in your table of answers.")]
ProjectOption = Annotated[str | None, typer.Option(metavar="NAME", help="Needed if several projects use the id.")]
MappingOption = Annotated[Path | None, typer.Option(metavar="FILE", help="The items and answers of your own survey.")]
NetworkOption = Annotated[Path | None, typer.Option(metavar="FILE", help="A network that `kg workers train` wrote.")]


@workers.command()
def template(
    file: Annotated[Path, typer.Argument(help="The workbook to write.")] = Path("workers.xlsx"),
    overwrite: OverwriteOption = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Write the questionnaire as a workbook. It is not a validated instrument.

    Example: kg workers template 问卷.xlsx --lang zh
    """
    with opened() as graph:
        written = {"file": str(graph.worker_template(file, lang=lang.value, overwrite=overwrite))}
    print_object(written, form, lambda: print_line(sentence("form written", lang, written)))


@workers.command()
def train(
    answers: Answers,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to save the network, as .json.")] = None,
    test: Annotated[Path | None, typer.Option(metavar="FILE", help="A second survey to test it on.")] = None,
    mapping: MappingOption = None,
    weights: shared.WeightsOption = None,
    seed: shared.SeedOption = 0,
    overwrite: OverwriteOption = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Fit the warning network to your workers' answers, and measure it.

    Example: kg workers train examples/scores/survey.csv --out network.json
    """
    with opened() as graph:
        report = graph.train_workers(
            answers, out, test=test, mapping=mapping, weights=weights or (), seed=seed, overwrite=overwrite
        )
    print_object(report, form, lambda: _print_training(report, lang))
    note(
        "network saved" if report["saved"] else "network unsaved" if report["useful"] else "network useless",
        lang,
        report,
    )


@workers.command()
def score(
    answers: Answers,
    model: NetworkOption = None,
    by: Annotated[str | None, typer.Option(help="Only sums: by trade, age, experience or project.")] = None,
    mapping: MappingOption = None,
    weights: shared.WeightsOption = None,
    date: shared.DateOption = None,
    store: shared.StoreOption = True,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Give each worker a score, a grade and the smallest changes that lower it.

    Example: kg workers score examples/scores/workers.csv
    """

    def brief(row: Record) -> Record:
        scored = shared.brief_score(row, lang) if row["grade"] else {"date": row["date"], "score": None, "level": None}
        advice = {"change": shared.change_of(row, lang), "advice": _advice(row, lang, 2)}
        return {"worker id": row["worker"], "column trade": row["trade"], **scored, **advice}

    with opened() as graph:
        # A wrong grouping must fail before anything is stored.
        graph.group_workers([], by or "trade")
        rows = graph.score_workers(answers, model=model, mapping=mapping, weights=weights or (), date=date, store=store)
        groups = graph.group_workers(rows, by or "trade")
    if by:
        print_rows(groups, form, lang, lambda row: shared.brief_group(row, lang))
    else:
        print_rows(rows, form, lang, brief)
    if not by and form is Format.table and any(row["trade"] for row in rows):
        print_section("By trade", [shared.brief_group(row, lang) for row in groups], lang)
    note(f"scored by {rows[0]['method']}", lang)
    if unscored := sum(row["score"] is None for row in rows):
        note("rows unscored", lang, {"count": unscored})


@workers.command()
def sensitivity(
    answers: Answers,
    model: NetworkOption = None,
    count: Annotated[int, typer.Option("--workers", min=1, help="How many of the riskiest workers.")] = 4,
    top: Annotated[int, typer.Option(min=1, help="How many factors for each.")] = 5,
    mapping: MappingOption = None,
    weights: shared.WeightsOption = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Show how the riskiest workers' scores fall as one factor at a time improves.

    Example: kg workers sensitivity examples/scores/workers.csv
    """

    def brief(row: Record) -> Record:
        shares = [name.removeprefix("score_") for name in row if name.startswith("score_")]
        raised = {f"{share}%": f"{row[f'score_{share}']:.3f} ({row[f'grade_{share}']})" for share in shares}
        now = f"{row['score']:.3f} ({row['grade']})"
        return {"worker id": row["worker"], "score": now, "factor": shared.valued([row], lang), **raised}

    with opened() as graph:
        rows = graph.worker_sensitivity(
            answers, workers=count, top=top, model=model, mapping=mapping, weights=weights or ()
        )
    print_rows(rows, form, lang, brief)
    note("worker sensitivity", lang)


@workers.command()
def remove(
    id: WorkerId,
    project: ProjectOption = None,
    date: shared.OnlyDateOption = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Take a worker's assessments out of the graph, and list those removed.

    Example: kg workers remove L07 --date 2025-03-03
    """
    with opened() as graph:
        removed = graph.remove_worker(id, project=project, date=date)
    print_rows(removed, form, lang, lambda row: shared.brief_score(row, lang))


@app.command()
@filtered
def worker(
    id: WorkerId,
    filters: dict[str, Any],
    project: ProjectOption = None,
    top: shared.RisksOption = 5,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Go from a worker's weak scores to risks, chains, past accidents and controls.

    Example: kg worker L07
    """
    with opened() as graph:
        answer = graph.worker(id, project=project, top=top, lang=lang.value, **filters)
    print_object(answer, form, lambda: _print_worker(answer, lang))


def _advice(row: Record, lang: Lang, most: int | None = None) -> str | None:
    if not row["advice"]:
        return None if row["grade"] == 1 else say("no advice" if row["grade"] else "too few answers", lang)
    changes = [f"{named(change, lang)} +{change['points']}" for change in row["advice"]["changes"]]
    return "; ".join(changes[:most]) + ("; …" if most and changes[most:] else "")


def _print_worker(answer: Record, lang: Lang) -> None:
    print_line(answer["worker"], answer["trade"], answer["project"] and f"[{answer['project']}]", strong=True)
    print_line(sentence("worker scored", lang, {**answer, "level": say(answer["level"], lang)}))
    print_line(f"{say('Weak', lang)}:", shared.valued(answer["weak"], lang) or say("nothing weak", lang))
    if answer["advice"]:
        print_line(sentence("worker advice", lang, answer["advice"]), _advice(answer, lang))
    shared.print_history(answer["history"], lang)
    shared.print_exposure(answer, lang)
    note(f"scored by {answer['method']}", lang)


def _print_training(report: Record, lang: Lang) -> None:
    print_line(sentence("network trained", lang, {**report, "layers": "-".join(map(str, report["layers"]))}))
    for title, key in (("Cross-validation", "cross_validation"), ("Second survey", "second_survey")):
        rows: list[Record] = [
            {
                "model": say(f"by {row['model']}", lang),
                "right grade": f"{row['accuracy']:.1%} ({row['right']}/{row['workers']})",
                "RMSE": f"{row['rmse']:.3f}",
                "at risk found": f"{row['found']}/{row['at_risk']}",
            }
            for row in report[key] or ()
        ]
        print_section(title, rows, lang)
    rows = [
        {"factor": named(row, lang), **{f"{name} weight": f"{row[name]:.3f}" for name in ("experts", "revised")}}
        | {"effect on score": f"{row['effect']:+.3f}"}
        for row in sorted(report["weights"], key=lambda row: -row["revised"])
    ]
    print_section("Factor weights", rows, lang)

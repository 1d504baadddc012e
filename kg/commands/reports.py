"""ingest, extract, show and remove."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.commands.options import Format, FormatOption, Lang, LangOption, ModelOption, opened
from kg.commands.output import Record, plain, print_line, print_object, print_rows, print_table
from kg.domain.words import named, say, sentence, table_name

if TYPE_CHECKING:
    from kg.domain.records import Failure

PathsArgument = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, or folders to search.")]
TextColumn = Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of report text.")]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of report ids.")]


def ingest(
    paths: PathsArgument,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    model: ModelOption = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Read reports into the graph.

    Example: kg ingest examples/reports
    """
    with opened(model) as graph:
        result = graph.ingest(paths, text_column=text_column, id_column=id_column)
    for failure in result.failed:
        _tell_failure(failure)
    counts = vars(result) | {"failed": len(result.failed)}

    def summary() -> None:
        print_line(sentence("ingested", lang, counts))
        if result.reports:
            print_line(sentence("holds", lang, counts))
            print_line(sentence("next", lang))

    print_object(counts | {"failures": [vars(failure) for failure in result.failed]}, form, summary)
    raise typer.Exit(bool(result.failed))


def extract(
    paths: PathsArgument,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    model: ModelOption = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Print what reports say, with no database.

    Example: kg extract examples/reports --format jsonl
    """

    def brief(report: Record) -> Record:
        risks = " ".join(dict.fromkeys(factor["code"] for factor in report["factors"]))
        facts = _facts(report, lang)
        return {
            "id": report["id"],
            **{key: facts[key] for key in ("date", "type", "deaths", "injuries")},
            "risks": risks,
        }

    failed: list[Failure] = []
    with opened(model) as graph:
        reports = graph.extract(paths, text_column=text_column, id_column=id_column, on_failure=failed.append)
        print_rows(reports, form, lang, brief)
    for failure in failed:
        _tell_failure(failure)
    raise typer.Exit(bool(failed))


def show(
    report: Annotated[str, typer.Argument(help="Its id, key or path; for a table's row, PATH#ID.")],
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Show one report's facts, findings and links.

    Example: kg show 2017-jinan-climbing
    """
    with opened() as graph:
        record = graph.show(report)
    print_object(record, form, lambda: _print_report(record, lang))


def remove(
    reports: Annotated[list[str], typer.Argument(metavar="REPORT...", help="Ids, keys, files or folders.")],
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Take reports out of the graph. Their files are left alone.

    Example: kg remove 2017-jinan-bulletin old-reports/
    """
    with opened() as graph:
        removed = graph.remove(*reports)
    print_rows(removed, form, lang, lambda row: {"id": row["id"], "source": row["source"]})
    print(f"Removed {len(removed)} report(s).", file=sys.stderr)


def _tell_failure(failure: "Failure") -> None:
    print(plain(f"Failed: {failure.source}: {failure.reason}"), file=sys.stderr)


def _facts(report: Record, lang: Lang) -> Record:
    crane = report["crane"]
    return {
        **{key: report[key] for key in ("source", "date", "province")},
        "type": table_name("accident_types", report["type"], lang),
        **{key: report[key] for key in ("deaths", "injuries", "serious_injuries", "loss_cny")},
        "grade": report["grade"] and say(report["grade"], lang),
        "crane": crane and f"{say(crane['kind'], lang)} {crane['model'] or ''}",
        "phases": [say(phase, lang) for phase in report["phases"]],
        "project": report["project"],
        "organizations": [f"{each['name']} ({say(each['role'], lang)})" for each in report["organizations"]],
        "workers": [f"{w['name']} ({say(w['role'], lang)}, {say(w['outcome'], lang)})" for w in report["workers"]],
    }


def _print_report(report: Record, lang: Lang) -> None:
    def finding(found: Record) -> Record:
        hedged = f" ({say('probable', lang)})" if found["status"] == "probable" else ""
        return {
            "finding": found["finding"],
            "name": f"{found['code'] or ''} {named(found, lang) or ''}{hedged}",
            "role": say(found["role"], lang) if found["status"] in ("present", "probable") else None,
            "text": found["text"],
            "confidence": found["confidence"],
        }

    print_line(report["id"], report["title"] or None, strong=True)
    others = [other["id"] for other in report["same_accident"]]
    for name, value in {**_facts(report, lang), "Same accident": others}.items():
        if value not in (None, []):
            print_line(f"{say(name, lang)}:", value)
    links: list[Record] = [
        {
            "cause": link["cause"],
            "effect": link["effect"],
            "kind": say(link["kind"], lang),
            "quote": link["quote"],
        }
        for link in report["links"]
    ]
    tables: dict[str, list[Record]] = {
        "Risks": [{**finding(each), "party": each["party"]} for each in report["factors"]],
        "Links": links,
        "Outside the catalogue": [finding(each) for each in report["uncatalogued"]],
        "Ruled out": [finding(each) for each in report["ruled_out"]],
        "Recommended": [finding(each) for each in report["recommended"]],
    }
    for title, rows in tables.items():
        if rows:
            print_line(f"\n{say(title, lang)}", strong=True)
            print_table(rows, lang)

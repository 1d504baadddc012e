"""db start, stop and status, and browser."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.commands.options import Format, FormatOption, Lang, OverwriteOption, opened
from kg.commands.output import Record, print_line, print_object
from kg.domain.words import sentence

app = typer.Typer(help="Start, stop or check the Neo4j server.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def start(form: FormatOption = Format.table) -> None:
    """Start the local server, downloading it the first time.

    Example: kg db start
    """
    with opened() as graph:
        _print_status(graph.start(), form)


@app.command()
def stop() -> None:
    """Stop the local server. The graph is kept.

    Example: kg db stop
    """
    with opened() as graph:
        print_line("Neo4j has stopped." if graph.stop() else "Neo4j was not running.")


@app.command()
def status(form: FormatOption = Format.table) -> None:
    """Say where the server is and what it holds.

    Example: kg db status --format json
    """
    with opened() as graph:
        _print_status(graph.status(), form)


def browser(
    launch: Annotated[bool, typer.Option("--open/--no-open", help="Open a web browser.")] = True,
    favourites: Annotated[
        Path | None, typer.Option(metavar="FILE.zip", help="Only write the guide's queries as Browser favourites.")
    ] = None,
    overwrite: OverwriteOption = False,
    lang: Annotated[Lang, typer.Option(help="The language of the instructions, and of the favourites.")] = Lang.en,
) -> None:
    """Open Neo4j Browser, with a guide of queries to click.

    Example: kg browser
    """
    with opened() as graph:
        if favourites:
            file = graph.save_favourites(favourites, lang=lang.value, overwrite=overwrite)
            print_line(sentence("favourites written", lang, {"file": file}))
            return
        server = graph.start()
    if server["server"] == "external":
        print_line(sentence("browser elsewhere", lang, server))
        return
    print_line("Neo4j Browser:", server["browser"])
    print_line(sentence("browser login", lang, server))
    # On a screen it saves a step; in a log it would be a leak.
    if sys.stdout.isatty():
        print_line(sentence("password", lang), Path(server["password_file"]).read_text("utf-8"))
    if lang is Lang.zh:
        print_line(sentence("chinese captions", lang, {"folder": server["browser"].partition("?")[0]}))
    if launch:
        import webbrowser

        webbrowser.open(server["browser"])


def _print_status(server: Record, form: Format) -> None:
    def lines() -> None:
        for name, value in server.items():
            absent = "missing: install the Graph Data Science plugin for gds.* queries"
            print_line(f"{name}:", absent if name == "gds" and value is None else value)

    print_object(server, form, lines)

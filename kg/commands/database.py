"""db start, stop and status, and browser."""

import sys
from typing import Annotated

import typer

from kg.commands.options import Format, FormatOption, opened
from kg.commands.output import Record, print_line, print_object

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
) -> None:
    """Open Neo4j Browser, and say how to log in.

    Example: kg browser
    """
    with opened() as graph:
        server = graph.start()
    if server["server"] == "external":
        print_line(
            f"NEO4J_URI is set, so use that server's own Browser (usually on port 7474). Connect to {server['uri']} "
            f"as {server['username']}, with the password in NEO4J_PASSWORD."
        )
        return
    print_line("Neo4j Browser:", server["browser"])
    print_line("Log in as neo4j. The password is in", server["password_file"])
    # On a screen it saves a step; in a log it would be a leak.
    if sys.stdout.isatty():
        from pathlib import Path

        print_line("Password:", Path(server["password_file"]).read_text("utf-8"))
    if launch:
        import webbrowser

        webbrowser.open(server["browser"])


def _print_status(server: Record, form: Format) -> None:
    def lines() -> None:
        for name, value in server.items():
            absent = "missing: install the Graph Data Science plugin for gds.* queries"
            print_line(f"{name}:", absent if name == "gds" and value is None else value)

    print_object(server, form, lines)

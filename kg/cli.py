"""The `kg` command."""

import io
import sys
from copy import copy
from importlib import import_module

import typer

from kg.commands import (
    backups,
    causal,
    database,
    documents,
    lookups,
    models,
    projects,
    queries,
    reports,
    resilience,
    reviews,
    serve,
    texts,
    workers,
)
from kg.domain.errors import KgError

app = typer.Typer(
    help="Construction accident reports in, a Neo4j causal knowledge graph out.\n\nStart with: kg ingest reports/",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    *(reports.ingest, reports.extract, reports.show, reports.remove),
    *(lookups.risk, lookups.catalogue, lookups.cypher, database.browser),
    *(models.train, models.evaluate),
):
    app.command()(command)
for area in (causal, queries, texts, resilience, workers, projects, serve, documents, backups):
    app.add_typer(area.app)
app.add_typer(reviews.app, name="review")
app.add_typer(database.app, name="db")


def narrowed(group: typer.Typer, wanted: str | None) -> typer.Typer:
    """Typer builds every option of every command before it runs one. Here the others keep only their name and help."""
    group = copy(group)
    group.registered_commands = list(map(copy, group.registered_commands))
    group.registered_groups = list(map(copy, group.registered_groups))
    for each in group.registered_commands:
        if each.callback and (name := each.name or each.callback.__name__.replace("_", "-")) != wanted:
            each.name, each.help, each.callback = name, each.help or each.callback.__doc__, lambda: None
    for inner in group.registered_groups:
        if inner.typer_instance and inner.name != wanted:
            inner.typer_instance = narrowed(inner.typer_instance, wanted)
    return group


def _import_driver_alone() -> None:
    """The driver imports these if it can, only to accept their types as parameters. That takes longer than a lookup."""
    hidden = {"numpy", "pandas", "pyarrow"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    wanted = next((word for word in sys.argv[1:] if not word.startswith("-")), None)
    if wanted and "--help" not in sys.argv:
        _import_driver_alone()
    try:
        narrowed(app, wanted)()
    except (KgError, OSError) as error:
        sys.exit(f"Error: {error}")

"""The `kg` command."""

import io
import sys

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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except (KgError, OSError) as error:
        sys.exit(f"Error: {error}")

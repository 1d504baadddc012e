"""backup and restore."""

from pathlib import Path
from typing import Annotated

import typer

from kg.commands.options import opened
from kg.commands.output import print_line

app = typer.Typer(rich_markup_mode=None)


@app.command()
def backup(file: Path) -> None:
    """Save the whole graph to a new file.

    Example: kg backup graph.jsonl.gz
    """
    with opened() as graph:
        counts = graph.backup(file)
    print_line(f"Saved {counts['nodes']} nodes and {counts['relationships']} relationships to {file}.")


@app.command()
def restore(
    file: Path, replace: Annotated[bool, typer.Option("--replace", help="Delete what the graph holds first.")] = False
) -> None:
    """Load a backup.

    Example: kg restore graph.jsonl.gz
    """
    with opened() as graph:
        counts = graph.restore(file, replace=replace)
    print_line(f"Restored {counts['nodes']} nodes and {counts['relationships']} relationships.")

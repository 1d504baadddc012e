"""Keywords, topics and similar accidents."""

import typer

app = typer.Typer(rich_markup_mode=None)

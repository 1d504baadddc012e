"""Resilience scores and their analyses."""

import typer

app = typer.Typer(rich_markup_mode=None)

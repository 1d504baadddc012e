"""Project scores and forecasts."""

import typer

app = typer.Typer(rich_markup_mode=None)

"""Rules, chains, cycles and prevention."""

import typer

app = typer.Typer(rich_markup_mode=None)

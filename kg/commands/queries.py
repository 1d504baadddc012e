"""Centrality, the Cypher library and exports."""

import typer

app = typer.Typer(rich_markup_mode=None)

"""The options that commands share, and the graph that they work on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from kg import KnowledgeGraph


class Format(StrEnum):
    table = "table"
    json = "json"
    jsonl = "jsonl"
    csv = "csv"


class Lang(StrEnum):
    en = "en"
    zh = "zh"


def parameters_of(pairs: list[str] | None) -> dict[str, object]:
    """Each NAME=VALUE. A value is JSON, or else text."""
    parameters: dict[str, object] = {}
    for pair in pairs or []:
        name, equals, value = pair.partition("=")
        if not equals:
            raise typer.BadParameter(f"write {pair!r} as NAME=VALUE", param_hint="--param")
        try:
            parameters[name] = json.loads(value)
        except ValueError:
            parameters[name] = value
    return parameters


ParamOption = Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A parameter: JSON, or else text.")]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
LangOption = Annotated[Lang, typer.Option(help="The language of names and headings in a table.")]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")]
ModelOption = Annotated[Path | None, typer.Option(metavar="DIR", help="A model that `kg train` wrote.")]


@contextmanager
def opened(model: Path | None = None) -> Iterator["KnowledgeGraph"]:
    from kg import KnowledgeGraph
    from kg.commands.progress import TerminalProgress

    with TerminalProgress() as progress, KnowledgeGraph(model=model, progress=progress) as graph:
        yield graph

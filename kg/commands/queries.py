"""centrality, query and export."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, LangOption, OverwriteOption, opened, parameters_of
from kg.commands.output import Record, print_base, print_line, print_rows, print_table
from kg.domain.words import named, say, sentence

app = typer.Typer(rich_markup_mode=None)


class Measure(StrEnum):
    eigenvector = "eigenvector"
    pagerank = "pagerank"
    betweenness = "betweenness"
    degree = "degree"


class FileFormat(StrEnum):
    csv = "csv"
    xlsx = "xlsx"
    graphml = "graphml"
    pajek = "pajek"


@app.command()
@filtered
def centrality(
    filters: dict[str, Any],
    by: Annotated[Measure, typer.Option(help="The measure to rank by.")] = Measure.eigenvector,
    parts: Annotated[bool, typer.Option("--parts", help="Rank the parts of a tower crane.")] = False,
    top: Annotated[
        int | None, typer.Option(min=1, help="Ranks shown in each group: by default 10 in a table, else all.")
    ] = None,
    resamples: Annotated[int, typer.Option(help="Draws of the accidents, for each rank's range; 0 for none.")] = 200,
    seed: Annotated[int, typer.Option(help="The seed of those draws.")] = 0,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Rank risks by their place in the causal network.

    Physical mechanisms, human failings and management failings are ranked apart.

    Example: kg centrality --tower-crane --by betweenness
    """
    with opened() as graph:
        rows = graph.centrality(by=by.value, parts=parts, resamples=resamples, seed=seed, **filters)
        filters["tower_crane"] |= parts
        base = rows[0]["base"] if rows else graph.base(**filters)
    shown = top or (10 if form is Format.table else len(rows))
    if form is Format.table and rows:
        _print_rankings(rows, shown, lang)
    else:
        print_rows([row for row in rows if row["rank"] <= shown], form, lang)
    print_base(base, lang)


@app.command()
def query(
    name: Annotated[str | None, typer.Argument(help="A query to run. Without one, all are listed.")] = None,
    param: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="In place of a default.")] = None,
    show: Annotated[bool, typer.Option("--show", help="Print its Cypher, to paste into Browser.")] = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """List the ready-made questions, or ask one.

    Example: kg query risk-causes --param risk=P12 --param top=5
    """
    from kg.api.capability import FEW

    if name is None and (param or show):
        raise typer.BadParameter("name a query; `kg query` lists them")
    # Each value stays as typed, since the id 103228.010 is no number; the query knows its parameters' types.
    typed = dict(pair.partition("=")[::2] for pair in param or [])
    given = {key: typed[key] for key in parameters_of(param)}
    with opened() as graph:
        if name is None:
            print_rows(graph.queries(), form, lang, lambda row: _listed(row, lang))
            return
        if show:
            print_line("\n\n".join(graph.query_cypher(name, given, lang=lang.value).values()))
            return
        rows, base = graph.query(name, given), graph.status()
        template = next(each for each in graph.queries() if each["name"] == name)
    if form is Format.table:
        settings = (f"{key}={value}" for key, value in (template["parameters"] | given).items())
        print_line(named(template, lang, "title"), *settings, strong=True)
    print_rows(rows, form, lang, lambda row: _in_language(row, lang))
    few = any(type(row.get("accidents")) is int and row["accidents"] <= FEW for row in rows)
    for note in filter(None, (named(template, lang, "note"), few and sentence("few in rows", lang))):
        print(note, file=sys.stderr)
    print(sentence("holds" if base["accidents"] else "empty", lang, base), file=sys.stderr)


@app.command()
@filtered
def export(
    filters: dict[str, Any],
    path: Annotated[Path, typer.Argument(help="A folder for CSV files, or a .csv, .xlsx, .graphml or .net file.")],
    form: Annotated[FileFormat | None, typer.Option("--format", help="By default, as PATH ends.")] = None,
    table: Annotated[
        str | None, typer.Option(help="Only accidents, reports, findings, links, parties, nodes or causes.")
    ] = None,
    overwrite: OverwriteOption = False,
    lang: Annotated[Lang, typer.Option(help="The language of a workbook's headings and a network's labels.")] = Lang.en,
) -> None:
    """Write the graph as CSV, xlsx, GraphML or Pajek.

    Example: kg export cranes.xlsx --tower-crane
    """
    with opened() as graph:
        rows = graph.export(
            path, format=form and form.value, table=table, lang=lang.value, overwrite=overwrite, **filters
        )
    for row in rows:
        print_line(sentence("exported", lang, row | {"table": say(f"table {row['table']}", lang)}))
    print_base(rows[0]["base"], lang)


def _print_rankings(rows: Sequence[Record], top: int, lang: Lang) -> None:
    def brief(row: Record) -> Record:
        spread = f" ({row['rank_low']}-{row['rank_high']})" if row["rank_low"] else ""
        return {
            "rank": f"{row['rank']}{'*' * row['few']}{spread}",
            **({} if row["group"] == "part" else {"code": row["code"]}),
            "name": _shortened(str(named(row, lang)), 44),
            **{f"short {name}": f"{row[name]:.3f}" for name in ("eigenvector", "pagerank", "betweenness")},
            "degree": row["degree"],
            "accidents": row["accidents"],
        }

    for group, members in groupby(rows, lambda row: row["group"]):
        ranked = list(members)
        print_line(say(f"ranking of {group}", lang), strong=True)
        print_table([brief(row) for row in ranked[:top]], lang)
        if len(ranked) > top:
            print_line(sentence("more", lang, {"count": len(ranked) - top}))
        print_line()
    notes = {"ranked by": True, "rank range means": rows[0]["rank_low"], "rests on few": any(r["few"] for r in rows)}
    for key in filter(notes.get, notes):
        print(sentence(key, lang, {"measure": say(rows[0]["ranked_by"], lang)}), file=sys.stderr)


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def _listed(template: Record, lang: Lang) -> Record:
    question = named(template, lang, "title")
    return {"name": template["name"], "question": question, "parameters": " ".join(template["parameters"])}


def _in_language(row: Record, lang: Lang) -> Record:
    def cell(column: str) -> object:
        value = named(row, lang, column) if f"{column}_zh" in row else row[column]
        if column in ("path", "names") and isinstance(value, list):
            return (" → " if column == "path" else "\n→ ").join(value)
        return say(value, lang) if column in ("class", "role", "kind", "status", "crane") and value else value

    return {column: cell(column) for column in row if not (column.endswith("_zh") and column[:-3] in row)}

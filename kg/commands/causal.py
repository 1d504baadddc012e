"""prevent, party, network and summary; and the other causal commands' place in `kg`."""

from itertools import groupby
from typing import Annotated, Any

import typer

from kg.commands.causal_output import print_control, print_footing, print_heading, print_quotes, starred, wrapped
from kg.commands.chains import chains, cycles, verdict, verdicts
from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, LangOption, opened
from kg.commands.output import Record, note, print_base, print_line, print_object, print_rows, print_table
from kg.commands.rules import rules
from kg.domain.words import coded, named, say, sentence, table_name
from kg.mining.summary import GRADES, GROUPINGS

app = typer.Typer(rich_markup_mode=None)
for command in (rules, chains, cycles, verdict, verdicts):
    app.command()(command)

_EDGES_SHOWN, _VALUES_SHOWN = 30, 15


@app.command()
@filtered
def prevent(
    filters: dict[str, Any],
    budget: Annotated[int, typer.Option(min=1, help="How many risks can be controlled.")] = 5,
    exclude: Annotated[list[str] | None, typer.Option(metavar="RISK", help="Do not choose this risk.")] = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Choose the controls that break chains in the most accidents.

    Example: kg prevent --budget 3 --tower-crane
    """

    def brief(row: Record) -> Record:
        return {
            "risk": coded(row["code"], named(row, lang)),
            "on a chain in": starred(row["accidents"], row),
            "untouched": f"{row['before']} → {row['after']}",
            "report": wrapped(row["examples"], 30),
        }

    with opened() as graph:
        rows = graph.prevent(budget, exclude=exclude or (), **filters)
        print_rows(rows, form, lang, brief)
        if rows and form is Format.table:
            print_heading("Control", lang)
            for row in rows:
                print_control(row, lang)
        print_footing(graph, rows, filters, lang)
    if rows:
        note("plan covers", lang, rows[0]["plan"])
        if len(rows) < budget:
            note("budget left", lang)
        if not rows[0]["plan"]["optimal"]:
            note("plan unproven", lang)


@app.command()
@filtered
def party(
    filters: dict[str, Any],
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="An organisation's name, or part of it.")],
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Show an organisation's accidents and what it was faulted for.

    Example: kg party 建筑机械租赁有限公司
    """
    with opened() as graph:
        answer = graph.party(" ".join(name), **filters)
    print_object(answer, form, lambda: _print_party(answer, lang))
    print_base(answer["base"], lang)


@app.command()
@filtered
def network(
    filters: dict[str, Any],
    view: Annotated[
        str, typer.Option(help="net; stated, before netting; or those of positive or negative DIS.")
    ] = "net",
    top: Annotated[int | None, typer.Option(min=1, help=f"How many; {_EDGES_SHOWN} in a table, or else all.")] = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """List the edges of the causal network.

    Example: kg network --view positive --structural
    """

    def brief(row: Record) -> Record:
        return {
            **{
                end: wrapped(coded(row[end], named(row, lang, f"{end}_name")).split(), 36)
                for end in ("cause", "effect")
            },
            "weight": starred(row["weight"], row),
            "stated": row["forward"],
            "opposite": row["reverse"],
            "DIS": None if row["dis"] is None else f"{row['dis']:+.2f}",
        }

    with opened() as graph:
        rows = graph.network(view, **filters)
        shown = rows[: top or (_EDGES_SHOWN if form is Format.table else None)]
        print_rows(shown, form, lang, brief)
        if len(shown) < len(rows) and not top:
            note("more", lang, {"count": len(rows) - len(shown)})
        print_footing(graph, shown, filters, lang)
    if rows and view == "negative":
        note("negative view", lang)


@app.command()
@filtered
def summary(
    filters: dict[str, Any],
    by: Annotated[str | None, typer.Option(help=f"One table, in full: {', '.join(GROUPINGS)}.")] = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Count accidents by type, severity, causes, year, place and risk.

    Example: kg summary --by type --tower-crane
    """
    with opened() as graph:
        rows = graph.summary(by, **filters)
        if form is Format.table:
            for grouping, counts in groupby(rows, lambda row: row["by"]):
                _print_counts(grouping, list(counts), lang, None if by or grouping == "year" else _VALUES_SHOWN)
        else:
            print_rows(rows, form)
        print_footing(graph, rows, filters, lang)
    if rows:
        note("summary overlaps", lang)


def _print_counts(by: str, rows: list[Record], lang: Lang, most: int | None) -> None:
    def brief(row: Record) -> Record:
        name = coded(row["value"], named(row, lang)) if by == "risk" and row["value"] else named(row, lang)
        cells: dict[str, object] = {
            "name": name,
            "accidents": starred(row["accidents"], row),
            "share": f"{row['share']:.1%}",
        }
        cells |= {toll: row[toll] for toll in ("deaths", "injuries")}
        if by == "type":
            cells |= {say(grade, lang).replace("_", "\n"): row[grade] for grade in (*GRADES, "ungraded")}
        if by == "year":
            cells["commonest type"] = [table_name("accident_types", code, lang) for code in row["commonest_types"][:3]]
        if by == "risk":
            cells["site can act"] = row["value"] and say("yes" if row["actionable"] else "no", lang)
        return cells

    print_heading(f"summary by {by}", lang)
    print_table([brief(row) for row in rows[:most]], lang)
    if most and len(rows) > most:
        print_line(sentence("more", lang, {"count": len(rows) - most}))


def _print_party(answer: Record, lang: Lang) -> None:
    def brief(accident: Record) -> Record:
        return {
            "report": wrapped(accident["reports"], 30),
            "date": accident["date"],
            "type": table_name("accident_types", accident["type"], lang),
            "role": accident["role"] and say(accident["role"], lang),
            "deaths": accident["deaths"],
            "faulted for": wrapped(accident["faulted_for"], 30),
        }

    print_line(answer["name"], strong=True)
    caveats = {"party found": True, "party generic": answer["generic"], "few": answer["few"]}
    print_line(*(sentence(key, lang, answer) for key, applies in caveats.items() if applies))
    print_table([brief(accident) for accident in answer["involved_in"]], lang)
    if answer["faults"]:
        print_heading("Faulted for", lang)
    for fault in answer["faults"]:
        name = coded(fault["code"], named(fault, lang)) if fault["code"] else say("Outside the catalogue", lang)
        print_line(name, f"({fault['accidents']}/{answer['accidents']})")
        print_quotes(fault["evidence"][:2], lang)

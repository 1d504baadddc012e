"""The options and printing that worker and project commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from kg.commands.options import Lang
from kg.commands.output import Record, note, print_base, print_line, print_table
from kg.domain.words import named, say, sentence

WeightsOption = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Experts' matrices to take weights from, as for `kg ahp`.")
]
DateOption = Annotated[
    str | None, typer.Option("--date", metavar="DATE", help="The date of rows that have none; by default, today.")
]
OnlyDateOption = Annotated[str | None, typer.Option("--date", metavar="DATE", help="Only this day's assessment.")]
StoreOption = Annotated[bool, typer.Option(help="Store the scores in the graph, and compare with those there.")]
SeedOption = Annotated[int, typer.Option(min=0, help="The seed of everything random.")]
RisksOption = Annotated[int, typer.Option("--top", min=0, help="How many risks to follow.")]


def print_section(title: str, rows: list[Record], lang: Lang) -> None:
    if rows:
        print_line(f"\n{say(title, lang)}", strong=True)
        print_table(rows, lang)


def valued(factors: Iterable[Record], lang: Lang) -> list[str]:
    return [f"{named(factor, lang)} {factor['value']:g}" for factor in factors]


def change_of(row: Record, lang: Lang) -> str | None:
    if row["change"] is None:
        return say("not comparable", lang) if row.get("previous") else None
    return f"{row['change']:+g}"


def brief_score(row: Record, lang: Lang) -> Record:
    return {"date": row["date"], "score": row["score"], "level": say(row["level"], lang)}


def brief_group(row: Record, lang: Lang) -> Record:
    by = next(iter(row))
    counts = {say(f"grade {grade}", lang): row[f"grade_{grade}"] for grade in range(1, 5)}
    group = {say(f"column {by}", lang): row[by] or say("unknown", lang)}
    return group | {"surveyed": row["workers"], "mean score": row["score"]} | counts


def print_history(history: list[Record], lang: Lang) -> None:
    if len(history) > 1:
        rows: list[Record] = [{**brief_score(row, lang), "change": change_of(row, lang)} for row in history[-6:]]
        print_section("Assessments", rows, lang)


def print_exposure(answer: Record, lang: Lang) -> None:
    """From weak scores to risks, their chains, past accidents and controls."""
    for risk in answer["risks"]:
        print_line(f"\n{risk['code']}", named(risk, lang), strong=True)
        print_line(" ", f"{say('Weak', lang)}:", valued(risk["through"], lang))
        if answer["base"]["accidents"]:
            counted = sentence("risk met", lang, {"count": risk["accidents"], **answer["base"]})
            print_line(" ", counted, sentence("few", lang) if risk["few"] else None)
        for chain in risk["chains"]:
            steps = " → ".join(str(named(step, lang)) for step in chain["steps"])
            print_line(" ", sentence("chain met", lang, {"steps": steps, "whole": chain["whole"]}))
        for past in risk["precedents"]:
            hedged = f"({say('probable', lang)})" if past["status"] == "probable" else None
            print_line("  -", past["date"], f"{past['report']}:", f"«{past['text']}»", hedged)
        if control := named(risk, lang, "control"):
            print_line(" ", f"{say('Control', lang)}: {control}")
    if answer["other_risks"]:
        print_line(f"\n{say('Other risks', lang)}:", answer["other_risks"])
    if answer["risks"]:
        note("ties are judgements", lang)
        note("no probability", lang)
        print_base(answer["base"], lang)

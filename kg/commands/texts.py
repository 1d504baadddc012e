"""keywords and topics; and the place of `similar` in `kg`."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

from kg.commands.causal_output import starred, wrapped
from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, LangOption, OverwriteOption, opened
from kg.commands.output import Record, marked, note, print_line, print_rows, print_table
from kg.commands.similar import similar
from kg.domain.words import coded, named, say

app = typer.Typer(rich_markup_mode=None)
app.command()(similar)

WrittenInOption = Annotated[Lang | None, typer.Option(help="Only the reports in this language.")]


@app.command()
@filtered
def keywords(
    filters: dict[str, Any],
    top: Annotated[int, typer.Option(min=1, help="How many keywords for each language.")] = 20,
    by: Annotated[str, typer.Option(help="Rank by score, tfidf, accidents or occurrences.")] = "score",
    negative: Annotated[bool, typer.Option("--negative", help='Only expressions such as "not tied off".')] = False,
    written_in: WrittenInOption = None,
    cloud: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Also draw them as a word cloud.")] = None,
    overwrite: OverwriteOption = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Rank the words in which reports give causes, by entropy TF-IDF.

    Example: kg keywords --negative --written-in zh --cloud causes.svg
    """

    def brief(row: Record) -> Record:
        risk = row["code"] and f"{coded(row['code'], named(row, lang))} ({row['accidents_with_risk']})"
        return {
            "keyword": row["keyword"],
            "keyword score": f"{row['score']:.2f}",
            "accidents": starred(row["accidents"], row),
            "risk": risk and wrapped(risk.split(), 24),
            "party": "\n".join(f"{say(each['role'], lang)} {each['accidents']}" for each in row["parties"][:2]),
            "example": _example(row, 8 if row["language"] == "zh" else 20, 34),
        }

    with opened() as graph:
        rows = graph.keywords(top, by=by, negative=negative, written_in=written_in and written_in.value, **filters)
        if cloud:
            saved = graph.word_cloud(rows, cloud, by=by, lang=lang.value, overwrite=overwrite)
            note("cloud written", lang, {"path": saved})
    _print_by_language(rows, form, lang, lambda group: print_table(list(map(brief, group)), lang))


@app.command()
@filtered
def topics(
    filters: dict[str, Any],
    count: Annotated[int | None, typer.Option(min=1, help="How many topics. By default, the best number.")] = None,
    terms: Annotated[int, typer.Option(min=1, help="How many terms to list for each.")] = 10,
    written_in: WrittenInOption = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Group accidents by the words of their causes, with weighted LDA.

    Example: kg topics --tower-crane
    """

    def brief(row: Record) -> Record:
        risks = [f"{coded(each['code'], named(each, lang))} ({each['accidents']})" for each in row["risks"]]
        return {
            "topic": row["topic"],
            "accidents": starred(row["accidents"], row),
            "topic terms": wrapped(", ".join(row["terms"]).split(), 32),
            "marked risks": "\n".join(wrapped(risk.split(), 30) for risk in risks),
            "example": _example(row, 8 if row["language"] == "zh" else 25, 28),
        }

    def print_group(group: Sequence[Record]) -> None:
        print_table(list(map(brief, group)), lang)
        for trial in group[0]["tried"]:
            note("topics chosen" if trial["topics"] == len(group) else "topics tried", lang, trial)

    with opened() as graph:
        rows = graph.topics(count, terms=terms, written_in=written_in and written_in.value, **filters)
    _print_by_language(rows, form, lang, print_group)
    if rows:
        note("topics are no causes", lang)


def _print_by_language(
    rows: Sequence[Record], form: Format, lang: Lang, for_people: Callable[[Sequence[Record]], None]
) -> None:
    if form is not Format.table:
        print_rows(rows, form)
    for language, grouped in groupby(rows, lambda row: row["language"]):
        group, title = list(grouped), say(f"written in {language}", lang)
        if form is Format.table:
            print_line(f"\n{title}", strong=True)
            for_people(group)
        note("text base", lang, {"title": title, **group[0]["base"]})
    if not rows:
        note("no terms", lang)
    if any(row["few"] for row in rows):
        note("rests on few", lang)


def _example(row: Record, around: int, width: int) -> str | None:
    from rich.cells import chop_cells

    if not (quote := row["evidence"]):
        return None
    words = f"{marked(quote, around)} ({quote['report']})".split()
    return wrapped((piece for word in words for piece in chop_cells(word, width - 2)), width)

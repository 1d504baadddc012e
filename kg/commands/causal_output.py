"""What the causal commands print alike."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from kg.commands.options import Lang
from kg.commands.output import Record, marked, note, print_base, print_line
from kg.domain.words import coded, named, say, sentence

if TYPE_CHECKING:
    from kg import KnowledgeGraph

_CELL = 60


def print_footing(graph: "KnowledgeGraph", rows: Sequence[Record], filters: dict[str, Any], lang: Lang) -> None:
    """The base, even of an empty answer, and what the mark on a row means."""
    print_base(rows[0]["base"] if rows else graph.base(**filters), lang)
    if any(row.get("few") for row in rows):
        note("rests on few", lang)


def starred(value: object, row: Record) -> str:
    return f"{value} *" if row["few"] else str(value)


def labels(codes: Iterable[str], row: Record, lang: Lang) -> list[str]:
    return list(map(coded, codes, row["names_zh" if lang is Lang.zh else "names"]))


def wrapped(parts: Iterable[str], width: int = _CELL) -> str:
    """One cell, broken between parts."""
    from rich.cells import cell_len

    lines: list[str] = []
    for part in parts:
        if lines and cell_len(f"{lines[-1]} {part}") <= width:
            lines[-1] += f" {part}"
        else:
            lines.append(f"  {part}" if lines else part)
    return "\n".join(lines)


def print_heading(key: str, lang: Lang) -> None:
    print_line(f"\n{say(key, lang)}", strong=True)


def print_quotes(quotes: Sequence[Record], lang: Lang) -> None:
    for quote in quotes:
        page = quote["page"] and f"{say('page', lang)} {quote['page']}"
        hedged = say("probable", lang) if quote["status"] == "probable" else None
        where = ", ".join(filter(None, (quote["report"], page, hedged)))
        print_line("   ", " ".join(marked(quote, 15 if lang is Lang.zh else 30).split()), f"({where})")


def print_control(row: Record, lang: Lang) -> None:
    print_line(coded(row["code"], named(row, lang)) + ":", named(row, lang, "control"), strong=True)
    if row["check_source"]:
        print_line("   ", sentence(row["check_source"], lang), named(row, lang, "check"))

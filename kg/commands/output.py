"""Printing results. What a report says stays text: it is never markup, a formula or a terminal command."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from kg.commands.options import Format, Lang
from kg.domain.tables import inert
from kg.domain.words import say, sentence

Record = Mapping[str, Any]


def print_rows(
    rows: Iterable[Record], form: Format, lang: Lang = Lang.en, brief: Callable[[Record], Record] = dict
) -> None:
    """`brief` picks what a table shows of a row."""
    if form is Format.jsonl:
        for row in rows:
            print(_json(row))
    elif form is Format.json:
        print(_json(list(rows), indent=2))
    elif form is Format.csv:
        _print_csv(rows)
    else:
        print_table([brief(row) for row in rows], lang)


def print_object(record: Record, form: Format, for_people: Callable[[], None]) -> None:
    if form is Format.table:
        for_people()
    elif form is Format.json:
        print(_json(record, indent=2))
    else:
        print_rows([record], form)


def note(key: str, lang: Lang, values: Record | None = None) -> None:
    print(plain(sentence(key, lang, values)), file=sys.stderr)


def print_base(base: Record, lang: Lang) -> None:
    """What an analysis rests on. It goes to standard error, so that it is seen whatever the format."""
    note("base" if base["accidents"] else "no accident passes", lang, base)


def print_table(rows: Sequence[Record], lang: Lang) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    if not rows:
        print(say("no rows", lang), file=sys.stderr)
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in rows[0]:
        table.add_column(Text(plain(say(name, lang))), overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(value)) for value in row.values()))
    Console(width=None if sys.stdout.isatty() else 160).print(table)


def print_line(*words: object, strong: bool = False) -> None:
    line = " ".join(plain(word) for word in words if word is not None)
    print(f"\033[1m{line}\033[0m" if strong and sys.stdout.isatty() else line)


def marked(quote: Record, around: int) -> str:
    """The finding in brackets, with this many characters of its sentence on either side."""
    before, after = quote["quote"][: quote["at"]], quote["quote"][quote["at"] + len(quote["text"]) :]
    before = f"…{before[-around:]}" if len(before) > around else before
    after = f"{after[:around]}…" if len(after) > around else after
    return f"{before}«{quote['text']}»{after}"


def plain(value: object) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", _cell(value))


def _cell(value: object) -> str:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    return "" if value is None else _json(value) if isinstance(value, list | tuple | dict | bool) else str(value)


def _json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent, default=str)


def _print_csv(rows: Iterable[Record]) -> None:
    def cells(values: Iterable[object]) -> list[object]:
        return [value if type(value) in (int, float) else inert(_cell(value)) for value in values]

    writer = csv.writer(sys.stdout, lineterminator="\n")
    for number, row in enumerate(rows):
        if number == 0:
            writer.writerow(cells(row))
        writer.writerow(cells(row.values()))

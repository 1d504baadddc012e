"""similar."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from kg.commands.causal_output import print_heading, print_quotes, starred
from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, opened
from kg.commands.output import Record, note, print_base, print_line, print_object
from kg.domain.language import language_of
from kg.domain.reviews import DOUBTFUL
from kg.domain.words import coded, named, say, sentence, table_name

_RISKS_QUOTED = 4


@filtered
def similar(
    filters: dict[str, Any],
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="A report's id or file, or what happened.")],
    top: Annotated[int, typer.Option(min=1, help="How many accidents.")] = 5,
    causes: Annotated[int, typer.Option(min=1, help="How many upstream causes.")] = 5,
    form: FormatOption = Format.table,
    lang: Annotated[Lang | None, typer.Option(help="By default, the language of TEXT.")] = None,
) -> None:
    """Find past accidents like a report or a near miss, and what to ask next.

    Example: kg similar "The sling broke and the load fell beside the rigger"
    """
    words = " ".join(text)
    chosen = lang or Lang(language_of(words))
    # Path.is_file raises on a description that is too long for a file's name.
    subject = Path(words) if os.path.isfile(words) else words  # noqa: PTH113
    with opened() as graph:
        answer = graph.similar(subject, top=top, causes=causes, **filters)
    print_object(answer, form, lambda: _print_answer(answer, chosen))
    print_base(answer["base"], chosen)
    if any(cause["few"] for cause in answer["upstream"]):
        note("rests on few", chosen)


def _print_answer(answer: Record, lang: Lang) -> None:
    def name(risk: Record) -> str:
        return coded(risk["code"], named(risk, lang))

    if answer["ruled_out"]:
        print_line(f"{say('Ruled out', lang)}:", list(map(name, answer["ruled_out"])))
    if not answer["risks"]:
        print_line(sentence("no risk described" if answer["read_as"] == "description" else "no risk reported", lang))
        return
    print_line(say("Compared on", lang), strong=True)
    for risk in answer["risks"]:
        print_line(" ", name(risk), risk["text"] and f"«{risk['text']}»")
    print_line(sentence("sharing", lang, answer), sentence("few", lang) if answer["few"] else None)
    for match in answer["matches"]:
        toll = [f"{say(fact, lang)} {match[fact]}" for fact in ("deaths", "injuries") if match[fact] is not None]
        facts = [match["date"], table_name("accident_types", match["type"], lang), *toll]
        print_line(f"\n{match['report']}", f"({say('similarity', lang)} {match['similarity']:.2f})", strong=True)
        print_line(" ", list(filter(None, facts)), f"<{match['source']}>")
        for risk in match["shared"][:_RISKS_QUOTED]:
            doubtful = risk["evidence"]["confidence"] < DOUBTFUL
            print_line(" ", name(risk), f"({say('doubtful', lang)})" if doubtful else None)
            print_quotes([risk["evidence"]], lang)
        if len(match["shared"]) > _RISKS_QUOTED:
            print_line(" ", sentence("more", lang, {"count": len(match["shared"]) - _RISKS_QUOTED}))
    if answer["upstream"]:
        print_heading("Not yet asked about", lang)
    for cause in answer["upstream"]:
        count = f"({say('accidents', lang)}: {starred(cause['accidents'], cause)})"
        print_line(name(cause), "→", name(cause["leads_to"]), count)
        print_quotes(cause["evidence"], lang)
        if cause["check_source"]:
            print_line("   ", sentence(cause["check_source"], lang), named(cause, lang, "check"))

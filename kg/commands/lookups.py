"""risk, catalogue and cypher."""

from typing import Annotated

import typer

from kg.commands.assessments import valued
from kg.commands.options import Format, FormatOption, Lang, LangOption, ParamOption, opened, parameters_of
from kg.commands.output import Record, marked, print_line, print_object, print_rows, print_table
from kg.domain.words import named, say, sentence, table_name

_NEIGHBOURS_SHOWN = 8


def risk(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="A code, a name, or what you saw on site.")],
    quotes: Annotated[int, typer.Option(min=0, help="How many accidents to quote.")] = 5,
    form: FormatOption = Format.table,
    lang: Annotated[Lang | None, typer.Option(help="By default, the language of TEXT.")] = None,
) -> None:
    """Look up a risk: its causes, consequences and evidence.

    Example: kg risk 螺栓松动
    """
    from kg.domain.language import language_of

    phrase = " ".join(text)
    chosen = lang or Lang(language_of(phrase))
    with opened() as graph:
        answer = graph.risk(phrase, quotes=quotes, lang=chosen.value)
    print_object(answer, form, lambda: _print_risk(answer, chosen))


def catalogue(form: FormatOption = Format.table, lang: LangOption = Lang.en) -> None:
    """List the risks and their codes.

    Example: kg catalogue --lang zh
    """

    def brief(row: Record) -> Record:
        described = {"class": say(row["class"], lang), "part": table_name("parts", row["part"], lang)}
        return {"code": row["code"], "name": named(row, lang), **described, "parent": row["parent"]}

    with opened() as graph:
        print_rows(graph.catalogue(), form, lang, brief)


def cypher(
    query: str,
    param: ParamOption = None,
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Run a Cypher query; read-only unless told.

    Example: kg cypher "MATCH (a:Accident) RETURN a.type, count(*)"
    """
    with opened() as graph:
        print_rows(graph.cypher(query, parameters_of(param), write=write), form, lang)


def _print_risk(answer: Record, lang: Lang) -> None:
    if answer["code"] is None:
        print_line(sentence("no match", lang, answer))
    else:
        _print_counts(answer, lang)
        _print_neighbours("Causes", answer["causes"], lang)
        _print_neighbours("Consequences", answer["consequences"], lang)
        if answer["evidence"]:
            print_line(f"\n{say('Evidence', lang)}", strong=True)
        for quote in answer["evidence"]:
            page = quote["page"] and f"{say('page', lang)} {quote['page']}"
            hedged = f"({say('probable', lang)})" if quote["status"] == "probable" else None
            print_line("-", marked(quote, 400))
            print_line(" ", quote["report"], quote["date"], page, hedged, f"<{quote['source']}>")
        _print_scores(answer, lang)
        if control := named(answer, lang, "control"):
            print_line(f"\n{say('Control', lang)}: {control}", strong=True)
        if answer["check_source"]:
            print_line(sentence(answer["check_source"], lang), named(answer, lang, "check"))
    if answer["candidates"]:
        others = [f"{each['code']} {named(each, lang)}" for each in answer["candidates"]]
        print_line(f"\n{say('Also possible', lang)}:", others)


def _print_counts(answer: Record, lang: Lang) -> None:
    part = table_name("parts", answer["part"], lang)
    print_line(answer["code"], named(answer, lang), part and f"[{part}]", strong=True)
    if answer["matched_by"] == "model":
        print_line(sentence("by model", lang, answer))
    if answer["includes"]:
        print_line(f"{say('Includes', lang)}:", answer["includes"])
    if not answer["base"]["accidents"]:
        print_line(sentence("empty", lang))
        return
    print_line(sentence("found in", lang, answer))
    if answer["accidents"]:
        caveats = {"toll": True, "no toll": answer["accidents_without_toll"], "few": answer["few"]}
        print_line(*(sentence(key, lang, answer) for key, applies in caveats.items() if applies))
        print_line(sentence("no probability", lang))
    if answer["parts"]:
        print_line(f"{say('Parts', lang)}:", [f"{named(each, lang)} {each['accidents']}" for each in answer["parts"]])


def _print_scores(answer: Record, lang: Lang) -> None:
    if rated := answer["resilience"]:
        tier = say(f"res.{rated['tier'] or 'no_tier'}", lang)
        print_line(f"\n{say('web.resilience', lang)}: {tier}", strong=True)
        print_line(sentence("web.resilience_score", lang, rated), named(rated, lang, "action"))
    if answer["weak_projects"] or answer["weak_trades"]:
        print_line(f"\n{say('web.weak_now', lang)}", strong=True)
        for each in (*answer["weak_projects"], *answer["weak_trades"]):
            name = each.get("project") or say(each["trade"] or "unknown", lang)
            print_line("-", name, f"({each['date']}):", valued(each["factors"], lang))
        print_line(sentence("ties are judgements", lang))


def _print_neighbours(title: str, neighbours: list[Record], lang: Lang) -> None:
    def row(other: Record) -> Record:
        quotes = other["evidence"]
        own = [marked(quote, 30) for quote in quotes if quote["report"] == quotes[0]["report"]]
        example = f"{' '.join(own[:2])} ({quotes[0]['report']})"
        return {
            "code": other["code"],
            "name": named(other, lang),
            "accidents": other["accidents"],
            "example": example,
        }

    if neighbours:
        print_line(f"\n{say(title, lang)}", strong=True)
        print_table([row(other) for other in neighbours[:_NEIGHBOURS_SHOWN]], lang)
    if len(neighbours) > _NEIGHBOURS_SHOWN:
        print_line(sentence("more", lang, {"count": len(neighbours) - _NEIGHBOURS_SHOWN}))

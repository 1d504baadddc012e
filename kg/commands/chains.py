"""chains, cycles, verdict and verdicts."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from kg.api.chains import MAX_LINKS
from kg.commands.causal_output import labels, print_footing, print_heading, print_quotes, starred, wrapped
from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, LangOption, opened
from kg.commands.output import Record, note, print_line, print_object, print_rows, print_table
from kg.domain.words import coded, named, say, sentence

Top = Annotated[int, typer.Option(min=1, help="How many to list.")]
Quotes = Annotated[bool, typer.Option("--quotes", help="Quote the reports for every row, not only the first.")]


@filtered
def chains(
    filters: dict[str, Any],
    top: Top = 10,
    max_links: Annotated[int | None, typer.Option(min=1, help=f"The most links in one; {MAX_LINKS}.")] = None,
    source: Annotated[str | None, typer.Option("--from", help="Start at this risk or crane part.")] = None,
    through: Annotated[str | None, typer.Option(help="Include this risk, crane part or accident type.")] = None,
    target: Annotated[str | None, typer.Option("--to", help="End at this risk, crane part or accident type.")] = None,
    observed: Annotated[bool, typer.Option("--observed", help="Only the chains most often seen whole.")] = False,
    likely: Annotated[bool, typer.Option("--likely", help="The most probable routes instead.")] = False,
    quotes: Quotes = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """List the heaviest chains of causes, and those seen whole.

    Example: kg chains --through tower_body --to collapse
    """
    if likely and (observed or through or max_links):
        raise typer.BadParameter("it takes no --through, --observed or --max-links", param_hint="--likely")
    with opened() as graph:
        if likely:
            lists = {"Most probable routes": graph.likely_routes(source, target, top=top, lang=lang, **filters)}
        else:
            found = graph.chain_report(
                top=top,
                max_links=max_links or MAX_LINKS,
                source=source,
                through=through,
                target=target,
                lang=lang,
                **filters,
            )
            lists = {} if observed else {"Heaviest chains": found["heaviest"]}
            if observed or form is Format.table:
                lists["Chains most often seen whole"] = found["observed"]
        for title, rows in lists.items():
            _print_chains(title, rows, form, lang, quotes)
        print_footing(graph, [row for rows in lists.values() for row in rows], filters, lang)
    _note_spliced(next(iter(lists.values())), lang)


@filtered
def cycles(
    filters: dict[str, Any],
    top: Top = 10,
    max_links: Annotated[int, typer.Option(min=1, help="The most links in one.")] = 6,
    quotes: Quotes = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """List closed loops of causes, and where to cut each.

    Example: kg cycles --top 5 --tower-crane
    """
    with opened() as graph:
        rows = graph.cycles(top=top, max_links=max_links, lang=lang, **filters)
        _print_chains("Closed loops", rows, form, lang, quotes)
        print_footing(graph, rows, filters, lang)
    _note_spliced(rows, lang)


def verdict(
    path: Annotated[list[str], typer.Argument(metavar="CODE...", help="The chain's codes, causes first.")],
    expert: Annotated[str, typer.Option(metavar="NAME", help="Who judges.")],
    agree: Annotated[bool, typer.Option("--agree", help="The chain is valid.")] = False,
    disagree: Annotated[bool, typer.Option("--disagree", help="The chain is not valid.")] = False,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Forget this expert's verdict.")] = False,
    remark: Annotated[str | None, typer.Option("--note", help="The reason, or a rating of the controls.")] = None,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Record an expert's verdict on a chain or loop.

    Example: kg verdict M2 P12 C3 collapse --expert "Site engineer" --agree
    """
    if agree + disagree + withdraw != 1:
        raise typer.BadParameter("give one of --agree, --disagree and --withdraw")
    with opened() as graph:
        if withdraw:
            row = graph.withdraw_verdict(path, expert)
        else:
            row = graph.record_verdict(path, expert, agree=agree, note=remark)
        print_object(row, form, lambda: _print_chains("Judged chains", [row], form, lang, quotes=False))
        print_footing(graph, [row], {}, lang)


@filtered
def verdicts(
    filters: dict[str, Any], quotes: Quotes = False, form: FormatOption = Format.table, lang: LangOption = Lang.en
) -> None:
    """List the chains that experts have judged.

    Example: kg verdicts --format csv
    """
    with opened() as graph:
        rows = graph.verdicts(lang=lang, **filters)
        _print_chains("Judged chains", rows, form, lang, quotes)
        print_footing(graph, rows, filters, lang)


def _print_chains(title: str, rows: Sequence[Record], form: Format, lang: Lang, quotes: bool) -> None:
    if form is not Format.table:
        print_rows(rows, form)
        return
    judged = any(row["verdicts"] for row in rows)

    def brief(number: int, row: Record) -> Record:
        first, *rest = labels(row["path"], row, lang)
        weakest = row["weakest"]
        cells = {"#": number, "chain": wrapped([first, *(f"→ {step}" for step in rest)], 52)}
        if "probability" in row:
            cells["probability"] = f"{row['probability']:.3g}"
        cells |= {
            "weight": row["weight"],
            "weakest link": f"{weakest['cause']}→{weakest['effect']} {weakest['weight']}",
            "seen whole": starred(say("spliced", lang) if row["spliced"] else row["whole"], row),
        }
        if judged:
            cells["experts"] = row["verdict"] and (
                f"{say('panel ' + row['verdict'], lang)} {row['agree']}/{len(row['verdicts'])}"
            )
        return cells

    print_heading(title, lang)
    print_table([brief(number, row) for number, row in enumerate(rows, 1)], lang)
    for number, row in enumerate(rows, 1):
        _print_details(number, row, lang, quotes or number == 1)


def _print_details(number: int, row: Record, lang: Lang, quotes: bool) -> None:
    if quotes:
        print_line()
    if cut := row.get("cut"):
        words = {"risk": coded(cut["code"], named(cut, lang)), "control": named(cut, lang, "control") or "-"}
        print_line(f"#{number}", sentence("cut at" if cut["actionable"] else "no site cut", lang, words))
    for each in row["verdicts"]:
        print_line(f"#{number}", each["expert"], each["date"], say(each["verdict"], lang), each["note"])
    for link in row["links"] if quotes else ():
        print_line(f"#{number}", sentence("link stated", lang, link))
        print_quotes(link["evidence"], lang)


def _note_spliced(rows: Sequence[Record], lang: Lang) -> None:
    if any(row["spliced"] for row in rows):
        note("spliced means", lang)
    if any("probability" in row for row in rows):
        note("no probability", lang)

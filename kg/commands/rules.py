"""rules."""

from typing import Annotated, Any

import typer

from kg.api.rules import FDR, MAX_RISKS, MIN_CONFIDENCE, MIN_DIS, MIN_SUPPORT
from kg.commands.causal_output import labels, print_footing, wrapped
from kg.commands.filters import filtered
from kg.commands.options import Format, FormatOption, Lang, LangOption, opened
from kg.commands.output import Record, note, print_base, print_rows
from kg.domain.words import say

_SHOWN = 20


@filtered
def rules(
    filters: dict[str, Any],
    min_support: Annotated[
        float, typer.Option(help="The least share of accidents; never under 3 of them.")
    ] = MIN_SUPPORT,
    min_confidence: Annotated[float, typer.Option(help="The least confidence.")] = MIN_CONFIDENCE,
    min_dis: Annotated[float, typer.Option(help="The least |DIS|.")] = MIN_DIS,
    fdr: Annotated[float, typer.Option(help="The false discovery rate; 1 keeps what may be chance.")] = FDR,
    max_risks: Annotated[int, typer.Option(min=1, help="The most risks on a rule's left.")] = MAX_RISKS,
    top: Annotated[int | None, typer.Option(min=1, help=f"How many; {_SHOWN} in a table, or else all.")] = None,
    sweep: Annotated[bool, typer.Option("--sweep", help="Compare with plain Apriori as thresholds rise.")] = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """List which risks go together, and which rarely do.

    Example: kg rules --tower-crane --min-support 0.05
    """
    shares = {"min_support": min_support, "min_confidence": min_confidence, "min_dis": min_dis, "fdr": fdr}
    options: dict[str, Any] = {**shares, "max_risks": max_risks, **filters}
    with opened() as graph:
        if sweep:
            rows = graph.rule_sweep(**options)
            print_rows(rows, form, lang, lambda row: {key: value for key, value in row.items() if key != "base"})
            print_footing(graph, rows, filters, lang)
            return
        found = graph.rule_report(**options)
    rows = found["rules"]
    shown = rows[: top or (_SHOWN if form is Format.table else None)]
    print_rows(shown, form, lang, lambda row: _brief(row, lang))
    if len(shown) < len(rows) and not top:
        note("more", lang, {"count": len(rows) - len(shown)})
    print_base(found["base"], lang)
    if found["base"]["accidents"]:
        note("rules pruned", lang, found | {"kept": len(rows)})
    if rows:
        note("rules are no causes", lang)
    elif found["pruned"]["significance"]:
        note("rules may be chance", lang)
    if found["strata"] > max(1, found["base"]["accidents"] / 3):
        note("rules thin strata", lang)


def _brief(row: Record, lang: Lang) -> Record:
    first, *others, consequent = labels([*row["antecedent"], row["consequent"]], row, lang)
    arrow = "→" if row["dis"] > 0 else f"→ {say('rarer:', lang)}"
    return {
        "rule": wrapped([first, *(f"+ {other}" for other in others), f"{arrow} {consequent}"], 50),
        "accidents": f"{row['accidents']}/{row['antecedent_accidents']}",
        "support": f"{row['support']:.3f}",
        **{name: f"{row[name]:.2f}" for name in ("confidence", "lift")},
        "DIS": f"{row['dis']:+.2f}",
        "q": f"{row['q']:.2g}",
    }

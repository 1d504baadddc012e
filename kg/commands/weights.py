"""ahp and factors."""

from pathlib import Path
from typing import Annotated

import typer

from kg.commands.assessments import print_section
from kg.commands.options import Format, FormatOption, Lang, LangOption, opened
from kg.commands.output import Record, note, print_line, print_object, print_rows, print_table
from kg.domain.words import named, say, sentence


def ahp(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Matrices: of several experts, or levels.")],
    under: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="The matrices under each top item, in the items' order.")
    ] = None,
    scale: Annotated[
        str | None, typer.Option(help="exponential, 1-9 or 1-4; by default, as the cells suggest.")
    ] = None,
    method: Annotated[str, typer.Option(help="eigenvector or least-inconsistency.")] = "eigenvector",
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Weights and consistency from experts' pairwise comparisons.

    Example: kg ahp examples/scores/experts.csv
    """
    with opened() as graph:
        answer = graph.ahp(files, under=under or (), scale=scale, method=method)
    print_object(answer, form, lambda: _print_weights(answer, lang))
    for mismatch in answer["mismatches"]:
        note("ahp mismatch", lang, {"mismatch": mismatch})
    if not scale:
        note("ahp scale guessed", lang, {"scale": say(answer["scale"], lang)})


def factors(form: FormatOption = Format.table, lang: LangOption = Lang.en) -> None:
    """List the worker factors and project indicators, and the risks that each bears on.

    Example: kg factors --format csv
    """

    def brief(row: Record) -> Record:
        under = {"under": say(row["criterion"] or row["kind"], lang)}
        return {"code": row["code"], "name": named(row, lang), **under, "weight": row["weight"], "risks": row["risks"]}

    with opened() as graph:
        print_rows(graph.factors(), form, lang, brief)


def _print_weights(answer: Record, lang: Lang) -> None:
    print_table([{"name": name, "weight": f"{weight:.4f}"} for name, weight in answer["weights"].items()], lang)
    rows: list[Record] = [
        {"under": matrix["under"], "weight": f"{matrix['share']:.4f}", "experts": len(matrix["experts"])}
        | {
            "λmax": f"{matrix['lambda_max']:.3f}",
            **{name.upper(): f"{matrix[name]:.3f}" for name in ("ci", "ri", "cr")},
        }
        for matrix in answer["matrices"]
    ]
    print_section("Consistency", rows, lang)
    print_line(f"\n{sentence('ahp consistent' if answer['consistent'] else 'ahp inconsistent', lang, answer)}")
    for matrix in answer["matrices"]:
        # Pooling can be inconsistent where no one expert is.
        at_fault = [expert for expert in matrix["experts"] if expert["revisit"]] or [matrix] * bool(matrix["revisit"])
        for each in at_fault:
            print_line(sentence("ahp revisit", lang, {"source": say("pooled experts", lang), **each}))
            for revision in each["revisit"]:
                print_line(" ", sentence("ahp revision", lang, revision))

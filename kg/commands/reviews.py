"""review: list doubtful findings, and decide them."""

from typing import Annotated

import typer

from kg.commands.options import Format, FormatOption, Lang, LangOption, opened
from kg.commands.output import Record, print_line, print_rows
from kg.domain.words import named, say

app = typer.Typer(rich_markup_mode=None)
Findings = Annotated[list[str], typer.Argument(metavar="FINDING...", help="Ids from `kg review` or `kg show`.")]


@app.callback(invoke_without_command=True)
def review(
    context: typer.Context,
    report: Annotated[str | None, typer.Option(help="Only this report's findings.")] = None,
    below: Annotated[float | None, typer.Option(min=0, max=1, help="Doubt under this confidence; 0.7.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="The most to list.")] = 50,
    decided: Annotated[bool, typer.Option("--decided", help="List past decisions instead.")] = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """List doubtful findings and causes outside the catalogue.

    Example: kg review --report 2017-jinan-climbing
    """

    def brief(row: Record) -> Record:
        return {
            **{key: row[key] for key in ("finding", "report")},
            "reason": say(row["reason"], lang),
            "name": row["code"] and f"{row['code']} {named(row, lang)}",
            "confidence": row["confidence"],
            "quote": row["quote"].replace(row["text"], f"«{row['text']}»", 1),
        }

    if context.invoked_subcommand is None:
        with opened() as graph:
            print_rows(graph.review(report, below=below, limit=limit, decided=decided), form, lang, brief)


@app.command()
def accept(findings: Findings) -> None:
    """Confirm findings.

    Example: kg review accept 3f9a1c07be
    """
    with opened() as graph:
        graph.accept(*findings)
    print_line(f"Accepted {len(findings)} finding(s).")


@app.command()
def reject(findings: Findings) -> None:
    """Take findings out of every count.

    Example: kg review reject 3f9a1c07be
    """
    with opened() as graph:
        graph.reject(*findings)
    print_line(f"Rejected {len(findings)} finding(s).")


@app.command()
def recode(finding: str, code: str) -> None:
    """Give a finding another code.

    Example: kg review recode 3f9a1c07be C3
    """
    with opened() as graph:
        graph.recode(finding, code)
    print_line(f"Recoded as {code.upper()}.")


@app.command()
def undo(findings: Findings) -> None:
    """Forget the decisions on findings.

    Example: kg review undo 3f9a1c07be
    """
    with opened() as graph:
        graph.undo_review(*findings)
    print_line(f"Forgot the decision on {len(findings)} finding(s).")

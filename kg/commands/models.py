"""train and evaluate."""

from pathlib import Path
from typing import Annotated

import typer

from kg.commands.options import Format, FormatOption, Lang, LangOption, ModelOption, opened
from kg.commands.output import print_line, print_rows

Labels = Annotated[list[Path], typer.Argument(metavar="LABELS...", help="jsonl files, or folders of them.")]
Texts = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="Where the reports are, for labels without their text."),
]


def train(
    labels: Labels,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the model.")],
    texts: Texts = None,
    model: ModelOption = None,
    base: Annotated[str | None, typer.Option(help="Start from this pretrained encoder, not from a model.")] = None,
    epochs: Annotated[int, typer.Option(min=1)] = 4,
    learning_rate: Annotated[float | None, typer.Option(help="3e-5, or with --base 1.5e-4.")] = None,
    segments: Annotated[bool, typer.Option(help="Give each sentence its own segment embedding.")] = True,
) -> None:
    """Train the model on labels, with a GPU if there is one.

    Example: kg train my-labels.jsonl --out my-model
    """
    with opened(model) as graph:
        graph.train(
            labels,
            out,
            texts=texts or [],
            base=base,
            epochs=epochs,
            learning_rate=learning_rate,
            segments=segments,
        )
    print_line(f"Wrote {out}. Score it with `kg evaluate LABELS --model {out}`, and use it with --model or KG_MODEL.")


def evaluate(
    labels: Labels,
    texts: Texts = None,
    model: ModelOption = None,
    split: Annotated[str, typer.Option(help="Score the records of this split, and those with none.")] = "test",
    by_risk: Annotated[bool, typer.Option("--by-risk", help="Also score each code.")] = False,
    form: FormatOption = Format.table,
    lang: LangOption = Lang.en,
) -> None:
    """Score a model on labelled reports, with 95% intervals.

    Example: kg evaluate labels/invented
    """
    with opened(model) as graph:
        rows = graph.evaluate(labels, texts=texts or [], split=split)
    print_rows((row for row in rows if by_risk or not row["measure"].startswith("risk F1:")), form, lang)

"""The layout that most figures share: a name, a plotted value and exact numbers on every row."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from kg.domain.words import coded, named, sentence
from kg.render.figures.canvas import MUTED, Canvas
from kg.render.text import ems, wrapped

Record = dict[str, Any]


class Row(NamedTuple):
    label: str
    numbers: Sequence[object]
    # Rows of one group stand together under its name.
    group: str = ""


def lay_out(
    canvas: Canvas, rows: Sequence[Row], headings: Sequence[str], label_share: float = 0.4
) -> tuple[Axes, list[float]]:
    """Writes the words. Returns the plot between them, and each row's height in it."""
    size = canvas.size
    needed = max(canvas.width / 4, *(size * ems(row.label) + 20 for row in rows))
    labels = min(needed, canvas.width * (label_share + 0.04 * canvas.narrow))
    edges = [float(canvas.width)]
    for column in reversed(range(len(headings))):
        widest = max(11 * ems(headings[column]), *(size * ems(str(row.numbers[column])) for row in rows))
        canvas.text(edges[-1], canvas.y + 8, headings[column], size=11, color=MUTED, ha="right")
        edges.append(edges[-1] - widest - (9 if canvas.narrow else 18))
    canvas.y += 20
    canvas.stroke((0, canvas.width), (canvas.y, canvas.y))
    top, heights, group = canvas.y, [], ""
    canvas.y += 4
    for row in rows:
        if row.group != group:
            canvas.y += 10 * bool(group)
            canvas.text(0, canvas.y + 12, group := row.group, weight="bold")
            canvas.y += 24
        lines = wrapped(row.label, (labels - 8) / size, most=6 if label_share > 0.5 else 3)
        height = len(lines) * (size + 2) + 10
        heights.append(canvas.y + height / 2)
        canvas.lines(0, heights[-1], lines)
        for edge, number in zip(edges, reversed(row.numbers), strict=False):
            canvas.text(edge, heights[-1], number, ha="right")
        canvas.y += height
    plot = canvas.plot(labels, top, edges[-1] - labels, canvas.y - top)
    plot.set(ylim=(canvas.y, top), xticks=[], yticks=[])
    return plot, heights


def bars(plot: Axes, heights: Sequence[float], values: Sequence[float], colours: str | Sequence[str]) -> None:
    plot.barh(heights, values, height=12, color=colours)
    plot.set_xlim(0, max(values) or 1)


def scale(canvas: Canvas, plot: Axes, *, percent: bool = False) -> None:
    """From 0 to 1, under the plot."""
    ticks = (0, 0.5, 1) if canvas.narrow else (0, 0.25, 0.5, 0.75, 1)
    plot.set_xticks(ticks, [f"{tick:.0%}" if percent else f"{tick:g}" for tick in ticks])
    plot.set_xlim(-0.02, 1.02)
    plot.grid(axis="x")
    canvas.y += 22


def risk_label(canvas: Canvas, row: Record, field: str = "code") -> str:
    return coded(row[field], named(row, canvas.lang))


def starred(row: Record) -> str:
    return f"{'* ' * row['few']}{row['accidents']:,}"


def footing(canvas: Canvas, shown: Sequence[Record], total: int = 0, *more: str) -> None:
    """The base, and how many of `total` rows are drawn."""
    canvas.footnote(
        base_words(shown[0]["base"], canvas.lang),
        cut_note(canvas, len(shown), total),
        *more,
    )


def base_words(base: Record, lang: str) -> str:
    return sentence("doc.base of one" if base["accidents"] == 1 else "doc.base", lang, base)


def cut_note(canvas: Canvas, shown: int, total: int) -> str:
    return canvas.phrase("shown", shown=shown, total=total) if total > shown else ""


def star_note(canvas: Canvas, shown: Sequence[Record]) -> str:
    return canvas.phrase("star") if any(row["few"] for row in shown) else ""

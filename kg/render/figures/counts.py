"""Accidents by type, year, phase and province, and the Pareto of risks."""

from itertools import accumulate

from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from kg.domain.words import named
from kg.render.figures.canvas import CLASS_COLOURS, INK, NAVY, Canvas
from kg.render.figures.rows import Record, Row, bars, footing, lay_out, risk_label, scale

_MOST = 15


def counts(canvas: Canvas, rows: list[Record]) -> None:
    stated = _stated(rows)
    shown = stated[:_MOST]

    def line(row: Record) -> Row:
        name = str(named(row, canvas.lang))
        deaths = "–" if row["accidents_without_toll"] == row["accidents"] else f"{row['deaths']:,}"
        return Row(name[0].upper() + name[1:], (f"{row['accidents']:,}", _percent(row["share"]), deaths))

    headings = [canvas.say(key) for key in ("accidents", "share", "deaths")]
    plot, heights = lay_out(canvas, list(map(line, shown)), headings, label_share=0.25)
    bars(plot, heights, [row["accidents"] for row in shown], NAVY)
    footing(canvas, shown, len(stated), _unstated(canvas, rows, "unstated"))


def years(canvas: Canvas, rows: list[Record]) -> None:
    accidents = {int(row["value"]): row["accidents"] for row in _stated(rows)}
    span = max(accidents) - min(accidents) + 1
    plot, margin = canvas.plot(34, canvas.y + 14, canvas.width - 44, 170), max(0.7, (7 - span) / 2)
    columns = plot.bar(list(accidents), list(accidents.values()), width=0.7, color=NAVY)
    if canvas.width / span > 8 * len(str(max(accidents.values()))) + 6:
        plot.bar_label(columns, padding=3, color=INK)
    step = next((step for step in (1, 2, 5, 10) if canvas.width * step / span > 42), 25)
    plot.set_xticks([year for year in range(min(accidents), max(accidents) + 1) if year % step == 0])
    plot.set_xlim(min(accidents) - margin, max(accidents) + margin)
    plot.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=(1, 2, 5, 10)))
    plot.set_ylim(0, plot.get_yticks()[-1])
    plot.ticklabel_format(useOffset=False)
    plot.grid(axis="y")
    canvas.y += 208
    footing(canvas, rows, 0, _unstated(canvas, rows, "unstated"))


def pareto(canvas: Canvas, rows: list[Record]) -> None:
    found = _stated(rows)
    shown, findings = found[:_MOST], sum(row["accidents"] for row in found)
    running = [count / findings for count in accumulate(row["accidents"] for row in shown)]
    canvas.legend({canvas.say(name): colour for name, colour in CLASS_COLOURS.items()}, marker="s")
    lines = [
        Row(risk_label(canvas, row, "value"), (f"{row['accidents']:,}", _percent(share)))
        for row, share in zip(shown, running, strict=True)
    ]
    plot, heights = lay_out(canvas, lines, [canvas.say("accidents"), canvas.phrase("cumulative")], label_share=0.44)
    # On the line's scale the bars would be slivers, so the longest is given the full width.
    colours = [CLASS_COLOURS.get(row["class"], INK) for row in shown]
    bars(plot, heights, [row["accidents"] / shown[0]["accidents"] for row in shown], colours)
    halo = [withStroke(linewidth=3.5, foreground="white")]
    plot.plot(running, heights, "o-", color=INK, linewidth=1.3, markersize=4.5, path_effects=halo, clip_on=False)
    scale(canvas, plot, percent=True)
    footing(canvas, shown, len(found), canvas.phrase("findings", count=findings), _unstated(canvas, rows, "no risk in"))


def _stated(rows: list[Record]) -> list[Record]:
    return [row for row in rows if row["value"]]


def _unstated(canvas: Canvas, rows: list[Record], key: str) -> str:
    return "".join(canvas.phrase(key, count=row["accidents"]) for row in rows if not row["value"])


def _percent(share: float) -> str:
    return "<1%" if share < 0.005 else f"{share:.0%}"

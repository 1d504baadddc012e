"""Workers' grades and projects' trends."""

from datetime import date

from kg.render.figures.canvas import AMBER, MUTED, NAVY, ORANGE, RED, SKY, Canvas
from kg.render.figures.rows import Record, Row, cut_note, lay_out
from kg.render.text import clipped, tidy
from kg.scoring.project_level import CRISIS

_GRADE_COLOURS = {1: SKY, 2: AMBER, 3: ORANGE, 4: RED}
_TRADES, _PROJECTS = 20, 12


def workers(canvas: Canvas, answer: Record) -> None:
    trades = answer["trades"][:_TRADES]
    canvas.legend({f"{n} {canvas.say(f'grade {n}')}": colour for n, colour in _GRADE_COLOURS.items()}, marker="s")
    lines = [
        Row(row["trade"] or canvas.say("not stated"), (row["workers"], row["grade_3"] + row["grade_4"]))
        for row in trades
    ]
    plot, heights = lay_out(canvas, lines, [canvas.say("surveyed"), canvas.phrase("at risk")], label_share=0.25)
    starts, most = [0] * len(trades), max(row["workers"] for row in trades)
    # The gravest grade stands at the common edge, where lengths compare best.
    for grade, colour in reversed(_GRADE_COLOURS.items()):
        counts = [row[f"grade_{grade}"] for row in trades]
        segments = plot.barh(heights, counts, 17, starts, color=colour, edgecolor="white", linewidth=1)
        labels = [str(count) if count / most > 0.09 else "" for count in counts]
        plot.bar_label(segments, labels, label_type="center", color="white" if grade > 2 else "black")
        starts = [start + count for start, count in zip(starts, counts, strict=True)]
    plot.set_xlim(0, most)
    canvas.footnote(canvas.phrase("workers base", **answer), cut_note(canvas, len(trades), len(answer["trades"])))


def projects(canvas: Canvas, rows: list[Record]) -> None:
    """A panel a project, all on the same scales."""
    shown, columns = rows[:_PROJECTS], 1 if canvas.narrow or len(rows) == 1 else 2
    width = (canvas.width - 32 * (columns - 1)) / columns
    days = sorted({day for row in shown for day in row["dates"]})
    ends = {date.fromisoformat(day).toordinal(): day for day in (days[0], days[-1])}
    margin = max(1, max(ends) - min(ends)) / 40
    floor = min(40, 20 * (min(min(row["scores"]) for row in shown) // 20))
    for at, row in enumerate(shown):
        x, y = at % columns * (width + 32), canvas.y + at // columns * 186
        colour = RED if row["declining"] or row["scores"][-1] < CRISIS else NAVY
        state = [
            f"{row['scores'][-1]:.1f}",
            canvas.say(row["level"]),
            *[canvas.say("declining")] * bool(row["declining"]),
        ]
        canvas.text(x, y + 9, clipped(tidy(row["project"]), width / canvas.size / 1.08), weight="bold")
        canvas.text(x, y + 26, " · ".join(state), color=RED if colour == RED else MUTED)
        plot = canvas.plot(x + 26, y + 46, width - 26, 104)
        times = [date.fromisoformat(day).toordinal() for day in row["dates"]]
        plot.axhspan(floor, CRISIS, color=RED, alpha=0.07, linewidth=0)
        plot.plot(times, row["scores"], color=colour, linewidth=1.8, marker="o", markevery=[-1], clip_on=False)
        plot.set(ylim=(floor, 100), yticks=range(int(floor), 101, 20), xlim=(min(ends) - margin, max(ends) + margin))
        plot.set_xticks(list(ends), list(ends.values()))
        for label, side in zip(
            plot.get_xticklabels(), ("left", "right") if len(ends) > 1 else ("center",), strict=True
        ):
            label.set(horizontalalignment=side)
        plot.grid(axis="y")
    canvas.y += -(-len(shown) // columns) * 186 - 12
    base = canvas.phrase("projects base", count=sum(len(row["scores"]) for row in shown), crisis=CRISIS)
    canvas.footnote(base, cut_note(canvas, len(shown), len(rows)))

"""The indicators' correlations and weights, the scores with their intervals, and their sensitivity."""

from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from kg.domain.words import resilience_word
from kg.render.figures.canvas import AMBER, INK, MUTED, NAVY, ORANGE, RED, SKY, Canvas
from kg.render.figures.rows import Record, Row, bars, footing, lay_out, risk_label, scale, star_note, starred
from kg.render.text import wrapped
from kg.scoring.resilience.settings import INDICATORS, TIERS

_TIER_COLOURS = dict(zip((*TIERS, "no_tier"), (RED, ORANGE, AMBER, SKY, NAVY, "#c2beb6"), strict=True))
_DIVERGING = LinearSegmentedColormap.from_list("correlation", (RED, "#f6f7f8", NAVY))
_MOST = 25


def correlations(canvas: Canvas, rows: list[Record]) -> None:
    """Spearman's coefficient under the diagonal, and Kendall's above it."""
    pairs = {(row["other"], row["indicator"]): row["spearman"] for row in rows}
    pairs |= {(row["indicator"], row["other"]): row["kendall"] for row in rows}
    names = [name for name in INDICATORS if any(name in pair for pair in pairs)]
    left = 70 if canvas.narrow else 120
    width, height, top = min(110, (canvas.width - left) / len(names)), 44, canvas.y + 32
    for at, name in enumerate(names):
        words = resilience_word(name, canvas.lang)
        canvas.lines(left + (at + 0.5) * width, top - 16, wrapped(words, width / canvas.size), ha="center")
        canvas.lines(0, top + (at + 0.5) * height, wrapped(words, (left - 6) / canvas.size))
    for (down, across), value in pairs.items():
        x, y = left + names.index(across) * width, top + names.index(down) * height
        canvas.add(Rectangle((x + 1, y + 1), width - 2, height - 2, facecolor=_DIVERGING((value + 1) / 2)))
        look = {"ha": "center", "color": "white" if abs(value) > 0.62 else INK}
        canvas.text(x + width / 2, y + height / 2, f"{value:z.2f}".replace("-", "−"), **look)
    canvas.y = top + len(names) * height
    canvas.stroke((left, left + len(names) * width), (top, canvas.y))
    footing(canvas, rows, 0, _counted(canvas, rows), canvas.phrase("diagonal"))


def weights(canvas: Canvas, rows: list[Record]) -> None:
    rows = sorted(rows, key=lambda row: -row["weight"])
    lines = [
        Row(resilience_word(row["indicator"], canvas.lang), (f"{row['weight']:.2f}", f"{row['imputed']:,}"))
        for row in rows
    ]
    plot, heights = lay_out(canvas, lines, [canvas.say("weight"), canvas.phrase("imputed")], label_share=0.25)
    bars(plot, heights, [row["weight"] for row in rows], NAVY)
    footing(canvas, rows, 0, _counted(canvas, rows), canvas.phrase("imputed means"))


def intervals(canvas: Canvas, rows: list[Record]) -> None:
    """Where there is no room for all, those with a tier are kept first; either way the weakest lead."""
    kept = sorted(rows, key=lambda row: not row["tier"])[:_MOST]
    shown = [row for row in rows if row in kept]
    tiers = [row["tier"] or "no_tier" for row in shown]
    canvas.legend({canvas.say(f"res.{tier}"): colour for tier, colour in _TIER_COLOURS.items() if tier in tiers})
    lines = [
        Row(
            risk_label(canvas, row, "unit") + "†" * bool(row["deaths"]),
            (f"{row['score']:.2f}", starred(row)),
        )
        for row in shown
    ]
    plot, heights = lay_out(canvas, lines, [canvas.say("score"), canvas.say("accidents")], label_share=0.44)
    colours = [_TIER_COLOURS[tier] for tier in tiers]
    plot.hlines(heights, [row["low"] for row in shown], [row["high"] for row in shown], colors=colours, linewidth=2)
    plot.scatter([row["score"] for row in shown], heights, 64, colours, edgecolors="white", zorder=3, clip_on=False)
    scale(canvas, plot)
    footing(
        canvas,
        shown,
        len(rows),
        _counted(canvas, rows),
        canvas.phrase("tiers first") if len(rows) > len(shown) else "",
        canvas.phrase("has killed") if any(row["deaths"] for row in shown) else "",
        star_note(canvas, shown),
    )


def sensitivity(canvas: Canvas, rows: list[Record]) -> None:
    def line(row: Record) -> Row:
        value = row["value"]
        worded = ", ".join(map(str, value)) if isinstance(value, list) else canvas.say(f"doc.value {value}")
        worded = resilience_word(str(value), canvas.lang) if worded.startswith("doc.") else worded
        change = f"{row['mean_change']:+z.3f}".replace("-", "−").replace("+0.000", "0.000")
        return Row(canvas.phrase(f"setting {row['setting']}", value=worded), (f"{row['stability']:.0%}", change))

    rows = sorted(rows, key=lambda row: row["stability"])
    plot, heights = lay_out(canvas, list(map(line, rows)), [canvas.phrase("kept"), canvas.phrase("score change")])
    plot.barh(heights, 1, height=12, color=MUTED, alpha=0.12)
    bars(plot, heights, [row["stability"] for row in rows], NAVY)
    plot.set_xlim(0, 1)
    footing(canvas, rows, 0, _counted(canvas, rows))


def _counted(canvas: Canvas, rows: list[Record]) -> str:
    left_out = rows[0]["base"]["accidents"] - rows[0]["counted"]
    return canvas.phrase("no risk in", count=left_out) if left_out else ""

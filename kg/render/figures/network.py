"""The causal network, its central risks and its chains."""

from collections import Counter
from itertools import groupby, islice
from math import dist, sqrt

from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path

from kg.domain.words import coded, named
from kg.render.figures.canvas import CLASS_COLOURS, INK, MUTED, NAVY, RED, Canvas
from kg.render.figures.rows import Record, Row, bars, footing, lay_out, risk_label, star_note, starred
from kg.render.text import wrapped

_EDGES, _NODES, _IN_A_GROUP = 36, 22, 6
_ENDS = ("cause", "effect")
Point = tuple[float, float]


def network(canvas: Canvas, edges: list[Record]) -> None:
    """The ends of the heaviest edges on a ring, where every name has a line of its own, and the edges among them."""
    nodes: dict[str, tuple[str, str | None]] = {}
    for edge in edges[:_EDGES]:
        names = {end: coded(edge[end], named(edge, canvas.lang, f"{end}_name")) for end in _ENDS}
        ends = {edge[end]: (names[end], edge[f"{end}_class"]) for end in _ENDS}
        if len(nodes | ends) > _NODES:
            break
        nodes |= ends
    shown = [edge for edge in edges if all(edge[end] in nodes for end in _ENDS)][:_EDGES]
    load = Counter[str]()
    for edge in shown:
        load.update({edge[end]: edge["weight"] for end in _ENDS})
    colours = {kind: CLASS_COLOURS.get(kind or "", INK) for kind in (*CLASS_COLOURS, None)}
    present = {kind for _, kind in nodes.values()}
    canvas.legend({canvas.say(kind or "doc.accident type"): colours[kind] for kind in colours if kind in present})
    places = _ring(canvas, sorted(nodes, key=lambda code: ([*colours].index(nodes[code][1]), -load[code], code)))
    middle = canvas.width / 2, sum(y for _, y in places.values()) / len(places)
    radii = {code: 3 + (4 if canvas.narrow else 6) * sqrt(load[code] / max(load.values())) for code in nodes}
    for edge in reversed(shown):
        (x1, y1), (x2, y2), strength = (
            places[edge["cause"]],
            places[edge["effect"]],
            edge["weight"] / shown[0]["weight"],
        )
        # Neighbours are joined by a short bow, and distant nodes by a deep one.
        depth = min(0.45 * dist((x1, y1), (x2, y2)) + 14, 0.7 * dist(halfway := ((x1 + x2) / 2, (y1 + y2) / 2), middle))
        bend = _towards(halfway, middle, depth)
        chord = [
            _towards((x1, y1), bend, radii[edge["cause"]]),
            bend,
            _towards((x2, y2), bend, radii[edge["effect"]] + 2),
        ]
        canvas.add(
            FancyArrowPatch(
                path=Path(chord, [Path.MOVETO, Path.CURVE3, Path.CURVE3]),
                arrowstyle="-|>,head_length=6,head_width=2.4",
                joinstyle="miter",
                color=colours[edge["cause_class"]],
                linewidth=0.5 + 3 * strength,
                alpha=0.4 + 0.45 * strength,
            )
        )
    for code, (x, y) in places.items():
        left, size = x < canvas.width / 2, canvas.size - 1
        canvas.dot(x, y, colours[nodes[code][1]], 2 * radii[code], "s" if code.islower() else "o")
        room = min(x, canvas.width - x) - radii[code] - 8
        look = {"ha": "right" if left else "left", "size": size, "weight": "bold" if code.islower() else "normal"}
        canvas.lines(x + (radii[code] + 6) * (-1 if left else 1), y, wrapped(nodes[code][0], room / size, 4), **look)
    extent = canvas.phrase("edge weights", least=shown[-1]["weight"], most=shown[0]["weight"])
    footing(canvas, shown, len(edges), extent, canvas.phrase("thin links") if any(e["few"] for e in shown) else "")


def _ring(canvas: Canvas, codes: list[str]) -> dict[str, Point]:
    """The first half runs down the left side, and the second down the right."""
    half, (gap, reach) = (len(codes) + 1) // 2, (52, 76) if canvas.narrow else (44, 170)
    height, places = half * gap, {}
    for side, members in ((-1, codes[:half]), (1, codes[half:])):
        for at, code in enumerate(members):
            down = (at + 0.5) / len(members)
            places[code] = (
                canvas.width / 2 + side * reach * sqrt(1 - (1.85 * (down - 0.5)) ** 2),
                canvas.y + down * height,
            )
    canvas.y += height
    return places


def _towards(start: Point, end: Point, distance: float) -> Point:
    moved = complex(*start) + distance * (step := complex(*end) - complex(*start)) / (abs(step) or 1)
    return moved.real, moved.imag


def centrality(canvas: Canvas, rows: list[Record]) -> None:
    shown = [row for _, group in groupby(rows, lambda row: row["group"]) for row in islice(group, _IN_A_GROUP)]

    def line(row: Record) -> Row:
        ranks = "–".join(dict.fromkeys(str(row[end]) for end in ("rank_low", "rank_high"))) if row["rank_low"] else "–"
        numbers = (f"{row['eigenvector']:.2f}", ranks, starred(row))
        return Row(risk_label(canvas, row), numbers[canvas.narrow :], canvas.say(f"ranking of {row['group']}"))

    headings = [canvas.say(key) for key in ("eigenvector", "rank", "accidents")][canvas.narrow :]
    plot, heights = lay_out(canvas, list(map(line, shown)), headings, label_share=0.44)
    bars(plot, heights, [row["eigenvector"] for row in shown], [CLASS_COLOURS[row["class"]] for row in shown])
    footing(canvas, shown, len(rows), star_note(canvas, shown))


def chains(canvas: Canvas, rows: list[Record]) -> None:
    """Each chain as a line of stops, with the accidents that state each link."""
    columns = 1 if canvas.narrow else 2
    width = (canvas.width - 28 * (columns - 1)) / columns
    stops = {
        code: wrapped(coded(code, name), (width - 20) / canvas.size, most=2)
        for row in rows
        for code, name in zip(row["path"], row["names_zh" if canvas.lang == "zh" else "names"], strict=True)
    }
    step = 32 + 8 * max(map(len, stops.values()))
    for first in range(0, len(rows), columns):
        abreast = rows[first : first + columns]
        for column, row in enumerate(abreast):
            x, y = column * (width + 28), canvas.y + 44
            seen = canvas.phrase("whole" if row["whole"] else "spliced", count=row["whole"]) + "*" * row["few"]
            canvas.text(
                x, canvas.y + 10, f"{first + column + 1}. {seen}", weight="bold", color=INK if row["whole"] else RED
            )
            canvas.text(x + width, canvas.y + 10, f"{canvas.say('weight')} {row['weight']:,}", color=MUTED, ha="right")
            canvas.stroke((x, x + width), (canvas.y + 23,) * 2)
            if row["verdict"]:
                verdict = canvas.phrase("verdict", verdict=canvas.say(f"panel {row['verdict']}"))
                canvas.text(x + width, y + step / 2, verdict, weight="bold", size=10.5, ha="right")
            for at, link in enumerate(row["links"]):
                top = y + at * step
                canvas.stroke((x + 6,) * 2, (top, top + step - 12), NAVY, 1.3)
                canvas.dot(x + 6, top + step - 11, NAVY, 7, "v")
                stated = canvas.phrase("stated both ways" if link["reverse"] else "stated", **link)
                canvas.text(x + 20, top + step / 2, stated, size=10.5, color=MUTED)
            for at, code in enumerate(row["path"]):
                canvas.dot(x + 6, y + at * step, INK if code.islower() else NAVY, 10, "s" if code.islower() else "o")
                canvas.lines(x + 20, y + at * step, stops[code])
        canvas.y += 72 + step * max(len(row["links"]) for row in abreast)
    canvas.y -= 12
    footing(canvas, rows, 0, star_note(canvas, rows))

"""Causes laid out in columns, left to right. A link that skips a column gets a lane there, so it passes no box."""

import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from kg.domain.language import language_of

Pair = tuple[str, str]
# A code, or a link's lane in a column.
Slot = str | tuple[Pair, int]
WIDTH, GAP, _LINE, _MARGIN = 160, 72, 15, 6
_CHARACTERS = {"en": 24, "zh": 11}


@dataclass(frozen=True)
class Box:
    x: int
    y: float
    height: int
    lines: list[str]
    width: int = WIDTH


@dataclass(frozen=True)
class Diagram:
    width: int
    height: float
    boxes: dict[str, Box]
    paths: dict[Pair, str]


def columns_by_depth(links: Iterable[Pair]) -> dict[str, int]:
    """Each code stands just left of its nearest effect. The link that would close a loop is passed over."""
    effects: dict[str, list[str]] = {}
    for cause, effect in sorted(links):
        effects.setdefault(cause, []).append(effect)
    depths: dict[str, int] = {}

    def depth(code: str, trail: frozenset[str]) -> int:
        if code not in depths:
            onward = (depth(each, trail | {code}) for each in effects.get(code, ()) if each not in trail)
            # Only an accident type, in lower case, stands in the last column.
            depths[code] = 0 if code.islower() else 1 + max(onward, default=0)
        return depths[code]

    for code in effects:
        depth(code, frozenset())
    return {code: -level for code, level in depths.items()}


def lay_out(column_of: Mapping[str, int], links: Sequence[Pair], name: Callable[[str], str]) -> Diagram:
    lefts = {column: _MARGIN + n * (WIDTH + GAP) for n, column in enumerate(sorted(set(column_of.values())))}
    x_of: dict[Slot, int] = {code: lefts[column] for code, column in sorted(column_of.items())}
    routes: dict[Pair, list[Slot]] = {}
    for link in links:
        start, end = (x_of[code] for code in link)
        lanes = {(link, x): x for x in sorted(lefts.values(), reverse=start > end) if (start - x) * (end - x) < 0}
        x_of.update(lanes.items())
        routes[link] = [link[0], *lanes, link[1]]
    lines = {code: textwrap.wrap(name(code), _CHARACTERS[language_of(name(code))]) for code in column_of}
    heights = {slot: 16 + _LINE * len(lines[slot]) if isinstance(slot, str) else 0 for slot in x_of}
    middles, height = _middles(x_of, heights, routes.values())
    boxes = {code: Box(x_of[code], middles[code] - heights[code] / 2, heights[code], lines[code]) for code in lines}
    paths = {link: _path([(x_of[slot], middles[slot]) for slot in route]) for link, route in routes.items()}
    loops_at_the_end = any(x_of[a] == x_of[b] == max(lefts.values()) for a, b in links)
    width = max(lefts.values(), default=0) + WIDTH + _MARGIN + GAP * loops_at_the_end
    return Diagram(width, height, boxes, paths)


def _middles(
    x_of: Mapping[Slot, int], heights: Mapping[Slot, int], routes: Iterable[list[Slot]]
) -> tuple[dict[Slot, float], float]:
    """Sweeps to and fro, sorting each column by where its neighbours stand, which untangles the links."""
    columns = [[slot for slot in x_of if x_of[slot] == x] for x in sorted(set(x_of.values()))]
    neighbours: dict[Slot, list[Slot]] = {slot: [] for slot in x_of}
    for a, b in (step for route in routes for step in pairwise(route)):
        neighbours[a].append(b)
        neighbours[b].append(a)
    room = {slot: height + 12 if height else 8 for slot, height in heights.items()}
    total = max((sum(room[slot] for slot in column) for column in columns), default=0)
    middles: dict[Slot, float] = dict.fromkeys(x_of, total / 2)
    for column in (*columns, *columns[::-1]) * 4:
        column.sort(key=lambda slot: fmean(middles[other] for other in neighbours[slot] or [slot]))
        spare = total - sum(room[slot] for slot in column)
        spread = min(spare / (len(column) + 1), 44)
        top = (spare - spread * (len(column) - 1)) / 2
        for slot in column:
            middles[slot] = round(top + room[slot] / 2, 1)
            top += room[slot] + spread
    return middles, total


def _path(points: list[tuple[int, float]]) -> str:
    """Through the slots with these left edges and middles. It stops short, to leave room for an arrowhead."""
    (x, y), (last_x, last_y) = points[0], points[-1]
    if x == last_x:
        side, bulge = x + WIDTH, x + WIDTH + min(GAP, 30 + abs(last_y - y) // 10)
        return f"M{side} {y + 6:g}C{bulge} {y + 6:g} {bulge} {last_y - 8:g} {side + 7} {last_y - 8:g}"
    leave, enter, short, drop = (WIDTH, 0, -7, 0) if x < last_x else (0, WIDTH, 7, 8)
    steps: list[str] = []
    for number, ((x0, y0), (x1, y1)) in enumerate(pairwise(points), 2):
        end, y1 = (x1 + enter + short, y1 + drop) if number == len(points) else (x1 + enter, y1)
        y0 += drop * (number == 2)
        middle = (x0 + leave + end) // 2
        steps.append(f"{'L' if steps else 'M'}{x0 + leave} {y0:g}C{middle} {y0:g} {middle} {y1:g} {end} {y1:g}")
    return "".join(steps)

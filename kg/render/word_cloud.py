"""A word cloud as SVG."""

from collections.abc import Iterator, Mapping
from html import escape
from itertools import count
from math import cos, sin, sqrt
from typing import NamedTuple
from unicodedata import east_asian_width

_SMALLEST, _LARGEST, _GAP = 13, 52, 3
_COLOURS = ("#12436d", "#801650", "#1d6f6a", "#a34a00", "#3d3d3d")


class _Box(NamedTuple):
    """`x` and `y` are its centre."""

    x: float
    y: float
    width: float
    height: float

    def touches(self, other: "_Box") -> bool:
        apart = abs(self.x - other.x) - (self.width + other.width) / 2
        return apart < 2 * _GAP and abs(self.y - other.y) - (self.height + other.height) / 2 < _GAP


def word_cloud(clouds: Mapping[str, Mapping[str, float]]) -> str:
    """Each cloud under its caption, one below another. The heavier a word, the larger and nearer the centre."""
    parts, top, widest = [], 0.0, 600.0
    for caption, weights in clouds.items():
        boxes = _placed(weights)
        above = max(box.height / 2 - box.y for box in boxes.values())
        widest = max(widest, *(2 * abs(box.x) + box.width + 40 for box in boxes.values()))
        parts.append(f'<text y="{top + 26:.0f}" font-size="14" fill="#555">{escape(caption)}</text>')
        top += 44 + above
        for number, (word, box) in enumerate(boxes.items()):
            # textLength holds a word to its box, whichever font the viewer has.
            parts.append(
                f'<text x="{box.x:.1f}" y="{top + box.y + 0.35 * box.height:.1f}" font-size="{box.height:.1f}" '
                f'textLength="{box.width:.1f}" lengthAdjust="spacingAndGlyphs" '
                f'fill="{_COLOURS[number % len(_COLOURS)]}">{escape(word)}</text>'
            )
        top += max(box.y + box.height / 2 for box in boxes.values()) + 20
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-widest / 2:.0f} 0 {widest:.0f} {top:.0f}" '
            'font-family="sans-serif" text-anchor="middle">',
            f'<rect x="{-widest / 2:.0f}" width="100%" height="100%" fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _placed(weights: Mapping[str, float]) -> dict[str, _Box]:
    least, spread = min(weights.values()), max(weights.values()) - min(weights.values())
    boxes: dict[str, _Box] = {}
    for word in sorted(weights, key=lambda word: (-weights[word], word)):
        size = _SMALLEST + (_LARGEST - _SMALLEST) * sqrt((weights[word] - least) / spread if spread else 0.5)
        width = size * sum(map(_letter_width, word))
        tried = (_Box(x, y, width, size) for x, y in _spiral())
        boxes[word] = next(box for box in tried if not any(map(box.touches, reversed(boxes.values()))))
    return boxes


def _letter_width(letter: str) -> float:
    return 1 if east_asian_width(letter) in "WF" else 0.32 if letter in "fijlrt -" else 0.85 if letter in "mw" else 0.57


def _spiral() -> Iterator[tuple[float, float]]:
    """Points evenly spread over a growing ellipse, as seeds are in a sunflower."""
    for step in count():
        yield 10 * sqrt(step) * cos(2.39996 * step), 5 * sqrt(step) * sin(2.39996 * step)

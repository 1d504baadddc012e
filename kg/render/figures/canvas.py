"""A matplotlib figure that is laid out in points from its top left, and grows downwards."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import StringIO
from typing import Any

from matplotlib import style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, Bbox

from kg.domain.words import say, sentence
from kg.render.text import ems, tidy, wrapped

INK, MUTED, RULE = "#1b2733", "#5b6773", "#dfe3e7"
NAVY, SKY, AMBER, ORANGE, RED, TEAL, PLUM = "#12436d", "#8fb3d1", "#e9b949", "#cf6a1d", "#9c2019", "#1d8a82", "#801650"
CLASS_COLOURS = {"management": NAVY, "human": ORANGE, "material": TEAL, "environment": PLUM}
WIDE, NARROW = 660, 350

_STYLE = {
    # Text stays text, so that Chinese needs no font here, and can be searched and edited.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.sans-serif": [
        "Arial",
        "Liberation Sans",
        "PingFang SC",
        "Microsoft YaHei",
        "Noto Sans CJK SC",
        "DejaVu Sans",
    ],
    "font.size": 11,
    "axes.facecolor": "none",
    "axes.axisbelow": True,
    "grid.color": RULE,
    "grid.linewidth": 0.7,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.major.pad": 6 for axis in "xy"},
    **{f"{axis}tick.labelcolor": MUTED for axis in "xy"},
}


@contextmanager
def house_style(name: str) -> Iterator[None]:
    """`name` keeps a figure's ids the same on every run, and apart from those of others on the page."""
    with style.context(["default", _STYLE | {"svg.hashsalt": name}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


class Canvas:
    def __init__(self, width: int, lang: str) -> None:
        self.width, self.lang, self.narrow = width, lang, width < WIDE
        self.size = 11.0 if self.narrow else 12.0
        # The first free line.
        self.y = 4.0
        self._figure = Figure(figsize=(width / 72, 1))
        self._points = Affine2D().scale(1 / width, -1 / 72) + self._figure.transFigure

    def say(self, key: str) -> str:
        return say(key, self.lang)

    def phrase(self, key: str, **values: object) -> str:
        return sentence(f"doc.{key}", self.lang, values)

    def text(self, x: float, y: float, words: object, **look: Any) -> None:
        """`y` is the middle of the line."""
        look.setdefault("size", self.size)
        look.setdefault("color", INK)
        self._figure.text(x, y + 0.35 * look["size"], tidy(words), transform=self._points, **look)

    def lines(self, x: float, y: float, lines: Sequence[str], **look: Any) -> None:
        """Centred on `y`. Each is set alone, since matplotlib aligns a block by the widths in its own fonts."""
        for at, line in enumerate(lines):
            self.text(x, y + (at - (len(lines) - 1) / 2) * (look.get("size", self.size) + 2), line, **look)

    def add(self, artist: Artist) -> None:
        artist.set_transform(self._points)
        self._figure.add_artist(artist)

    def stroke(self, xs: Sequence[float], ys: Sequence[float], colour: str = RULE, width: float = 0.7) -> None:
        self.add(Line2D(xs, ys, color=colour, linewidth=width))

    def dot(self, x: float, y: float, colour: str, size: float = 8, marker: str = "o") -> None:
        self.add(Line2D([x], [y], marker=marker, markersize=size, color=colour, markeredgewidth=0, linestyle=""))

    def plot(self, x: float, y: float, width: float, height: float) -> Axes:
        return self._figure.add_axes((x / self.width, -(y + height) / 72, width / self.width, height / 72))

    def legend(self, colours: dict[str, str], marker: str = "o") -> None:
        x = 0.0
        for name, colour in colours.items():
            room = 14 + 11 * ems(name)
            if x and x + room > self.width:
                x, self.y = 0, self.y + 18
            self.dot(x + 5, self.y + 8, colour, marker=marker)
            self.text(x + 14, self.y + 8, name, size=11, color=MUTED)
            x += room + 16
        self.y += 28

    def footnote(self, *sentences: str) -> None:
        """The base is part of the picture, so that it goes wherever the picture is pasted."""
        self.y += 8
        for line in wrapped(" ".join(filter(None, sentences)).replace("。 ", "。"), self.width / 11 - 1, most=12):
            self.text(0, self.y + 8, line, size=11, color=MUTED)
            self.y += 15

    def svg(self, title: str) -> str:
        file, box = StringIO(), Bbox([[-2 / 72, -(self.y + 4) / 72], [(self.width + 2) / 72, 0]])
        metadata = {"Title": title, **dict.fromkeys(("Date", "Creator", "Format", "Type"))}
        self._figure.savefig(file, format="svg", bbox_inches=box, metadata=metadata)
        return file.getvalue()

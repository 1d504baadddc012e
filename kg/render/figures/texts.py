"""Keywords and topics, a language at a time."""

from collections.abc import Sequence
from itertools import groupby

from kg.domain.words import say, sentence
from kg.render.figures.canvas import NAVY, Canvas
from kg.render.figures.rows import Record, Row, bars, base_words, lay_out, star_note, starred
from kg.render.text import tidy
from kg.render.word_cloud import word_cloud

_KEYWORDS, _TERMS = 10, 8


def keywords(canvas: Canvas, rows: list[Record]) -> None:
    groups = [group[:_KEYWORDS] for group in _by_language(rows)]
    shown = [row for group in groups for row in group]
    lines = [Row(row["keyword"], (f"{row['score']:.2f}", starred(row)), _language(row, canvas.lang)) for row in shown]
    plot, heights = lay_out(canvas, lines, [canvas.say("keyword score"), canvas.say("accidents")], label_share=0.3)
    # Scores of two languages do not compare, so each is drawn against its own best.
    bars(plot, heights, [row["score"] / (group[0]["score"] or 1) for group in groups for row in group], NAVY)
    canvas.footnote(*(_base(group, canvas.lang) for group in groups), star_note(canvas, shown))


def topics(canvas: Canvas, rows: list[Record]) -> None:
    lines = [
        Row(
            f"{row['topic']}. {say('res.comma', row['language']).join(row['terms'][:_TERMS])}",
            (starred(row), f"{row['coherence']:z.2f}".replace("-", "−"))[: 2 - canvas.narrow],
            _language(row, canvas.lang),
        )
        for row in rows
    ]
    headings = [canvas.say("accidents"), canvas.phrase("coherence")][: 2 - canvas.narrow]
    plot, heights = lay_out(canvas, lines, headings, label_share=0.58)
    bars(plot, heights, [row["accidents"] / row["base"]["accidents"] for row in rows], NAVY)
    canvas.footnote(*(_base(group, canvas.lang) for group in _by_language(rows)), star_note(canvas, rows))


def cloud(rows: list[Record], lang: str) -> str:
    clouds = {
        f"{_language(group[0], lang)} · {base_words(group[0]['base'], lang)}": {
            tidy(row["keyword"]): row["score"] for row in group
        }
        for group in _by_language(rows)
    }
    return word_cloud(clouds)


def _by_language(rows: Sequence[Record]) -> list[list[Record]]:
    return [list(group) for _, group in groupby(rows, lambda row: row["language"])]


def _language(row: Record, lang: str) -> str:
    return say(f"written in {row['language']}", lang)


def _base(group: Sequence[Record], lang: str) -> str:
    return sentence("text base", lang, {"title": _language(group[0], lang), **group[0]["base"]})

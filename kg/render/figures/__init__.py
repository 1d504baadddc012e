"""The report's figures, as SVG."""

from collections.abc import Callable
from typing import Any, NamedTuple

from kg.domain.words import say
from kg.render.figures import counts, network, resilience, scores, texts
from kg.render.figures.canvas import NARROW, WIDE, Canvas, house_style
from kg.render.figures.rows import Record


class Figure(NamedTuple):
    name: str
    section: str
    # Its key among the report's answers.
    answer: str
    # The word cloud is drawn without a canvas.
    draw: Callable[[Canvas, Any], None] | None
    # It prints the same numbers.
    command: str
    # The key of the words that say why there may be nothing to draw, and what to do.
    remedy: str


class Drawn(NamedTuple):
    """A figure for the page and for a phone, or why it is `missing`."""

    figure: Figure
    title: str
    svg: str | None = None
    narrow: str | None = None
    missing: str | None = None


FIGURES = (
    Figure("types", "accidents", "type", counts.counts, "summary --by type", "fact"),
    Figure("years", "accidents", "year", counts.years, "summary --by year", "fact"),
    Figure("phases", "accidents", "phase", counts.counts, "summary --by phase", "fact"),
    Figure("provinces", "accidents", "province", counts.counts, "summary --by province", "fact"),
    Figure("pareto", "accidents", "risk", counts.pareto, "summary --by risk", "risks"),
    Figure(
        "correlations", "resilience", "correlations", resilience.correlations, "resilience --show correlations", "units"
    ),
    Figure("weights", "resilience", "weights", resilience.weights, "resilience --show weights", "units"),
    Figure("resilience", "resilience", "scores", resilience.intervals, "resilience", "units"),
    Figure(
        "sensitivity", "resilience", "sensitivity", resilience.sensitivity, "resilience --show sensitivity", "tiers"
    ),
    Figure("network", "causes", "network", network.network, "network", "links"),
    Figure("centrality", "causes", "centrality", network.centrality, "centrality", "links"),
    Figure("observed-chains", "causes", "observed", network.chains, "chains", "chains"),
    Figure("heaviest-chains", "causes", "heaviest", network.chains, "chains", "links"),
    Figure("keywords", "words", "keywords", texts.keywords, "keywords", "terms"),
    Figure("word-cloud", "words", "keywords", None, "keywords --top 40", "terms"),
    Figure("topics", "words", "topics", texts.topics, "topics", "topics"),
    Figure("workers", "scores", "workers", scores.workers, "query trade-scores", "workers"),
    Figure("projects", "scores", "projects", scores.projects, "query project-scores", "projects"),
)


def draw_figures(report: Record, lang: str) -> list[Drawn]:
    return [_drawn(figure, report, lang) for figure in FIGURES]


def _drawn(figure: Figure, report: Record, lang: str) -> Drawn:
    title, answer = say(f"doc.figure {figure.name}", lang), report["answers"].get(figure.answer)
    if not answer:
        return Drawn(figure, title, missing=_why_missing(figure, report, lang))
    if not figure.draw:
        return Drawn(figure, title, texts.cloud(answer, lang))
    pictures = []
    for width in (WIDE, NARROW):
        with house_style(f"{figure.name} {width}"):
            canvas = Canvas(width, lang)
            figure.draw(canvas, answer)
            pictures.append(canvas.svg(title))
    return Drawn(figure, title, *pictures)


def _why_missing(figure: Figure, report: Record, lang: str) -> str:
    remedy = figure.remedy
    if figure.section != "scores" and not report["base"]["accidents"]:
        remedy = "reports" if report["empty"] else "accidents"
    elif figure.name == "topics" and report["provenance"]["settings"]["topics"]["count"] == 0:
        remedy = "topics asked"
    elif error := report["missing"][figure.answer]:
        return str(error)
    return say(f"doc.needs {remedy}", lang)

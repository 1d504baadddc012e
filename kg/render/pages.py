"""The briefing and the report as self-contained HTML, with no script."""

import re
import shlex
from base64 import b64encode
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from kg.domain.tables import shipped
from kg.domain.words import named, say, sentence, table_name
from kg.render.text import clipped, ems, tidy, wrapped

if TYPE_CHECKING:
    from kg.render.figures import Drawn

Record = dict[str, Any]
# The room for a case's story, in ems.
_STORY = 165
# As in briefing.css, in points: the type, the two columns, and what the rest of the page leaves the risks at least.
_TYPE, _NAME_COLUMN, _CHECK_COLUMN, _ROW_PADDING, _ROOM, _NOTICE = 9.5, 153, 310, 11, 385, 45
_FITS = (1.1, 1.05, 1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7)


def briefing_page(briefing: Record, lang: str) -> str:
    """A check is never cut short: the risks are set in the largest type at which they fit."""
    room = _ROOM - _NOTICE * briefing["thin"]
    fit = next((fit for fit in _FITS if sum(_height(r, lang, fit) for r in briefing["risks"]) <= room), _FITS[-1])
    return _render("briefing.html", lang, briefing, fit=fit, story=briefing["case"] and _story(briefing["case"]))


def report_page(report: Record, drawn: "Sequence[Drawn]", lang: str) -> str:
    flags = [
        f"--{name.removeprefix('risk_').replace('_', '-')}{'' if value is True else ' ' + shlex.quote(value)}"
        for name, value in report["filters"].items()
    ]
    sections: dict[str, list[Drawn]] = {}
    for each in drawn:
        sections.setdefault(each.figure.section, []).append(each)
    numbers = {each.figure.name: at for at, each in enumerate((each for each in drawn if each.svg), 1)}
    scope = [_filter_in_words(name, value, lang) for name, value in report["filters"].items()]
    return _render("report.html", lang, report, sections=sections, numbers=numbers, flags=" ".join(flags), scope=scope)


def _render(template: str, lang: str, answer: Record, **more: object) -> str:
    environment = Environment(
        loader=PackageLoader("kg.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        clipped=lambda text, room: clipped(tidy(text), room),
        marked=_marked,
        with_code=_with_code,
        inline=_inline,
        data_url=lambda svg: f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}",
        number="{:,}".format,
    )
    page = environment.get_template(template).render(
        answer | more,
        lang=lang,
        say=partial(say, lang=lang),
        t=lambda key, **values: sentence(f"doc.{key}", lang, values),
        named=lambda record, field="name": named(record, lang, field),
        type_name=lambda code: table_name("accident_types", code, lang),
    )
    # The templates put a space between sentences, and Chinese has none.
    return re.sub(r"(?<=。)(</b>)?\s+", r"\1", page)


def _height(risk: Record, lang: str, fit: float) -> float:
    size = _TYPE * fit
    name, control, check = (named(risk, lang, field) or "" for field in ("name", "control", "check"))
    names = len(wrapped(name, _NAME_COLUMN / size / 1.1, most=99))
    # `ems` errs on the wide side for Latin letters, and is exact for Chinese.
    checks = len(wrapped(f"{control}. {check} ‡", _CHECK_COLUMN / size + (-1 if lang == "zh" else 1), most=99))
    return _ROW_PADDING + size * max(1.3 * names + 1.4, checks * (1.45 if lang == "zh" else 1.35))


def _story(case: Record) -> str:
    """As many whole sentences as fit, or the start of the first."""
    sentences, space = list(map(tidy, case["story"])), "" if case["language"] == "zh" else " "
    while len(sentences) > 1 and ems(space.join(sentences)) > _STORY:
        sentences.pop()
    return clipped(space.join(sentences), _STORY)


def _marked(quote: Record, room: float) -> Markup:
    """The finding, marked, with what fits of its sentence. What comes before it is favoured: a "not" may be there."""
    before, after = quote["quote"][: quote["at"]], quote["quote"][quote["at"] + len(quote["text"]) :]
    before, finding, after = (re.sub(r"\s+", " ", part) for part in (before, quote["text"], after))
    finding = clipped(finding, 0.7 * room)
    room -= ems(finding)
    before = clipped(before, max(0.6 * room, room - ems(after)), keep_end=True)
    return Markup("{}<mark>{}</mark>{}").format(before, finding, clipped(after, room - ems(before)))


def _with_code(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _inline(svg: str) -> Markup:
    """Without its prologue, its tooltip, its style sheet and the ids that every figure repeats."""
    unwanted = r'<metadata>.*?</metadata>|<title>.*?</title>|<style.*?</style>|(?<=<g) id="[^"]*"'
    return Markup(re.sub(unwanted, "", svg[svg.index("<svg") :], flags=re.DOTALL))


def _filter_in_words(name: str, value: Any, lang: str) -> str:
    if name == "type":
        value = table_name("accident_types", value, lang)
    elif name == "province":
        value = next((row[f"name_{lang}"] for row in shipped("provinces") if row["name_zh"] == value), value)
    elif name in ("phase", "risk_class"):
        value = say(value, lang)
    return sentence(f"doc.filter {name}", lang, {"value": value})

"""The templates as Neo4j Browser takes them: a guide to click, and favourites to import."""

import io
import re
import zipfile
from collections.abc import Iterable
from html import escape
from itertools import groupby

from kg.domain.words import named, say, sentence
from kg.queries.library import Template, templates, with_values
from kg.queries.style import KINDS, style, text_colour

FIRST_PICTURE = "crane-accidents"
# A click on a query only copies it to the editor; a click on its play icon runs it. So the icon covers the button.
_CSS = """
.kg-question { display: flex; gap: 8px; align-items: center; padding: 6px 0; border-bottom: 1px solid #8884 }
.kg-question > div { flex: 1 }
.kg-question small { display: block; font-size: 12px; opacity: .75 }
.kg-question pre.code.runnable {
  position: relative; flex: none; width: 112px; margin: 0; padding: 5px 0 5px 28px !important; white-space: nowrap;
  border: 1px solid #428bca; border-radius: 4px; font: inherit; cursor: pointer; overflow: hidden
}
.kg-question pre > i { position: absolute; inset: 0; margin: 0 !important; padding: 8px 9px !important }
.kg-question pre > span { display: none }
.kg-pages { display: grid; grid-template-columns: repeat(3, 1fr); margin: 12px 0 }
.kg-kind { display: inline-block; margin: 2px; padding: 1px 9px; border-radius: 12px; font-size: 12px }
"""


def browser_files() -> dict[str, str]:
    return {"guide.html": guide(), "kg.grass": style("en"), "kg-zh.grass": style("zh")}


def runnable(template: Template, lang: str) -> dict[str, str]:
    """Each form with its defaults written in, under a comment that Browser takes for its title."""
    title = named(vars(template), lang, "title")
    return {form: f"// {title} ({say(f'as {form}', lang)})\n{cypher}" for form, cypher in _forms(template).items()}


def favourites(lang: str) -> bytes:
    """A zip with a folder for each topic."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for template in templates().values():
            for form, cypher in runnable(template, lang).items():
                name = f"crane-kg {_topic(template.topic, lang)}/{template.name}-{form}.cypher"
                archive.writestr(zipfile.ZipInfo(name), cypher, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def guide() -> str:
    """In both languages at once, as a server has one guide for all its users."""
    topics = {topic: list(group) for topic, group in groupby(templates().values(), lambda each: each.topic)}
    slides = [_welcome(topics)]
    for topic, group in topics.items():
        side = f"<h3>{escape(_topic(topic, 'en'))}</h3><h4>{escape(_topic(topic, 'zh'))}</h4>{_both('guide change')}"
        slides.append(_slide(side, "".join(map(_question, group))))
    return f'<article class="guide"><carousel class="deck container-fluid">{"".join(slides)}</carousel></article>\n'


def _welcome(topics: Iterable[str]) -> str:
    legend = "".join(
        f'<span class="kg-kind" style="background:{colour};color:{text_colour(colour)}">{label}</span>'
        for label, (colour, *_) in KINDS.items()
    )
    pages = "".join(
        f"<span>{page} · {escape(_topic(topic, 'en'))} {escape(_topic(topic, 'zh'))}</span>"
        for page, topic in enumerate(topics, 2)
    )
    first = _question(templates()[FIRST_PICTURE])
    body = f'{first}<div class="kg-pages">{pages}</div><p>{legend}</p>{_both("guide caveat")}'
    return _slide(f"<h3>crane-kg</h3>{_both('guide welcome')}", body)


def _question(template: Template) -> str:
    titles = f"<b>{escape(template.title)}</b><br>{escape(template.title_zh)}"
    defaults = ", ".join(f"{name} = {with_values(f'${name}', template.parameters)}" for name in template.parameters)
    notes = [escape(note, quote=False) for note in (template.note, template.note_zh, defaults) if note]
    small = re.sub("`(.*?)`", r"<code>\1</code>", "<br>".join(notes))
    # Browser runs all of an element's text, hidden or not, so the button's label is part of the first comment.
    buttons = "".join(
        f'<pre class="code runnable"><span>// {escape(template.title)} </span>'
        f"{say(f'as {form}', 'en')} {say(f'as {form}', 'zh')}<span>\n{escape(cypher)}</span></pre>"
        for form, cypher in _forms(template).items()
    )
    return f'<div class="kg-question"><div>{titles}<small>{small}</small></div>{buttons}</div>\n'


def _forms(template: Template) -> dict[str, str]:
    forms = {"picture": template.picture, "table": template.table}
    return {form: with_values(cypher, template.parameters) for form, cypher in forms.items() if cypher}


def _slide(side: str, body: str) -> str:
    columns = f'<div class="col-sm-3">{side}</div><div class="col-sm-9">{body}</div>'
    return f'<slide class="row-fluid">{columns}<style>{_CSS}</style></slide>\n'


def _both(key: str) -> str:
    return "".join(f"<p>{escape(sentence(key, lang))}</p>" for lang in ("en", "zh"))


def _topic(topic: str, lang: str) -> str:
    return say(f"topic {topic}", lang).removeprefix("topic ")

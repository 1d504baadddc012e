"""A template and its values become a page in the visitor's language."""

from functools import cache, partial
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from kg.domain.language import language_of
from kg.domain.records import PHASES
from kg.domain.reviews import DOUBTFUL
from kg.domain.tables import shipped
from kg.domain.words import named, say, sentence, table_name
from kg.web.marking import sentences

_LANGUAGES = ("en", "zh")
_YEAR = 365 * 24 * 3600


def language(request: Request) -> str:
    """The one asked for, or chosen before, or set for the server, or the browser's."""
    browser = request.headers.get("accept-language", "")[:2].lower()
    wishes = (request.query_params.get("lang"), request.cookies.get("kg-lang"), request.app.state.lang, browser)
    return next((wish for wish in wishes if wish in _LANGUAGES), "en")


def render(request: Request, template: str, status: int = 200, /, **values: object) -> Response:
    def here(**changes: object) -> str:
        """This page with other parameters."""
        return url("", **{**request.query_params, "token": None, **changes}) or "?"

    lang = language(request)
    page = _templates(lang).get_template(f"{template}.html").render(values, here=here, path=request.scope["path"])
    response = HTMLResponse(page, status)
    if request.query_params.get("lang") == lang:
        response.set_cookie("kg-lang", lang, max_age=_YEAR)
    return response


def refusal(request: Request, status: int, detail: str) -> Response:
    if request.scope["path"].startswith(("/api/", "/openapi")):
        return JSONResponse({"detail": detail}, status)
    return render(request, "error", status, status=status, detail=detail)


def url(path: str, /, **parameters: object) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value is not None})
    return f"{path}?{query}" if query else path


@cache
def _templates(lang: str) -> Environment:
    def word(key: str, /, **values: object) -> str:
        return sentence(f"web.{key}", lang, values)

    def province(name: str) -> str:
        return next((row[f"name_{lang}"] for row in shipped("provinces") if row["name_zh"] == name), name)

    templates = Environment(
        loader=PackageLoader("kg.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.globals.update(
        lang=lang,
        t=word,
        say=lambda key: say(key, lang).replace("_", " "),
        sentence=lambda key, values=None: sentence(key, lang, values).replace("`", ""),
        named=lambda record, field="name": named(record, lang, field),
        type_name=partial(table_name, "accident_types", lang=lang),
        part_name=partial(table_name, "parts", lang=lang),
        province=province,
        shipped=shipped,
        language_of=language_of,
        sentences=sentences,
        url=url,
        doubtful=DOUBTFUL,
        phases=PHASES,
    )
    templates.filters["number"] = lambda value: f"{value:,}"
    return templates

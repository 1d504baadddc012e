"""The pages. Each asks the graph, and hands the answer to its template."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from kg.api.results import Record
from kg.domain.errors import NotFoundError
from kg.domain.typed_words import TypedWords
from kg.domain.words import named, table_name
from kg.web.answers import Answers
from kg.web.diagram import columns_by_depth, lay_out
from kg.web.inputs import Filtered, Source, Text
from kg.web.marking import Span, pieces
from kg.web.rendering import language, render

router = APIRouter(include_in_schema=False)
_A_PAGE = 20
_COLUMNS = {"management": 0, "human": 1, "environment": 1, "material": 2, "outcome": 3}


class _Codes:
    """The name and class of any risk or accident type."""

    def __init__(self, request: Request, answers: Answers) -> None:
        self._lang = language(request)
        self.risks = {risk["code"]: risk for risk in answers.of(answers.graph.risk_counts)}
        self.base: Record = next(iter(self.risks.values()))["base"]

    def name(self, code: str) -> str:
        risk = self.risks.get(code)
        return str(named(risk, self._lang) if risk else table_name("accident_types", code, self._lang))

    def kind(self, code: str) -> str:
        return str(self.risks[code]["class"]) if code in self.risks else "outcome" if code.islower() else "material"


def _page(request: Request, answers: Answers, template: str, /, **values: object) -> Response:
    return render(request, template, codes=_Codes(request, answers), **values)


@router.get("/")
def home(request: Request, answers: Source) -> Response:
    parts = answers.of(answers.graph.summary, "part", tower_crane=True)
    return _page(request, answers, "home", parts=parts)


@router.get("/search")
def search(request: Request, answers: Source, q: Text = "") -> Response:
    match = answers.graph.match_risk(q)
    if match["matched_by"] in ("code", "wording"):
        return RedirectResponse(f"/risk/{match['code']}", 303)
    return _page(request, answers, "search", found=answers.graph.search(q, lang=language(request), limit=_A_PAGE))


@router.get("/suggestions")
def suggestions(request: Request, answers: Source, q: Text) -> Response:
    return _page(request, answers, "found", found=answers.graph.search(q, lang=language(request), limit=5))


@router.get("/risks")
def risks(request: Request, answers: Source, filters: Filtered) -> Response:
    return _page(request, answers, "risks", risks=answers.of(answers.graph.risk_counts, **filters), filters=filters)


@router.get("/risk/{code}")
def risk(request: Request, answers: Source, code: str) -> Response:
    codes = _Codes(request, answers)
    if code.upper() not in codes.risks:
        raise NotFoundError(f"{code!r} is no risk's code")
    return render(request, "risk", codes=codes, risk=answers.risk(code, lang=language(request)))


@router.get("/network")
def network(
    request: Request, answers: Source, filters: Filtered, links: Annotated[int, Query(ge=1, le=200)] = 20
) -> Response:
    graph, lang, codes = answers.graph, language(request), _Codes(request, answers)
    chains = graph.chains(observed=True, top=5, lang=lang, **filters)
    cycles = graph.cycles(top=3, lang=lang, **filters)
    stated = {(edge["cause"], edge["effect"]): edge for edge in answers.of(graph.network, "stated", **filters)}
    net = answers.of(graph.network, "net", **filters)
    drawn = {(edge["cause"], edge["effect"]): edge for edge in net[:links]}
    drawn |= {link: stated[link] for row in (*chains, *cycles) for link in pairwise(row["path"]) if link in stated}
    diagram = lay_out({code: _COLUMNS[codes.kind(code)] for link in drawn for code in link}, list(drawn), codes.name)
    values = {"chains": chains, "cycles": cycles, "edges": drawn, "links": links, "all_links": len(stated)}
    base = answers.of(graph.base, **filters)
    return render(request, "network", codes=codes, diagram=diagram, filters=filters, base=base, **values)


@router.get("/crane")
def crane(request: Request, answers: Source, part: str | None = None) -> Response:
    parts = answers.of(answers.graph.summary, "part", tower_crane=True)
    code = part or next((row["value"] for row in parts if row["value"]), "tower_body")
    chosen = answers.of(answers.graph.crane_part, code, lang=language(request))
    return _page(request, answers, "crane", parts=parts, chosen=chosen)


@router.get("/accidents")
def accidents(request: Request, answers: Source, filters: Filtered, page: Annotated[int, Query(ge=1)] = 1) -> Response:
    about: Record = {name: request.query_params.get(name) for name in ("cause", "risk", "effect", "part")}
    options: Record = {"limit": _A_PAGE, "offset": (page - 1) * _A_PAGE, "lang": language(request)}
    found = answers.graph.accidents(**about, **options, **filters)
    paging = {"page": page, "pages": -(-found["total"] // _A_PAGE)}
    return _page(request, answers, "accidents", found=found, about=about, filters=filters, **paging)


@router.get("/accident")
def accident(request: Request, answers: Source, id: str, source: str | None = None, mark: Text = "") -> Response:
    found = answers.graph.accident(id, source=source)
    span = TypedWords(mark).span_in(found["report"]["text"])
    return _accident(request, answers, found, [(*span, kind) for kind in ("phrase", "passage")] if span else [])


@router.get("/passage/{findings}")
def passage(request: Request, answers: Source, findings: str) -> Response:
    """A link's ends are findings of one report, joined by commas."""
    places = answers.graph.passages(*findings.split(",")[:16])
    spans: list[Span] = []
    for place in (place for place in places if place["key"] == places[0]["key"]):
        spans.append((place["start"], place["end"], "phrase"))
        spans.append((place["quote_start"], place["quote_start"] + len(place["quote"]), "passage"))
    return _accident(request, answers, answers.graph.accident(places[0]["key"]), spans)


def _accident(request: Request, answers: Answers, accident: Record, marked: Sequence[Span]) -> Response:
    codes, report = _Codes(request, answers), accident["report"]
    links = {(link["cause"], link["effect"]): link["evidence"] for link in accident["links"]}
    diagram = lay_out(columns_by_depth(links), list(links), codes.name)
    text = pieces(report["text"], [*marked, *((each["start"], each["end"], "finding") for each in report["factors"])])
    return render(request, "accident", codes=codes, accident=accident, diagram=diagram, links=links, text=text)


@router.get("/projects")
def projects(request: Request, answers: Source) -> Response:
    return render(request, "projects", assessed=answers.graph.assessed())


@router.get("/project")
def project(request: Request, answers: Source, name: str) -> Response:
    found = answers.graph.project(name, lang=language(request))
    crew = [each for each in answers.graph.assessed()["workers"] if each["project"] == found["project"]]
    return _page(request, answers, "project", project=found, crew=crew)


@router.get("/worker")
def worker(request: Request, answers: Source, id: str, project: str | None = None) -> Response:
    return _page(request, answers, "worker", worker=answers.graph.worker(id, project=project, lang=language(request)))


@router.get("/review")
def review(
    request: Request, answers: Source, decided: bool = False, limit: Annotated[int, Query(ge=1)] = _A_PAGE
) -> Response:
    findings = answers.graph.review(limit=min(limit, 5000), decided=decided)
    return _page(request, answers, "review", findings=findings, decided=decided, full=len(findings) == limit)


@router.get("/api")
def api(request: Request) -> Response:
    return render(request, "api", description=request.app.openapi())

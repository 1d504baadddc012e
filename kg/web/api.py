"""The JSON API. Each answer is what the `KnowledgeGraph` method of that name returns."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic_core import to_json

from kg.api.results import Record
from kg.domain.errors import InputError
from kg.web.answers import QUOTES
from kg.web.inputs import Filtered, Lang, Source, Text
from kg.web.shapes import Decision, Problem, RiskAnswer

DESCRIPTION = (
    "Risks, causes and evidence from construction accident reports. Counts are of accidents and come with their "
    "`base`. A server that has a token needs `Authorization: Bearer TOKEN`."
)
router = APIRouter(
    prefix="/api",
    responses={"4XX": {"model": Problem}, 503: {"model": Problem, "description": "Neo4j cannot be used"}},
    generate_unique_id_function=lambda route: route.name,
)
Limit = Annotated[int, Query(ge=1, le=500, description="The most to list.")]
Top = Annotated[int, Query(ge=1, le=50, description="How many.")]
MaxLinks = Annotated[int, Query(ge=1, le=6, description="The longest.")]


class _Json(JSONResponse):
    """A route that returns one spares its answer FastAPI's slower checking and encoding."""

    def render(self, content: Any) -> bytes:
        return to_json(content)


@router.get("/risk", response_model=RiskAnswer)
def risk(
    request: Request,
    q: Text,
    quotes: Annotated[int, Query(ge=0, le=100, description="How many accidents to quote.")] = QUOTES,
    lang: Annotated[Literal["en", "zh"] | None, Query(description="By default, the language of q.")] = None,
) -> Response:
    """The risk that a text means, with its counts, causes, consequences, evidence and resilience."""
    return _Json(request.app.state.answers.risk(q, quotes, lang))


@router.get("/search")
def search(answers: Source, q: Text, lang: Lang = "en", limit: Limit = 10) -> Record:
    """The risks, parts and projects that a text may mean, and the reports that hold it."""
    return answers.graph.search(q, lang=lang, limit=limit)


@router.get("/risks")
def risk_counts(answers: Source, filters: Filtered) -> list[Record]:
    """Every risk with its number of accidents, commonest first."""
    return answers.of(answers.graph.risk_counts, **filters)


@router.get("/catalogue")
def catalogue(answers: Source) -> list[Record]:
    """Every risk with its synonyms, control and check."""
    return answers.of(answers.graph.catalogue)


@router.get("/summary")
def summary(answers: Source, filters: Filtered, by: str | None = None) -> list[Record]:
    """Accidents and casualties by type, grade, year, phase, province, part, class or risk."""
    return answers.of(answers.graph.summary, by, **filters)


@router.get("/network")
def network(answers: Source, filters: Filtered, view: str = "net") -> list[Record]:
    """The edges of the causal network, heaviest first."""
    return answers.of(answers.graph.network, view, **filters)


@router.get("/chains")
def chains(
    answers: Source,
    filters: Filtered,
    observed: bool = False,
    top: Top = 10,
    max_links: MaxLinks = 4,
    lang: Lang = "en",
) -> list[Record]:
    """The heaviest chains or, with `observed`, those most often seen whole in one accident."""
    return answers.graph.chains(observed=observed, top=top, max_links=max_links, lang=lang, **filters)


@router.get("/cycles")
def cycles(
    answers: Source, filters: Filtered, top: Top = 10, max_links: MaxLinks = 6, lang: Lang = "en"
) -> list[Record]:
    """The heaviest closed loops, and where to cut each."""
    return answers.graph.cycles(top=top, max_links=max_links, lang=lang, **filters)


@router.get("/part")
def crane_part(answers: Source, code: str, lang: Lang = "en") -> Record:
    """The risks found at one part of a tower crane, such as `jib`."""
    return answers.of(answers.graph.crane_part, code, lang=lang)


@router.get("/accidents")
def accidents(
    answers: Source,
    filters: Filtered,
    risk: str | None = None,
    cause: str | None = None,
    effect: str | None = None,
    part: str | None = None,
    limit: Limit = 20,
    offset: Annotated[int, Query(ge=0)] = 0,
    lang: Lang = "en",
) -> Record:
    """The accidents behind a count, with quotes. Two of `cause`, `risk` and `effect` name a link."""
    about: Record = {"risk": risk, "cause": cause, "effect": effect, "part": part}
    return answers.graph.accidents(**about, limit=limit, offset=offset, lang=lang, **filters)


@router.get("/accident")
def accident(answers: Source, id: str, source: str | None = None) -> Record:
    """One accident, by the id or key of a report: its facts, links and the report's text."""
    return answers.graph.accident(id, source=source)


@router.get("/assessed")
def assessed(answers: Source) -> Record:
    """The latest scores of projects and workers, least safe first."""
    return answers.graph.assessed()


@router.get("/project")
def project(answers: Source, filters: Filtered, name: str, top: Top = 5, lang: Lang = "en") -> Record:
    """A project's scores, and the risks, chains and accidents tied to its weak marks."""
    return answers.graph.project(name, top=top, lang=lang, **filters)


@router.get("/worker")
def worker(
    answers: Source, filters: Filtered, id: str, project: str | None = None, top: Top = 5, lang: Lang = "en"
) -> Record:
    """A worker's scores, and the risks, chains and accidents tied to the weak ones."""
    return answers.graph.worker(id, project=project, top=top, lang=lang, **filters)


@router.get("/review")
def review(answers: Source, decided: bool = False, limit: Limit = 50) -> list[Record]:
    """Doubtful findings and causes outside the catalogue; or, with `decided`, past decisions."""
    return answers.graph.review(limit=limit, decided=decided)


@router.post("/review/{finding}")
def decide(request: Request, answers: Source, finding: str, body: Decision) -> Record:
    """Accept, reject or recode a finding, or undo that. The body is {"decision": "recode", "code": "C3"}."""
    # A form on another site can send anything but JSON.
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise InputError("send the decision as application/json")
    graph = answers.graph
    graph.state()
    if body.decision == "recode":
        graph.recode(finding, body.code)
    else:
        {"accept": graph.accept, "reject": graph.reject, "undo": graph.undo_review}[body.decision](finding)
    return {"finding": finding, "decision": body.decision}

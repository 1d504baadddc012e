"""Every analysis that the report draws, and what produced them."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from functools import partial
from importlib.metadata import version
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from kg.api.briefing import THIN
from kg.api.capability import FilterOptions
from kg.api.chains import MAX_LINKS
from kg.api.results import Record
from kg.api.workspace import SHIPPED_MODEL, Workspace
from kg.domain.cases import Filters
from kg.domain.errors import InputError, ServerError
from kg.graph.provenance import latest_of_workers, origins
from kg.graph.reports import totals
from kg.scoring.forecast import decline
from kg.scoring.project_level import level_of
from kg.scoring.resilience.scores import TooAlikeError
from kg.scoring.resilience.settings import Settings

if TYPE_CHECKING:
    from kg import KnowledgeGraph

CHAINS, KEYWORDS = 4, 40
CENTRALITY: dict[str, Any] = {"by": "eigenvector", "resamples": 200, "seed": 0}
_COUNTED_BY = ("type", "year", "phase", "province", "risk")


def report_answer(graph: "KnowledgeGraph", topics: int | None, lang: str, filters: FilterOptions) -> Record:
    chosen, workspace = Filters.parse(**filters), graph._workspace
    summary, base = graph.summary(**filters), graph.base(**filters)
    classes = {row["code"]: row["class"] for row in graph.catalogue()}

    def counted(by: str) -> list[Record]:
        rows = [row | {"class": classes.get(row["value"])} for row in summary if row["by"] == by]
        return rows if any(row["value"] for row in rows) else []

    def resilience(show: str) -> list[Record]:
        answer = graph.explain_resilience(None, show=show, **filters)
        return [row | {"counted": answer["counted"]} for row in answer["rows"]]

    def found_topics() -> list[Record]:
        # Its options are known to be good, so it can only object that the accidents are too few.
        with suppress(InputError):
            return graph.topics(topics, **filters) if topics != 0 else []
        return []

    analyses: dict[str, Callable[[], Any]] = {
        **{by: partial(counted, by) for by in _COUNTED_BY},
        **{show: partial(resilience, show) for show in ("scores", "weights", "correlations")},
        "sensitivity": lambda: [row for row in resilience("sensitivity") if row["stability"] is not None],
        "network": lambda: [
            edge | {f"{end}_class": classes.get(edge[end]) for end in ("cause", "effect")}
            for edge in graph.network(**filters)
        ],
        "centrality": lambda: graph.centrality(**CENTRALITY, **filters),
        "observed": lambda: graph.chains(observed=True, top=CHAINS, lang=lang, **filters),
        "heaviest": lambda: graph.chains(top=CHAINS, lang=lang, **filters),
        "keywords": lambda: graph.keywords(KEYWORDS, **filters),
        "topics": found_topics,
    }
    answers, errors = {}, {}
    for done, (name, analysis) in enumerate(analyses.items() if base["accidents"] else (), 1):
        try:
            answers[name] = analysis()
        except TooAlikeError:
            pass
        except ServerError as error:
            # A server without the Graph Data Science plugin can still give the rest.
            errors[name] = str(error)
        workspace.progress.step("Analysing", done, len(analyses))
    answers |= {"workers": _workers(graph), "projects": _projects(graph)}
    types = [row for row in summary if row["by"] == "type"]
    return {
        "date": date.today().isoformat(),
        "filters": {name: value if value is True else str(value) for name, value in asdict(chosen).items() if value},
        "base": base,
        "thin": 0 < base["accidents"] < THIN,
        "empty": not totals(workspace.database)["accidents"],
        "toll": {name: sum(row[name] for row in types) for name in ("deaths", "injuries", "accidents_without_toll")},
        "answers": {name: answer for name, answer in answers.items() if answer},
        "missing": {name: errors.get(name) for name in analyses | answers if not answers.get(name)},
        "provenance": _provenance(workspace, chosen, topics),
    }


def _workers(graph: "KnowledgeGraph") -> Record | None:
    latest = graph._workspace.database.reading(latest_of_workers)
    if not latest:
        return None
    days = [record["date"] for record in latest]
    return {
        "trades": graph.group_workers(latest, "trade"),
        "workers": len(latest),
        "first": min(days),
        "last": max(days),
        "methods": dict(sorted(Counter(record["method"] for record in latest).items())),
    }


def _projects(graph: "KnowledgeGraph") -> list[Record]:
    """Those in decline first, then the least safe."""
    rows: list[Record] = [
        {"project": project, "dates": [day.isoformat() for day, _ in points], "scores": scores}
        | {"level": level_of(scores[-1]), **decline(scores)}
        for project, points in graph._stored_series().items()
        for scores in [[score for _, score in points]]
    ]
    return sorted(rows, key=lambda row: (not row["declining"], row["scores"][-1], row["project"]))


def _provenance(workspace: Workspace, filters: Filters, topics: int | None) -> Record:
    rows = workspace.database.reading(lambda transaction: origins(transaction, filters))

    def reports_by(field: str) -> dict[str, int]:
        counts = Counter[str]()
        for row in rows:
            counts[row[field]] += row["reports"]
        return dict(counts)

    shipped = workspace.model_folder == SHIPPED_MODEL.resolve()
    return {
        "reports": sum(row["reports"] for row in rows),
        "languages": dict(sorted(reports_by("language").items())),
        # Folders are left out: a report is passed around, and they tell of the user's machine.
        "files": [{"file": PurePath(path).name, "reports": count} for path, count in reports_by("source").items()],
        "reviewed": sum(row["reviewed"] for row in rows),
        "model": None if shipped else workspace.model_folder.name,
        "extractors": [
            {"fingerprint": made, "reports": count, "current": made == workspace.extractor_fingerprint}
            for made, count in sorted(reports_by("extractor").items())
        ],
        "catalogue": {"risks": len(workspace.catalogue), "fingerprint": workspace.catalogue.fingerprint},
        "version": version("crane-kg"),
        "neo4j": workspace.database.agent.partition("/")[2],
        "settings": {
            "resilience": {"by": "risk", **asdict(Settings()), "severity": list(Settings().severity)},
            "centrality": dict(CENTRALITY),
            "chains": {"top": CHAINS, "max_links": MAX_LINKS},
            "keywords": {"top": KEYWORDS, "by": "score"},
            "topics": {"count": topics},
        },
    }

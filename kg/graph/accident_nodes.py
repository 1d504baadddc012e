"""The reports of one accident become its part of the graph."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from kg.domain.cases import Case
from kg.domain.catalogue import Catalogue
from kg.domain.records import ROLES, Facts, Organization, Project, Report, key_of
from kg.domain.reviews import Review, apply_reviews, finding_id
from kg.domain.sameness import fullest_first, merged_facts
from kg.graph.cases import encode_case
from kg.graph.stored import StoredReport
from kg.graph.subgraph import Subgraph, uid


class AccidentNodes:
    """The facts are the fullest report's; the findings are the union of all."""

    def __init__(self, graph: Subgraph, stored: Sequence[StoredReport], reviews: Mapping[str, list[Review]]) -> None:
        self._graph = graph
        self._stored = {each.report.key: each for each in stored}
        self._reports = fullest_first(apply_reviews(s.report, reviews.get(s.report.key, [])) for s in stored)
        self._key = min(self._stored)
        self._facts: Facts = merged_facts(self._reports)
        self._accident = uid("Accident", self._key)
        self._crane = next((report.crane for report in self._reports if report.crane), None)
        projects = (report.project for report in self._reports if report.project)
        self._project = min(projects, key=lambda project: not project.shared, default=None)
        self._links: set[tuple[str, str]] = set()

    def add(self, catalogue: Catalogue) -> Case:
        for report in self._reports:
            self._add_report(report)
        mentions = [mention for report in self._reports for mention in report.mentions if mention.counts]
        parts = set()
        for mention in sorted(mentions, key=lambda mention: ROLES.index(mention.role)):
            self._graph.edge(uid("Risk", mention.code), "CONTRIBUTED_TO", self._accident, role=mention.role)
            risk = catalogue.get(str(mention.code))
            if risk and risk.risk_class == "material" and mention.part and mention.part != "external":
                parts.add(mention.part)
        case = self._case({str(mention.code) for mention in mentions}, parts)
        self._add_accident(case)
        return case

    def _case(self, risks: set[str], parts: set[str]) -> Case:
        first, facts, crane = self._reports[0], self._facts, self._crane
        stated: dict[str, Any] = {**vars(facts), "date": facts.date and facts.date.isoformat()}
        return Case(
            key=self._key,
            language=first.language,
            collection=key_of(first.source if first.row else str(PurePath(first.source).parent))[:8],
            **stated,
            crane=crane.kind if crane else None,
            crane_model=crane.model if crane else None,
            project=self._project.name if self._project and self._project.shared else None,
            parts=tuple(sorted(parts)) if crane and crane.kind == "tower" else (),
            risks=tuple(sorted(risks)),
            links=tuple(sorted(self._links)),
            digest=int.from_bytes(hashlib.sha256(repr(self._reports).encode()).digest()[:7]),
        )

    def _add_accident(self, case: Case) -> None:
        """The accident, its site, crane and workers."""
        graph, facts, first, crane = self._graph, self._facts, self._reports[0], self._crane
        graph.node(
            self._accident,
            self._key,
            key=self._key,
            name=first.title or f"{facts.date or ''} {first.id}".strip(),
            tower_crane=case.crane == "tower",
            language=first.language,
            case=encode_case(case),
            **vars(facts),
        )
        for part in case.parts:
            graph.edge(self._accident, "FAILED_AT", uid("CranePart", part))
        if facts.type:
            graph.edge(self._accident, "OF_TYPE", uid("AccidentType", facts.type))
        if crane:
            graph.edge(self._accident, "INVOLVED", graph.node(uid("Crane", self._key), self._key, **asdict(crane)))
        project = self._named("Project", self._project) if self._project else None
        if project:
            graph.edge(self._accident, "OCCURRED_AT", project)
        # Masked names cannot be matched across reports, so the workers are those of one.
        for number, worker in enumerate(next((r.workers for r in self._reports if r.workers), ())):
            node = graph.node(uid("Worker", self._key, number), self._key, **asdict(worker))
            graph.edge(node, "INVOLVED_IN", self._accident)
            if project:
                graph.edge(node, "WORKS_ON", project)

    def _add_report(self, report: Report) -> None:
        graph = self._graph
        node = graph.node(uid("Report", report.key), self._key, **self._stored[report.key].properties())
        graph.edge(node, "DESCRIBES", self._accident)
        parties = {}
        for organization in report.organizations:
            parties[organization.name] = self._named("Organization", organization)
            graph.edge(parties[organization.name], "PARTY_TO", self._accident, role=organization.role)
        for number, mention in enumerate(report.mentions):
            evidence = graph.node(
                uid("Evidence", report.key, number),
                self._key,
                finding=finding_id(report, mention),
                text=report.text[mention.start : mention.end],
                quote=report.text[mention.quote_start : mention.quote_end],
                **{name: getattr(mention, name) for name in _COPIED_TO_EVIDENCE},
            )
            graph.edge(node, "STATES", evidence)
            if mention.party in parties and mention.review != "rejected":
                graph.edge(evidence, "FAULTS", parties[mention.party])
            if mention.code:
                graph.edge(evidence, "MENTIONS", uid("Risk", mention.code), status=mention.status)
            if mention.code and mention.status == "recommended":
                graph.edge(node, "RECOMMENDS", uid("Control", mention.code))
            if mention.counts and mention.role == "direct" and self._facts.type:
                self._add_link(str(mention.code), "AccidentType", self._facts.type, "direct", evidence)
        for link in sorted(report.links, key=lambda link: -link.confidence):
            cause, effect = report.mentions[link.cause], report.mentions[link.effect]
            if cause.counts and effect.counts and cause.code != effect.code:
                ends = (uid("Evidence", report.key, number) for number in (link.cause, link.effect))
                self._add_link(str(cause.code), "Risk", str(effect.code), link.kind, *ends)

    def _add_link(self, cause: str, effect_label: str, effect: str, kind: str, *evidence: str) -> None:
        graph = self._graph
        link = graph.node(uid("Link", self._key, cause, effect), self._key, kind=kind, cause=cause, effect=effect)
        self._links.add((cause, effect))
        graph.edge(self._accident, "HAS_LINK", link)
        graph.edge(uid("Risk", cause), "CAUSE_IN", link)
        graph.edge(link, "RESULTS_IN", uid(effect_label, effect))
        for each in evidence:
            graph.edge(each, "SUPPORTS", link)

    def _named(self, label: str, thing: Project | Organization) -> str:
        if thing.shared:
            return self._graph.node(uid(label, thing.name), None, name=thing.name)
        return self._graph.node(uid(label, self._key, thing.name), self._key, name=thing.name)


_COPIED_TO_EVIDENCE = (
    *("section", "page", "start", "end", "quote_start", "status", "role"),
    *("confidence", "part", "clauses", "hedge", "review"),
)

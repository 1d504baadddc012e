"""What the web pages ask beyond the command line."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Unpack

from kg.api.capability import FEW, Capability, FilterOptions, base_of
from kg.api.results import Record, report_record
from kg.domain.cases import Case, Filters
from kg.domain.errors import InputError, NotFoundError
from kg.domain.tables import shipped
from kg.domain.words import table_name

_FACTS = ("date", "province", "type", "phases", "deaths", "injuries", "loss_cny", "grade", "crane", "crane_model")


class Pages(Capability):
    _stored_catalogue: str | None = None

    def state(self) -> Record:
        """Equal states give equal answers from the accidents. A catalogue that another process stored is taken up."""
        from kg.graph.risk_lookup import graph_state

        state = graph_state(self._workspace.database)
        if self._stored_catalogue not in (None, state["catalogue"]):
            for made_from_it in ("catalogue", "extractor", "extractor_fingerprint", "phrases"):
                vars(self._workspace).pop(made_from_it, None)
        self._stored_catalogue = state["catalogue"] or ""
        return state

    def match_risk(self, text: str) -> Record:
        """The `code` that a text means, and other `candidates`, with no database."""
        from kg.api.risks import risk_match

        return risk_match(self._workspace, text)

    def weak_spots(self, code: str) -> Record:
        """The `weak_projects` and `weak_trades` of a risk, by their latest assessments."""
        from kg.api.risks import weak_spots

        return weak_spots(self._workspace, code)

    def search(self, text: str, *, lang: str = "en", limit: int = 10) -> Record:
        """The `risks`, `parts` and `projects` that a text may mean, and `passages` of the `reports` that hold it."""
        from kg.api.searching import search_answer

        return search_answer(self._workspace, text, lang, limit)

    def risk_counts(self, **filters: Unpack[FilterOptions]) -> list[Record]:
        """Every risk, commonest first. As in `risk`, a risk's accidents include those of its finer codes."""
        chosen, catalogue = Filters.parse(**filters), self._workspace.catalogue
        cases, parents = self._cases(chosen), {code: risk.parent for code, risk in catalogue.items()}
        counts = Counter(code for case in cases for code in {*case.risks, *map(parents.get, case.risks)})
        base = base_of(cases)
        return [
            self._named(code)
            | {"class": catalogue[code].risk_class, "accidents": counts[code], "few": 0 < counts[code] <= FEW}
            | {"base": base}
            for code in sorted(catalogue, key=lambda code: -counts[code])
            if chosen.keeps(catalogue[code])
        ]

    def crane_part(self, part: str, *, lang: str = "en") -> Record:
        """The `risks` that reports of tower-crane accidents place at a part, each with a quote."""
        from kg.graph.browsing import risks_at

        names = {"name": table_name("parts", _known_part(part), "en"), "name_zh": table_name("parts", part, "zh")}
        return {"code": part, **names, "risks": risks_at(self._workspace.database, part, lang)}

    def accidents(
        self,
        *,
        risk: str | None = None,
        cause: str | None = None,
        effect: str | None = None,
        part: str | None = None,
        limit: int = 20,
        offset: int = 0,
        lang: str = "en",
        **filters: Unpack[FilterOptions],
    ) -> Record:
        """The accidents behind a count, with their `evidence`: those in `lang` first, newest first.

        Two of `cause`, `risk` and `effect` name a link. `risk` includes its finer codes; `part` is one that failed.
        """
        from kg.domain.chain_steps import code_of
        from kg.graph.chain_evidence import link_quotes
        from kg.graph.precedents import precedents
        from kg.graph.texts import risk_quotes

        catalogue, database = self._workspace.catalogue, self._workspace.database
        cause, risk, effect = (code_of(catalogue, each) if each else None for each in (cause, risk, effect))
        ends = [[cause] if cause else [], catalogue.with_finer(risk) if risk else [], [effect] if effect else []]
        ends = [end for end in ends if end]
        if len(ends) == 3 or (len(ends) == 1 and risk not in catalogue):
            raise InputError("give a risk alone, or two of cause, risk and effect for a link")
        cases = self._cases(Filters.parse(**filters))
        found = [case for case in cases if part in case.parts] if part and _known_part(part) else cases
        if ends:
            found = [case for case in found if _stated(case, ends)]
        found = sorted(found, key=lambda case: (case.language == lang, case.date or ""), reverse=True)
        shown = found[offset : offset + limit]
        evidence: dict[str, list[Record]] = {}
        if len(ends) == 2:
            links = link_quotes(database, [(case.key, *_stated(case, ends)) for case in shown])  # type: ignore[misc]
            evidence = {statement[0]: quotes for statement, quotes in links.items()}
        elif ends:
            quotes = database.reading(lambda tx: risk_quotes(tx, [(case.key, ends[0]) for case in shown]))
            evidence = {key: [quote] for (key, _), quote in quotes.items()}
        titles = database.reading(lambda transaction: precedents(transaction, [case.key for case in shown]))
        return {
            "about": [self._named(end[0]) for end in ends],
            "total": len(found),
            "few": 0 < len(found) <= FEW,
            "base": base_of(cases),
            "accidents": [
                {"key": case.key, "name": title["name"], **_facts(case), "evidence": evidence.get(case.key, [])}
                for case, title in zip(shown, titles, strict=True)
            ],
        }

    def accident(self, name: str, *, source: str | None = None) -> Record:
        """A `report`, as `show` gives it, and its accident: the facts, risks and links of all its `reports` together.

        `source` is the report's file, for an id that several have.
        """
        from kg.graph.browsing import key_in_file
        from kg.graph.chain_evidence import link_quotes
        from kg.graph.reports import find_reports, load_report, same_accident_reports
        from kg.graph.texts import case_of_report

        database, catalogue = self._workspace.database, self._workspace.catalogue
        try:
            key = source and key_in_file(database, name, source)
            key = key or str(find_reports(database, name, several=False)[0]["key"])
        except (RuntimeError, ValueError, OSError):
            # It cannot even be a path, as with ~nobody.
            raise NotFoundError(f"no report has the id, key or path {name!r}") from None
        report, case = database.reading(lambda tx: (load_report(tx, key), case_of_report(tx, key)))
        quotes = link_quotes(database, [(case.key, *link) for link in case.links])
        return {
            **_facts(case),
            "project": case.project,
            "risks": [self._named(code) for code in case.risks],
            "links": [
                {"cause": cause, "effect": effect, "evidence": quotes.get((case.key, cause, effect), [])}
                for cause, effect in case.links
            ],
            "reports": same_accident_reports(database, key),
            "report": report_record(report, catalogue),
        }

    def passages(self, *findings: str) -> list[Record]:
        """Where findings stand: the report's `key`, the phrase's `start` and `end`, and its sentence."""
        from kg.graph.browsing import places_of

        places = places_of(self._workspace.database, list(findings))
        if missing := set(findings) - {place["finding"] for place in places}:
            raise NotFoundError(f"no finding has the id {min(missing)!r}; its report may have changed")
        return places

    def assessed(self) -> Record:
        """The latest scores of `projects` and `workers`, least safe first."""
        from kg.graph.browsing import latest_assessments

        fields = ("worker", "project", "trade", "date", "score", "grade", "level", "weak")
        latest = [{f: each[f] for f in fields if f in each} for each in latest_assessments(self._workspace.database)]
        return {
            "projects": sorted((each for each in latest if "worker" not in each), key=lambda each: each["score"]),
            "workers": sorted((each for each in latest if "worker" in each), key=lambda each: -each["score"]),
        }


def _facts(case: Case) -> Record:
    return {name: getattr(case, name) for name in _FACTS} | {"phases": list(case.phases)}


def _stated(case: Case, ends: Sequence[Collection[str]]) -> tuple[str, ...]:
    """The accident's first risk among one end, or its first link between two."""
    if len(ends) == 1:
        return next(((code,) for code in case.risks if code in ends[0]), ())
    return next((link for link in case.links if link[0] in ends[0] and link[1] in ends[1]), ())


def _known_part(part: str) -> str:
    if part not in (codes := [row["code"] for row in shipped("parts")]):
        raise NotFoundError(f"{part!r} is no crane part; write one of {', '.join(codes)}")
    return part

"""Causal analysis: rules, chains and prevention, with the network, the counts and the parties behind them."""

from collections import defaultdict
from typing import Unpack

from kg.api.capability import FEW, FilterOptions, base_of
from kg.api.queries import Queries
from kg.api.results import Record
from kg.api.rules import Rules
from kg.api.verdicts import Verdicts
from kg.domain.cases import Filters
from kg.domain.controllability import actionable, controllable
from kg.domain.errors import InputError
from kg.domain.tables import shipped
from kg.domain.words import say, table_name


class CausalAnalysis(Rules, Verdicts, Queries):
    def likely_routes(
        self,
        source: str | None = None,
        target: str | None = None,
        *,
        top: int = 10,
        lang: str = "en",
        **filters: Unpack[FilterOptions],
    ) -> list[Record]:
        """`likely_chains` in the form of `chains`: between risks, parts or types, with quotes and verdicts."""
        route = self._route(source, None, target)
        likely = self.likely_chains(route.sources, route.targets, top=top, **filters)
        rows = self._chain_rows(lang, filters).of([tuple(row["path"]) for row in likely])
        return [row | {"probability": found["probability"]} for row, found in zip(rows, likely, strict=True)]

    def base(self, **filters: Unpack[FilterOptions]) -> Record:
        """How many accidents pass the filters, and how many of those had a tower crane."""
        from kg.graph.chain_evidence import count_accidents

        return count_accidents(self._workspace.database, Filters.parse(**filters))

    def network(self, view: str = "net", **filters: Unpack[FilterOptions]) -> list[Record]:
        """The edges, heaviest first: `net`, every `stated` link, or those of `positive` or `negative` DIS."""
        from kg.graph.causes import stored_tally
        from kg.mining.network import Tally
        from kg.mining.views import VIEWS, edges_in_view

        if view not in VIEWS:
            raise InputError(f"{view!r} is no view; write one of {', '.join(VIEWS)}")
        if (chosen := Filters.parse(**filters)) == Filters():
            tally, base = self._workspace.database.reading(stored_tally), self.base()
        else:
            cases = self._cases(chosen)
            tally, base = Tally.of(cases), base_of(cases)

        def names(end: str, code: str) -> Record:
            return {f"{end}_{field}": name for field, name in self._named(code).items() if field != "code"}

        return [
            {
                **edge._asdict(),
                **names("cause", edge.cause),
                **names("effect", edge.effect),
                "few": edge.forward <= FEW,
                "base": base,
            }
            for edge in edges_in_view(tally, view)
        ]

    def summary(self, by: str | None = None, **filters: Unpack[FilterOptions]) -> list[Record]:
        """Accidents, casualties and grades for each value of `by`, or of every grouping. None is "not stated"."""
        from kg.mining.summary import GROUPINGS, count_by

        if by not in (None, *GROUPINGS):
            raise InputError(f"{by!r} is nothing to count by; write one of {', '.join(GROUPINGS)}")
        cases = self._cases(Filters.parse(**filters))
        catalogue, base = self._workspace.catalogue, base_of(cases)
        return [
            {
                "by": grouping,
                "value": row["value"],
                **self._value_names(grouping, row["value"]),
                **row,
                "share": round(row["accidents"] / len(cases), 4),
                "controllable": risk and controllable(risk),
                "actionable": risk and actionable(risk),
                "few": row["accidents"] <= FEW,
                "base": base,
            }
            for grouping in ([by] if by else GROUPINGS)
            for row in count_by(cases, grouping, catalogue)
            for risk in [catalogue.get(row["value"]) if grouping == "risk" else None]
        ]

    def party(self, name: str, **filters: Unpack[FilterOptions]) -> Record:
        """One organisation's accidents (`involved_in`), and the risks for which reports fault it (`faults`)."""
        from kg.graph.parties import accidents_of, find_party

        if not name.strip():
            raise InputError("the name is empty; write an organisation's name, or part of it")
        chosen, database, catalogue = Filters.parse(**filters), self._workspace.database, self._workspace.catalogue
        party = find_party(database, name.strip())
        accidents = accidents_of(database, party["uid"], chosen)
        any_risk = not (chosen.risk_class or chosen.structural)
        quotes: dict[str | None, list[Record]] = defaultdict(list)
        for accident in accidents:
            # Read from the least sure up, so that each risk keeps its surest quote.
            faults = {
                code: quote
                for code, quote in reversed(accident.pop("faults"))
                if any_risk or (code in catalogue and chosen.keeps(catalogue[code]))
            }
            accident |= {"faulted": bool(faults), "faulted_for": sorted(filter(None, faults))}
            for code, quote in faults.items():
                quotes[code].append(quote)
        return {
            "name": party["name"],
            "generic": not party["shared"],
            "accidents": len(accidents),
            "faulted": sum(accident["faulted"] for accident in accidents),
            "few": 0 < len(accidents) <= FEW,
            "involved_in": accidents,
            "faults": [
                (self._named(code) if code else dict.fromkeys(("code", "name", "name_zh")))
                | {"accidents": len(quotes[code]), "evidence": quotes[code]}
                for code in sorted(quotes, key=lambda code: (code is None, -len(quotes[code]), code))
            ],
            "base": self.base(**filters),
        }

    def _value_names(self, by: str, value: str | None) -> Record:
        if value is None:
            key = "not stated" if by in ("type", "grade", "year", "phase", "province") else "none found"
            return {"name": key, "name_zh": say(key, "zh")}
        if by in ("type", "risk"):
            return {field: self._named(value)[field] for field in ("name", "name_zh")}
        if by == "part":
            return {"name": table_name("parts", value, "en"), "name_zh": table_name("parts", value, "zh")}
        if by == "province":
            english = next((row["name_en"] for row in shipped("provinces") if row["name_zh"] == value), value)
            return {"name": english, "name_zh": value}
        key = f"{by}: {value}" if by in ("causes", "controllability") else value
        return {"name": say(key, "en").replace("_", " "), "name_zh": say(key, "zh")}

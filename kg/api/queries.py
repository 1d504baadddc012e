"""Centrality, likely chains, the Cypher library and exports."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Unpack

from kg.api.capability import FEW, Capability, FilterOptions, base_of
from kg.api.results import Record
from kg.domain.cases import Filters
from kg.domain.errors import InputError, NotFoundError
from kg.domain.tables import shipped


class Queries(Capability):
    def likely_chains(
        self,
        source: str | Collection[str] | None,
        target: str | Collection[str] | None,
        *,
        top: int = 10,
        **filters: Unpack[FilterOptions],
    ) -> list[Record]:
        """The most probable routes, where each step takes a link by its share of the weight that leaves its cause.

        With no `source`, any risk starts, by its share of all weight. With no `target`, a route runs until no link
        leads on, which is mostly at an accident type.
        """
        from kg.graph.routes import likeliest_routes
        from kg.mining.chains import LinkIndex
        from kg.mining.network import net_weights

        if top < 1:
            raise InputError(f"top is {top}; ask for 1 or more")
        sources, targets = (
            None if given is None else {self._code(code) for code in ([given] if isinstance(given, str) else given)}
            for given in (source, target)
        )
        cases = self._cases(Filters.parse(**filters))
        index, base = LinkIndex(cases), base_of(cases)
        weights = net_weights(index.counts)
        return [
            {
                "path": list(chain),
                "probability": probability,
                "weight": sum(weights[link] for link in pairwise(chain)),
                "whole": len(index.containing(chain)),
                "few": min(index.counts[link] for link in pairwise(chain)) <= FEW,
                "base": base,
            }
            for chain, probability in likeliest_routes(self._workspace.database, weights, sources, targets, top)
        ]

    def queries(self) -> list[Record]:
        """The Cypher templates, with their parameters' defaults. It needs no database."""
        from kg.queries.library import templates

        return [asdict(template) for template in templates().values()]

    def query(self, name: str, parameters: Mapping[str, object] | None = None) -> list[Record]:
        """The rows of a template's table form."""
        from kg.graph.gds import prepare_gds
        from kg.queries.library import template_named

        template = template_named(name)
        values = self._checked(template.bound(parameters or {}))
        if "gds." in template.table:
            prepare_gds(self._workspace.database)
        return self._workspace.database.run_users_query(template.table, values, write=False)

    def _checked(self, values: Record) -> Record:
        """A code that could match nothing is an error, not an empty answer."""
        checked = dict(values)
        for name, value in values.items():
            if value and name in ("risk", "cause", "effect"):
                checked[name] = self._code(value, types=name == "effect")
            elif value and name in ("type", "phase", "province"):
                checked[name] = getattr(Filters.parse(**{name: value}), name)
            elif value and name == "part" and value not in (parts := [row["code"] for row in shipped("parts")]):
                raise InputError(f"{value!r} is no part; write one of {', '.join(parts)}")
        return checked

    def _code(self, text: str, types: bool = True) -> str:
        if (code := text.strip().upper()) in self._workspace.catalogue:
            return code
        if types and any(row["type"] == code.lower() for row in shipped("accident_types")):
            return code.lower()
        raise NotFoundError(f"{text!r} is no risk's code{' or accident type' * types}; `kg catalogue` lists the codes")

"""Centrality, likely chains, the Cypher library and exports."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import Unpack

from kg.api.capability import FEW, Capability, FilterOptions, base_of
from kg.api.results import Record
from kg.domain.cases import Filters
from kg.domain.chain_steps import code_of
from kg.domain.errors import InputError, at_least_one
from kg.domain.tables import shipped


class Queries(Capability):
    def centrality(
        self,
        *,
        by: str = "eigenvector",
        parts: bool = False,
        resamples: int = 200,
        seed: int = 0,
        **filters: Unpack[FilterOptions],
    ) -> list[Record]:
        """Every risk in the causal network with its four centralities, ranked `by` one of them within its `group`.

        `rank_low` to `rank_high` holds its rank in 95% of resamples of the accidents. With `parts`, a row is a crane
        part, scored by the sum over its risks in tower-crane accidents.
        """
        from threadpoolctl import threadpool_limits

        from kg.api.centrality import centrality_rows, part_units, risk_units
        from kg.mining.centrality import MEASURES

        if by not in MEASURES:
            raise InputError(f"{by!r} is no centrality; write one of {', '.join(MEASURES)}")
        if seed < 0 or not (resamples == 0 or 40 <= resamples <= 10_000):
            raise InputError("resamples must be 0, or from 40 to 10000 for a 95% range; and the seed 0 or more")
        chosen = Filters.parse(**filters)
        cases = self._cases(replace(chosen, tower_crane=True) if parts else chosen)
        units = (part_units if parts else risk_units)(self._workspace.catalogue)
        # On matrices this small, threads wait for each other longer than they work, above all on a busy machine.
        with threadpool_limits(1):
            return centrality_rows(self._workspace.database, cases, units, by, resamples, seed)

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

        at_least_one(top=top)
        ends = ([end] if isinstance(end, str) else end for end in (source, target))
        sources, targets = (end and {code_of(self._workspace.catalogue, code) for code in end} for end in ends)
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
        values = self._with_known_codes(template.bound(parameters or {}))
        if "gds." in template.table:
            prepare_gds(self._workspace.database)
        return self._workspace.database.run_users_query(template.table, values, write=False)

    def query_cypher(self, name: str, parameters: Mapping[str, object] | None = None, *, lang: str = "en") -> Record:
        """A template's `picture`, if it has one, and `table`, with the values written in: ready for Browser."""
        from kg.queries.guide import runnable
        from kg.queries.library import template_named

        template = template_named(name)
        return runnable(replace(template, parameters=self._with_known_codes(template.bound(parameters or {}))), lang)

    def save_favourites(self, path: str | Path, *, lang: str = "en", overwrite: bool = False) -> Path:
        """Write the templates as a zip that Neo4j Browser imports as favourites. It needs no database."""
        from kg.api.new_files import save_new
        from kg.queries.guide import favourites

        return save_new(path, ".zip", favourites(lang), overwrite)

    def export(
        self,
        path: str | Path,
        *,
        format: str | None = None,
        table: str | None = None,
        lang: str = "en",
        overwrite: bool = False,
        **filters: Unpack[FilterOptions],
    ) -> list[Record]:
        """Write the tables to a folder of CSV files or a .xlsx, or the causal network to a .graphml or Pajek .net.

        A .csv holds one `table`, by default the accidents. Returns a row for each table written.
        """
        from kg.api.exporting import Export

        export = Export(Path(path).expanduser(), format, table, overwrite)
        return export.write(self._workspace, Filters.parse(**filters), self._named, lang)

    def _with_known_codes(self, values: Record) -> Record:
        """A code that could match nothing is an error, not an empty answer."""
        known = dict(values)
        parts = {name.casefold(): row["code"] for row in shipped("parts") for name in row.values()}
        for name, value in values.items():
            if value and name in ("risk", "cause", "effect"):
                known[name] = code_of(self._workspace.catalogue, value)
                if known[name].islower() and name != "effect":
                    raise InputError(f"{name} is {value!r}, an accident type; `kg catalogue` lists the risks")
            elif value and name in ("type", "phase", "province"):
                known[name] = getattr(Filters.parse(**{name: value}), name)
            elif value and name == "part":
                if value.casefold() not in parts:
                    raise InputError(f"{value!r} is no part; write one of {', '.join(dict.fromkeys(parts.values()))}")
                known[name] = parts[value.casefold()]
        return known

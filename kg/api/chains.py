"""Chains and loops, and where to break them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Unpack

from kg.api.capability import FEW, Capability, FilterOptions, base_of
from kg.api.results import Record
from kg.domain.cases import Filters
from kg.domain.controllability import actionable
from kg.domain.errors import InputError, at_least_one

if TYPE_CHECKING:
    from kg.api.chain_rows import ChainRows
    from kg.mining.chains import Route

MAX_LINKS = 4


class ChainOptions(FilterOptions, total=False):
    top: int
    max_links: int
    source: str | None
    through: str | None
    target: str | None
    lang: str


class Chains(Capability):
    def chains(self, *, observed: bool = False, **options: Unpack[ChainOptions]) -> list[Record]:
        """One list of `chain_report`: the heaviest chains or, with `observed`, those most often seen whole."""
        return list(self.chain_report(**options)["observed" if observed else "heaviest"])

    def chain_report(
        self,
        *,
        top: int = 10,
        max_links: int = MAX_LINKS,
        source: str | None = None,
        through: str | None = None,
        target: str | None = None,
        lang: str = "en",
        **filters: Unpack[FilterOptions],
    ) -> Record:
        """The network's `heaviest` chains, those `observed` whole in the most accidents, and their `base`.

        `source`, `through` and `target` each name a risk, a crane part or an accident type. Quotes favour `lang`.
        """
        from kg.mining.chains import commonest_chains, heaviest_chains
        from kg.mining.network import net_weights

        at_least_one(top=top, max_links=max_links)
        route = self._route(source, through, target)
        rows = self._chain_rows(lang, filters)
        heaviest = heaviest_chains(net_weights(rows.index.counts), top, max_links, route=route)
        # A single link is hardly a chain, unless it joins the two ends that were asked for.
        observed = commonest_chains(rows.cases, top, max_links, 1 if source and target else min(2, max_links), route)
        found = rows.of([chain for chain, _ in (*heaviest, *observed)])
        return {"heaviest": found[: len(heaviest)], "observed": found[len(heaviest) :], "base": rows.base}

    def explain_chains(
        self, paths: Iterable[str | Sequence[str]], *, lang: str = "en", **filters: Unpack[FilterOptions]
    ) -> list[Record]:
        """What the accidents and the experts say of the given chains, in the form of `chains`."""
        from kg.domain.chain_steps import chain_of

        chains = [chain_of(self._workspace.catalogue, path) for path in paths]
        return self._chain_rows(lang, filters).of(chains)

    def cycles(
        self, *, top: int = 10, max_links: int = 6, lang: str = "en", **filters: Unpack[FilterOptions]
    ) -> list[Record]:
        """The heaviest loops. `cut` is the risk to control: of those a site can act on, the one that carries most."""
        from kg.mining.chains import heaviest_cycles
        from kg.mining.network import net_weights

        at_least_one(top=top, max_links=max_links)
        rows = self._chain_rows(lang, filters)
        loops = rows.of([chain for chain, _ in heaviest_cycles(net_weights(rows.index.counts), top, max_links)])
        can_act = self._actionable()

        def cut(loop: Record) -> Record:
            carried = {
                code: sum(link["weight"] for link in loop["links"] if code in (link["cause"], link["effect"]))
                for code in loop["path"]
            }
            code = min(carried, key=lambda code: (code not in can_act, -carried[code], code))
            return self._control(code) | {"actionable": code in can_act, "carries": carried[code]}

        return [loop | {"cut": cut(loop)} for loop in loops]

    def prevent(
        self, budget: int = 5, *, exclude: Collection[str] = (), **filters: Unpack[FilterOptions]
    ) -> list[Record]:
        """The `budget` risks that a site can act on which together lie on a chain in the most accidents.

        `before` and `after` count the accidents with a stated chain that no control so far touches.
        """
        from kg.api.chain_rows import EXAMPLES
        from kg.domain.chain_steps import codes_at
        from kg.graph.chain_evidence import report_ids
        from kg.mining.prevention import best_cover, wholly_cut

        at_least_one(budget=budget)
        names = [exclude] if isinstance(exclude, str) else exclude
        excluded = {code for name in names for code in codes_at(self._workspace.catalogue, name)}
        cases = self._cases(Filters.parse(**filters))
        chained = [case for case in cases if case.links]
        steps, optimal = best_cover(chained, self._actionable() - excluded, budget)
        plan = {
            "with_chains": len(chained),
            "covered": sum(step.added for step in steps),
            "wholly_cut": wholly_cut(chained, {step.code for step in steps}),
            "optimal": optimal,
        }
        examples = {
            step.code: list(islice((c.key for c in chained if any(step.code in link for link in c.links)), EXAMPLES))
            for step in steps
        }
        ids = report_ids(self._workspace.database, (key for keys in examples.values() for key in keys))
        rows, left, base = [], len(chained), base_of(cases)
        for code, accidents, added in steps:
            counts = {"accidents": accidents, "added": added, "before": left, "after": left - added}
            evidence = {"few": accidents <= FEW, "examples": [ids[key] for key in examples[code] if key in ids]}
            rows.append({**self._control(code), **counts, **evidence, "plan": plan, "base": base})
            left -= added
        return rows

    def _route(self, source: str | None, through: str | None, target: str | None) -> "Route":
        from kg.domain.chain_steps import codes_at
        from kg.mining.chains import Route

        route = Route(*(codes_at(self._workspace.catalogue, end) if end else None for end in (source, through, target)))
        if any(code.islower() for code in route.sources or ()):
            raise InputError(f"{source!r} is an accident type, which can only end a chain; give it with --to")
        return route

    def _chain_rows(self, lang: str, filters: FilterOptions) -> "ChainRows":
        from kg.api.chain_rows import ChainRows

        cases = self._cases(Filters.parse(**filters))
        return ChainRows(self._workspace.database, cases, self._named, lang)

    def _actionable(self) -> set[str]:
        return {code for code, risk in self._workspace.catalogue.items() if actionable(risk)}

    def _control(self, code: str) -> Record:
        from kg.api.risks import catalogue_row

        risk = self._workspace.catalogue.get(code)
        row = catalogue_row(risk) if risk else {}
        advice = ("control", "control_zh", "check", "check_zh", "check_source")
        return self._named(code) | {name: row.get(name) for name in advice}

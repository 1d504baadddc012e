"""Experts' verdicts on chains and loops."""

from collections.abc import Sequence
from typing import Unpack

from kg.api.capability import FilterOptions
from kg.api.chains import Chains
from kg.api.results import Record
from kg.domain.errors import InputError, NotFoundError


class Verdicts(Chains):
    def record_verdict(self, path: str | Sequence[str], expert: str, *, agree: bool, note: str | None = None) -> Record:
        """Store an expert's verdict on a chain or loop, in place of their earlier one. Returns the chain."""
        from kg.domain.chain_steps import chain_of
        from kg.graph.verdicts import put_verdict

        chain, name = chain_of(self._workspace.catalogue, path), _expert(expert)
        verdict = "agree" if agree else "disagree"
        self._workspace.prepared_database().writing(lambda tx: put_verdict(tx, chain, name, verdict, note or None))
        return self.explain_chains([chain])[0]

    def withdraw_verdict(self, path: str | Sequence[str], expert: str) -> Record:
        """Forget an expert's verdict. Returns the chain."""
        from kg.domain.chain_steps import chain_of
        from kg.graph.verdicts import drop_verdict

        chain, name = chain_of(self._workspace.catalogue, path), _expert(expert)
        if not self._workspace.database.writing(lambda tx: drop_verdict(tx, chain, name)):
            raise NotFoundError(f"{name!r} has given no verdict on {' → '.join(chain)}; `kg verdicts` lists them")
        return self.explain_chains([chain])[0]

    def verdicts(self, *, lang: str = "en", **filters: Unpack[FilterOptions]) -> list[Record]:
        """Every chain that an expert has judged, with what the accidents say of it today."""
        from kg.graph.verdicts import load_verdicts

        return self._chain_rows(lang, filters).of(sorted(load_verdicts(self._workspace.database)))


def _expert(name: str) -> str:
    if not name.strip():
        raise InputError("the expert's name is empty; give it with --expert")
    return " ".join(name.split())

"""What worker and project scores share: storing them, comparing them, and the way from weak scores to accidents."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import zip_longest
from typing import TYPE_CHECKING

from kg.api.capability import FEW, Capability
from kg.api.results import Record
from kg.api.weighing import current_factors, factors_in_force
from kg.domain.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from kg.domain.cases import Case

_CHAINS, _LONGEST_CHAIN, _PRECEDENTS = 3, 5, 3


class Assessing(Capability):
    def factors(self) -> list[Record]:
        """The worker factors and project indicators, with their weights and the risks that they bear on."""
        return [
            factor.names()
            | {"kind": factor.kind, "criterion": factor.criterion or None, "weight": factor.weight}
            | {"risks": list(factor.risks), "fixed": factor.fixed}
            for factor in factors_in_force(self._workspace).values()
        ]

    def _recorded(self, records: Sequence[Record], store: bool) -> list[Record]:
        """Stores those with a score, all or none, and gives each its `previous` score and its `change`."""
        from kg.graph.assessments import histories, subject_of, write_assessments

        scored = sorted((each for each in records if each["score"] is not None), key=lambda each: each["date"])
        past: dict[str, list[Record]] = {}
        if store and scored:
            factors, database = factors_in_force(self._workspace), self._workspace.prepared_database()
            database.writing(lambda transaction: write_assessments(transaction, scored, factors))
            past = database.reading(lambda transaction: histories(transaction, list(map(subject_of, scored))))
        else:
            for record in scored:
                past.setdefault(subject_of(record), []).append(record)
        return [compared(record, past.get(subject_of(record), [])) for record in records]

    def _history(self, subject: Record) -> list[Record]:
        """The assessments of the `project`, or of its `worker`, oldest first."""
        from kg.graph.assessments import histories, subject_of

        key = subject_of(subject)
        found = self._workspace.database.reading(lambda transaction: histories(transaction, [key])).get(key, [])
        return [compared(record, found) for record in found]

    def _forget(self, subject: Record, day: str | date | None) -> list[Record]:
        from kg.graph.assessments import remove_assessments

        records = [each for each in self._history(subject) if not day or each["date"] == str(day_given(day))]
        if not records:
            raise NotFoundError(f"{subject.get('worker') or subject['project']} has no such assessment")
        factors = factors_in_force(self._workspace)
        self._workspace.prepared_database().writing(lambda tx: remove_assessments(tx, records, factors))
        return records

    def _exposure(self, weak: Sequence[Record], cases: "Sequence[Case]", top: int, lang: str) -> Record:
        """The risks tied to weak factors: `top` in full, and the codes of the others.

        Each factor in turn, weakest first, gives its commonest risk; then each gives its second, and so on.
        """
        factors, catalogue = current_factors(self._workspace), self._workspace.catalogue
        through: dict[str, list[Record]] = {}
        for each in weak:
            for code in factors[each["code"]].risks if each["code"] in factors else ():
                through.setdefault(code, []).append(each)
        finer = {code: set(catalogue.with_finer(code)) for code in through}
        having = {code: [case for case in cases if finer[code].intersection(case.risks)] for code in through}
        commonest = sorted(through, key=lambda code: -len(having[code]))
        turns = zip_longest(*([code for code in commonest if each in through[code]] for each in weak))
        ranked = list(dict.fromkeys(code for turn in turns for code in turn if code))
        risks = [self._risk_met(code, having[code], lang) | {"through": through[code]} for code in ranked[:top]]
        return {"risks": risks, "other_risks": ranked[top:]}

    def _risk_met(self, code: str, cases: "Sequence[Case]", lang: str) -> Record:
        """A risk's accidents, the chains that start from it in them, and its control."""
        from kg.api.risks import catalogue_row
        from kg.graph.precedents import precedents
        from kg.mining.chains import Route, commonest_chains

        catalogue = self._workspace.catalogue
        codes = catalogue.with_finer(code)
        # A single link is shown only where no accident has a longer chain.
        longer, any_length = (commonest_chains(cases, _CHAINS, _LONGEST_CHAIN, n, Route(codes)) for n in (2, 1))
        nearest = sorted(cases, key=lambda case: (case.crane != "tower", case.language != lang, -(case.deaths or 0)))
        keys = [case.key for case in nearest[:_PRECEDENTS]]
        described = {name: value for name, value in catalogue_row(catalogue[code]).items() if name != "synonyms"}
        return described | {
            "accidents": len(cases),
            "few": 0 < len(cases) <= FEW,
            "chains": [
                {"path": list(chain), "steps": [self._named(step) for step in chain], "whole": count}
                for chain, count in longer or any_length
            ],
            "precedents": self._workspace.database.reading(lambda transaction: precedents(transaction, keys, codes)),
        }


def compared(record: Record, history: Iterable[Record]) -> Record:
    """`change` is None unless both scores were made the same way: by one `basis` of weights or network."""
    earlier = [each for each in history if each["date"] < record["date"]]
    if not earlier:
        return record | {"previous": None, "change": None}
    last = earlier[-1]
    alike = record["score"] is not None and last["basis"] == record["basis"]
    return record | {
        "previous": {name: last[name] for name in ("date", "score", "level")},
        "change": round(record["score"] - last["score"], 3) if alike else None,
    }


def brief_history(history: Iterable[Record]) -> list[Record]:
    return [{name: each[name] for name in ("date", "score", "level", "change", "method")} for each in history]


def basis_of(*settings: object) -> str:
    return hashlib.sha256(repr(settings).encode()).hexdigest()[:8]


def day_given(day: str | date | None) -> date | None:
    try:
        return date.fromisoformat(day) if isinstance(day, str) else day
    except ValueError:
        raise InputError(f"{day!r} is no date; write it as 2024-01-31") from None

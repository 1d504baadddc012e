"""Past accidents like a stored report, a file or a typed description."""

from pathlib import Path
from typing import NamedTuple, Unpack

from kg.api.capability import FEW, Capability, FilterOptions, base_of
from kg.api.results import Record
from kg.domain.cases import Case, Filters
from kg.domain.catalogue import wording_key
from kg.domain.errors import InputError, NotFoundError, at_least_one
from kg.domain.records import Document, Failure, Report
from kg.domain.reviews import DOUBTFUL


class _Subject(NamedTuple):
    # "report", "file" or "description".
    kind: str
    case: Case
    # The words in which it states each risk, if it was read just now.
    phrases: dict[str, str]
    ruled_out: list[str]


class SimilarAccidents(Capability):
    def similar(
        self, subject: str | Path, *, top: int = 5, causes: int = 5, **filters: Unpack[FilterOptions]
    ) -> Record:
        """The accidents that share most with `subject`, and the upstream `causes` that it does not mention.

        A string is a stored report's id, key or path, or else a description. Only a `Path` is read from disk.
        """
        from kg.api.risks import catalogue_row
        from kg.graph.chain_evidence import link_quotes
        from kg.graph.precedents import precedents
        from kg.graph.texts import risk_quotes
        from kg.mining.similarity import family, most_similar, upstream_causes

        at_least_one(top=top, causes=causes)
        chosen, catalogue, database = Filters.parse(**filters), self._workspace.catalogue, self._workspace.database
        kind, case, phrases, ruled_out = self._subject(subject)
        own = tuple(code for code in case.risks if code in catalogue and chosen.keeps(catalogue[code]))
        cases = [other for other in self._cases(chosen) if other.key != case.key]
        parents = {code: risk.parent for code, risk in catalogue.items() if risk.parent}
        matches, sharing = most_similar(case._replace(risks=own), cases, parents, top)

        targets = {finer for code in own for finer in catalogue.with_finer(code)}
        known = family(case.risks, parents).union(targets, *map(catalogue.with_finer, ruled_out))
        upstream = [each for each in upstream_causes(targets, known, cases) if each.code in catalogue][:causes]
        links = link_quotes(database, [(each.stated_in, each.code, each.effect) for each in upstream])
        wanted = [(match.case.key, catalogue.with_finer(code)) for match in matches for code in match.shared]
        quotes = database.reading(lambda transaction: risk_quotes(transaction, wanted))
        accidents = database.reading(lambda transaction: precedents(transaction, [m.case.key for m in matches]))
        return {
            "subject": str(subject),
            "read_as": kind,
            "risks": [self._named(code) | {"text": phrases.get(code)} for code in own],
            "ruled_out": [self._named(code) for code in ruled_out],
            "sharing": sharing,
            "few": 0 < sharing <= FEW,
            "matches": [
                {
                    **{name: accident[name] for name in ("report", "source", "name")},
                    **{name: getattr(match.case, name) for name in ("date", "type", "crane", "deaths", "injuries")},
                    "similarity": round(match.similarity, 3),
                    "shared": [self._named(code) | {"evidence": quotes[match.case.key, code]} for code in match.shared],
                }
                for match, accident in zip(matches, accidents, strict=True)
            ],
            "upstream": [
                {
                    **{
                        name: value for name, value in catalogue_row(catalogue[each.code]).items() if name != "synonyms"
                    },
                    "accidents": len(each.accidents),
                    "few": len(each.accidents) <= FEW,
                    "leads_to": self._named(each.effect),
                    "evidence": links[each.stated_in, each.code, each.effect],
                }
                for each in upstream
            ],
            "base": base_of(cases),
        }

    def _subject(self, subject: str | Path) -> _Subject:
        from kg.graph.reports import find_reports, load_report
        from kg.graph.texts import case_of_report

        if not str(subject).strip():
            raise InputError("there is nothing to compare; give a report's id, or describe what happened")
        database = self._workspace.database
        try:
            key = find_reports(database, str(subject), several=False)[0]["key"]
        # Words that cannot be a path, such as "~2 t fell", are no report's name either.
        except (NotFoundError, RuntimeError, ValueError):
            key = None
        if key is None:
            return self._file(subject) if isinstance(subject, Path) else self._description(subject)
        case, report = database.reading(lambda tx: (case_of_report(tx, key), load_report(tx, key)))
        return _Subject("report", case, {}, _ruled_out(report, case))

    def _file(self, path: Path) -> _Subject:
        from itertools import islice

        from kg.api.extracting import documents_in
        from kg.read.rows import Columns

        if not path.is_file():
            raise InputError(f"{path}: there is no such file; check the path")
        documents = list(islice(documents_in([path], Columns()), 2))
        if len(documents) != 1:
            raise InputError(f"{path} does not hold exactly one report; ingest it, then name a row as FILE#ID")
        if isinstance(documents[0], Failure):
            raise InputError(f"{documents[0].source}: {documents[0].reason}")
        return _read("file", self._workspace.extractor.extract(documents[0]))

    def _description(self, words: str) -> _Subject:
        from kg.read.normalise import normalise

        listed = {
            wording_key(each) for risk in self._workspace.catalogue.values() for each in (risk.code, *risk.wordings)
        }
        if wording_key(words) in listed and (code := self._workspace.phrases.match(words).code):
            return _Subject("description", Case("", risks=(code,)), {code: words}, [])
        document = Document("", "", normalise([words])[0])
        return _read("description", self._workspace.extractor.extract(document))


def _read(kind: str, report: Report) -> _Subject:
    """No one has reviewed what the model read here, so its doubtful findings are left out."""
    sure = sorted((m for m in report.mentions if m.counts and m.confidence >= DOUBTFUL), key=lambda m: m.confidence)
    phrases = {str(mention.code): report.text[mention.start : mention.end] for mention in sure}
    ends = [(report.mentions[link.cause], report.mentions[link.effect]) for link in report.links]
    case = Case(
        "",
        # A near miss has no accident type, though the model would give it one.
        type=report.facts.type if kind == "file" else None,
        phases=report.facts.phases,
        crane=report.crane.kind if report.crane else None,
        risks=tuple(sorted(phrases)),
        links=tuple((str(a.code), str(b.code)) for a, b in ends if a in sure and b in sure and a.code != b.code),
    )
    return _Subject(kind, case, phrases, _ruled_out(report, case))


def _ruled_out(report: Report, case: Case) -> list[str]:
    return sorted({m.code for m in report.mentions if m.code and m.status == "ruled_out"} - set(case.risks))

"""The cause passages of one language, and the rows of keywords and topics that they give."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from kg.api.capability import FEW, base_of
from kg.api.results import Record
from kg.domain.cases import Case
from kg.domain.records import Mention, Report
from kg.extract.windows import sentence_spans
from kg.mining.keywords import best_first, count_terms, score_terms
from kg.mining.terms import terms_of
from kg.mining.tokens import Token
from kg.mining.topics import TopicModel, Trial

# A keyword stands beside a risk only if it lies in a finding of that risk in this share of its accidents.
_TIED = 1 / 3
_LISTED = 3


class Use(NamedTuple):
    """One occurrence of a term, and the findings in which it lies."""

    accident: int
    term: Token
    findings: list[Mention]


class CauseTexts:
    def __init__(
        self, told: Sequence[tuple[Case, Report]], named: Callable[[str], Record], only_findings: bool
    ) -> None:
        """With `only_findings`, a term counts only where it lies in a finding of one of its case's risks."""
        self._named, self._uses = named, defaultdict[str, list[Use]](list)
        self._cases: list[Case] = []
        self._reports: list[Report] = []
        documents: list[list[Token]] = []
        for case, report in told:
            findings = [mention for mention in report.mentions if mention.counts and mention.code in case.risks]
            uses = [
                Use(len(documents), term, [m for m in findings if m.start < term.end and term.start < m.end])
                for term in terms_of(report)
            ]
            if uses := [use for use in uses if use.findings or not only_findings]:
                documents.append([use.term for use in uses])
                self._cases.append(case)
                self._reports.append(report)
            for use in uses:
                self._uses[use.term.key].append(use)
        self.counts = count_terms(documents)
        self.language, self.base = told[0][1].language, base_of(self._cases)

    def keywords(self, top: int, by: str, negative: bool) -> list[Record]:
        scores = score_terms(self.counts.matrix)
        negatives = [self._uses[key][0].term.kind == "negative" for key in self.counts.keys]
        ranked = [at for at in best_first(getattr(scores, by)) if negatives[at] or not negative]
        return [
            {
                "language": self.language,
                "keyword": self.counts.forms[at],
                "negative": negatives[at],
                **{name: round(float(getattr(scores, name)[at]), 4) for name in ("score", "tfidf", "entropy")},
                **{name: int(getattr(scores, name)[at]) for name in ("accidents", "occurrences")},
                "few": bool(scores.accidents[at] <= FEW),
                **self._meaning(self._uses[self.counts.keys[at]]),
                "base": self.base,
            }
            for at in ranked[:top]
        ]

    def topics(self, count: int, terms: int, tried: Sequence[Trial]) -> list[Record]:
        """Largest first. An accident belongs to the topic that has the largest share of it."""
        matrix = self.counts.matrix
        model = TopicModel(matrix, count)
        mixtures, coherences, top_terms = model.mixtures(matrix), model.coherences(matrix), model.top_terms(terms)
        leading = mixtures.argmax(1)
        # An accident with none of the terms has equal shares, and belongs nowhere.
        leading[matrix.getnnz(1) == 0] = -1
        everywhere = Counter(code for case in self._cases for code in case.risks)
        rows: list[Record] = []
        for topic in best_first(mixtures.sum(0)):
            members = {int(at) for at in (leading == topic).nonzero()[0]}
            here = Counter(code for at in members for code in self._cases[at].risks)
            excess = {code: n - everywhere[code] * len(members) / len(self._cases) for code, n in here.items()}
            marked = sorted((c for c in here if excess[c] > 0 and here[c] > 1), key=lambda c: (-excess[c], c))
            uses = [use for at in top_terms[topic] for use in self._uses[self.counts.keys[at]]]
            held = Counter(accident for accident, _ in {(use.accident, use.term.key) for use in uses})
            typical = max(sorted(members), key=lambda at: held[at] * mixtures[at, topic], default=None)
            rows.append(
                {
                    "language": self.language,
                    "topic": len(rows) + 1,
                    "terms": [self.counts.forms[at] for at in top_terms[topic]],
                    "share": round(float(mixtures[:, topic].mean()), 4),
                    "accidents": len(members),
                    "few": len(members) <= FEW,
                    "coherence": round(coherences[topic], 4),
                    "risks": [self._named(code) | {"accidents": here[code]} for code in marked[:_LISTED]],
                    "evidence": self._quote([use for use in uses if use.accident == typical]),
                    "tried": [{name: round(value, 4) for name, value in each._asdict().items()} for each in tried],
                    "base": self.base,
                }
            )
        return rows

    def _meaning(self, uses: Sequence[Use]) -> Record:
        """A keyword's risk, the roles that are faulted for it, and a quote."""
        risks = _by_accidents((use.accident, mention.code) for use in uses for mention in use.findings)
        code, tied = next(iter(risks), ("", 0))
        code = code if tied >= _TIED * len({use.accident for use in uses}) else ""
        faulted = _by_accidents(
            (use.accident, party.role)
            for use in uses
            for mention in use.findings
            for party in self._reports[use.accident].organizations
            if party.name == mention.party
        )
        return {
            **(self._named(code) if code else dict.fromkeys(("code", "name", "name_zh"))),
            "accidents_with_risk": tied if code else None,
            "parties": [{"role": role, "accidents": count} for role, count in faulted],
            "evidence": self._quote(uses, code),
        }

    def _quote(self, uses: Sequence[Use], code: str = "") -> Record | None:
        """The use in the surest finding, of `code` if one is given."""

        def sureness(use: Use) -> float:
            return max((m.confidence for m in use.findings if code in ("", m.code)), default=0)

        if not uses:
            return None
        use = max(uses, key=sureness)
        report, term = self._reports[use.accident], use.term
        around = [span for span in sentence_spans(report.text) if span[0] < term.end and term.start < span[1]]
        start, end = around[0][0], around[-1][1]
        return {
            "quote": report.text[start:end],
            "text": report.text[term.start : term.end],
            "at": term.start - start,
            "report": report.id,
            "source": report.source,
        }


def _by_accidents(pairs: Iterable[tuple[int, str | None]]) -> list[tuple[str, int]]:
    counts = Counter(str(value) for _, value in set(pairs))
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))

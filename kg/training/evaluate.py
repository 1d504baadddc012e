"""Scoring extraction against labels. Each measure is a ratio of sums over reports, so reports can be resampled."""

import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np

from kg.domain.catalogue import Catalogue
from kg.domain.language import language_of
from kg.domain.progress import Progress
from kg.domain.records import AFFIRMED, Mention, Report, Section
from kg.extract.extractor import Extractor
from kg.extract.heads import UNCATALOGUED
from kg.extract.masking import Masker
from kg.extract.sections import find_sections
from kg.training.labels import Finding, Labelled

# A measure's name, then this report's share of its numerator, of its denominator, and of the labels behind it.
Tally = tuple[str, float, float, int]

_RESAMPLES = 1000
# Risks and links are compared where reports give their conclusions.
_UNSCORED_SECTIONS = ("course", "responsibility")
_NO_FULL_NAME = re.compile(r"(?i)[某*×#\d]|X|employee|worker")
_FACTS = ("date", "type", "deaths", "injuries", "loss_cny", "province")


def evaluate(
    extractor: Extractor, catalogue: Catalogue, labels: list[Labelled], progress: Progress
) -> list[dict[str, Any]]:
    """A row for each language, kind of text and measure."""

    def tallies(labelled: Labelled) -> list[Tally]:
        text = labelled.document.text
        sections = (Section(labelled.section, 0, len(text)),) if labelled.section else find_sections(text)
        report, masker = extractor.extract_with_offsets(labelled.document, sections)
        return list(_Comparison(labelled, report, masker, catalogue).tallies())

    groups: dict[tuple[str, str], list[list[Tally]]] = defaultdict(list)
    with ThreadPoolExecutor(2) as pool:
        for done, (labelled, rows) in enumerate(zip(labels, pool.map(tallies, labels), strict=True), 1):
            groups[language_of(labelled.document.text), "invented" if labelled.invented else "real"].append(rows)
            progress.step("Evaluating", done, len(labels))
    return [
        {"language": language, "texts": texts, **row}
        for (language, texts), reports in sorted(groups.items())
        for row in summarise(reports)
    ]


def summarise(reports: list[list[Tally]]) -> Iterator[dict[str, Any]]:
    """Each measure with its 95% interval: the percentile bootstrap over reports."""
    sums: dict[str, Any] = defaultdict(lambda: np.zeros((len(reports), 3)))
    for number, rows in enumerate(reports):
        for name, *amounts in rows:
            sums[name][number] += amounts
    draws = np.random.default_rng(0).multinomial(len(reports), [1 / len(reports)] * len(reports), _RESAMPLES)
    for name, table in sorted(sums.items(), key=lambda item: (":" in item[0], item[0])):
        top, bottom, labelled = table.sum(0)
        if bottom:
            resampled = draws @ table
            resampled = resampled[resampled[:, 1] > 0]
            low, high = np.percentile(resampled[:, 0] / resampled[:, 1], [2.5, 97.5])
            scores = {"score": top / bottom, "low": low, "high": high}
            yield {"measure": name, **{k: round(float(v), 3) for k, v in scores.items()}, "n": int(labelled)}


def _f1(name: str, found: set[Any], wanted: set[Any]) -> Tally:
    return name, 2 * len(found & wanted), len(found) + len(wanted), len(wanted)


def _share(name: str, right: list[bool]) -> Tally:
    return name, sum(right), len(right), len(right)


def _overlap(one: Mention | Finding, other: Mention | Finding) -> bool:
    return one.start < other.end and other.start < one.end


class _Comparison:
    def __init__(self, labelled: Labelled, report: Report, masker: Masker, catalogue: Catalogue) -> None:
        self._raw, self._report, self._catalogue = labelled, report, catalogue
        self._labelled = labelled.moved(replace(labelled.document, text=report.text), masker.edited.span)
        self._wanted = [f for f in self._labelled.findings if f.status in AFFIRMED and f.code != UNCATALOGUED]
        self._found = [m for m in report.mentions if m.counts and self._covered(m)]

    def tallies(self) -> Iterator[Tally]:
        yield from self._risks()
        yield from self._evidence()
        yield from self._facts()
        text = self._raw.document.text
        people = [(raw, now) for raw, now in zip(self._raw.entities, self._labelled.entities, strict=True)]
        yield _share(
            "names masked",
            [
                text[slice(*before)] not in self._report.text[slice(*after)]
                for raw, now in people
                for before, after in zip(raw.spans, now.spans, strict=True)
                if raw.kind == "person" and not _NO_FULL_NAME.search(text[slice(*before)])
            ],
        )

    def _risks(self) -> Iterator[Tally]:
        found, wanted = ({self._code(x) for x in each if self._scored(x)} for each in (self._found, self._wanted))
        yield _f1("risks F1", found, wanted)
        yield "risks precision", len(found & wanted), len(found), len(found)
        yield "risks recall", len(found & wanted), len(wanted), len(wanted)
        for code in found | wanted:
            risk = self._catalogue[code]
            names = [f"risks F1: {risk.risk_class}", f"risk F1: {code}"]
            if risk.structural:
                names.append(f"risks F1: structural, {'without' if self._is_narrative() else 'with'} headings")
            yield from (_f1(name, found & {code}, wanted & {code}) for name in names)
        mentions, findings = self._report.mentions, self._labelled.findings
        found_links = [(mentions[link.cause], mentions[link.effect]) for link in self._report.links]
        wanted_links = [(findings[cause], findings[effect]) for cause, effect, _ in self._labelled.links]
        yield _f1("links F1", self._pairs(found_links, self._found), self._pairs(wanted_links, self._wanted))

    def _pairs(self, links: list[tuple[Any, Any]], counted: list[Any]) -> set[tuple[str, str]]:
        pairs = {(self._code(a), self._code(b)) for a, b in links if a in counted and b in counted and self._scored(a)}
        return {(cause, effect) for cause, effect in pairs if cause != effect}

    def _evidence(self) -> Iterator[Tally]:
        def alike(mention: Mention, finding: Finding) -> bool:
            in_quote = mention.quote_start < finding.end and finding.start < mention.quote_end
            return in_quote and self._code(mention) == self._code(finding)

        yield _share("quote supports finding", [any(alike(m, f) for f in self._wanted) for m in self._found])
        denied = [f for f in self._labelled.findings if f.status not in AFFIRMED and f.code != UNCATALOGUED]
        leaked = [any(alike(m, f) and _overlap(m, f) for m in self._found) for f in denied]
        yield _share("ruled out or recommended, taken for a cause", leaked)
        parties = [
            (
                mention.party,
                {self._report.text[slice(*span)] for span in self._labelled.entities[finding.party].spans},
            )
            for finding in self._wanted
            for mention in self._found
            if finding.party is not None and alike(mention, finding) and _overlap(mention, finding)
        ]
        yield _share("party at fault", [party in names for party, names in parties])
        yield _share("party at fault, where one is given", [party in names for party, names in parties if party])

    def _facts(self) -> Iterator[Tally]:
        wanted, facts = self._labelled.facts, self._report.facts
        for name in _FACTS:
            # A label is None where the text is silent, and a table's column may rightly fill that in.
            if wanted.get(name) is not None:
                yield _share(name, [str(getattr(facts, name)) == str(wanted[name])])
        if wanted.get("crane"):
            yield _share("crane kind", [(self._report.crane.kind if self._report.crane else "none") == wanted["crane"]])
        if "phases" in wanted:
            yield _share("phases", [set(facts.phases) == set(wanted["phases"])])

    def _code(self, finding: Mention | Finding) -> str:
        """A finer code counts as its parent."""
        return self._catalogue[str(finding.code)].parent or str(finding.code)

    def _covered(self, finding: Mention | Finding) -> bool:
        return any(start <= finding.start < end for start, end in self._labelled.covered)

    def _scored(self, finding: Mention | Finding) -> bool:
        unscored = (section for section in self._report.sections if section.kind in _UNSCORED_SECTIONS)
        return not any(section.start <= finding.start < section.end for section in unscored)

    def _is_narrative(self) -> bool:
        return all(section.kind == "narrative" for section in self._report.sections)

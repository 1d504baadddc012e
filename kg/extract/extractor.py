"""A document becomes a report."""

from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

from kg.domain.catalogue import Catalogue
from kg.domain.errors import InputError
from kg.domain.language import language_of
from kg.domain.records import AFFIRMED, Crane, Document, Link, Mention, Project, Report, Section, key_of
from kg.domain.sites import is_named_site
from kg.extract.entities import best_name, find_workers
from kg.extract.facts.combine import crane_kind, find_facts
from kg.extract.findings import Found, find_spans, relate
from kg.extract.masking import Masker
from kg.extract.model import Model, Reading
from kg.extract.names import Name, find_names
from kg.extract.own_wordings import OwnWordings
from kg.extract.parties import Parties
from kg.extract.qualifiers import broken_clauses, hedge_in
from kg.extract.sections import find_sections
from kg.extract.windows import Window, cut_windows

_CAUSE_SECTIONS = ("causes", "indirect", "responsibility")


class Extractor:
    """Safe to share between threads. A report depends on nothing but its document, the model and the catalogue."""

    def __init__(self, model_folder: Path, catalogue: Catalogue) -> None:
        self.model = Model(model_folder)
        self._catalogue = catalogue
        self._own_wordings = OwnWordings(self.model, catalogue)

    def extract(self, document: Document, sections: tuple[Section, ...] | None = None) -> Report:
        return self.extract_with_offsets(document, sections)[0]

    def extract_with_offsets(
        self, document: Document, sections: tuple[Section, ...] | None = None
    ) -> tuple[Report, Masker]:
        """The report, and the masker that maps the document's offsets to the report's."""
        text, language = document.text, language_of(document.text)
        sections = sections or find_sections(text)
        windows, digest = cut_windows(self.model.tokenizer, text, sections, document.title)
        if not windows:
            raise InputError("it holds no text")
        names: list[Name] = []
        found: list[tuple[Window, Found]] = []
        links: list[Link] = []
        for window in windows:
            reading = self.model.read(window)
            here, spans = find_names(reading, text), self.findings(reading, text)
            for cause, effect, how, chance in relate(self.model, reading, spans, here):
                links.append(Link(len(found) + cause, len(found) + effect, how, round(chance, 2)))
            names += [name for name in here if name.first >= window.lead_tokens]
            found += [(window, span) for span in spans]
        judged = (reading if digest is window else self.model.read(digest)).facts

        facts = find_facts(document, sections, language, judged)
        masker = Masker(text, names, language, self._names_in_title(document))
        parties = Parties(text, names, [span.party for _, span in found if span.party])
        causes = {link.cause for link in links}
        mentions = [
            self._mention(document, window, span, number in causes, parties, masker)
            for number, (window, span) in enumerate(found)
        ]
        kind = crane_kind(f"{document.title}\n{text}", judged)
        project, model = (
            best_name(names, "project") or document.given_project,
            best_name(names, "crane_model"),
        )
        source = masker.mask_names(document.source)
        report = Report(
            key=key_of(document.place),
            id=masker.mask_names(document.id),
            source=source,
            row=document.row and masker.mask_names(document.row),
            title=masker.mask(document.title),
            language=language,
            text=masker.edited.text,
            sections=tuple(Section(s.kind, *masker.edited.span(s.start, s.end)) for s in sections),
            facts=facts,
            mentions=tuple(mentions),
            links=tuple(links),
            organizations=tuple(
                {
                    (masked := masker.mask(each.name)): replace(
                        each, name=masked, shared=each.shared and masked == each.name
                    )
                    for each in parties.organizations
                }.values()
            ),
            workers=tuple(replace(each, name=masker.mask(each.name)) for each in find_workers(names, facts)),
            project=Project(masker.mask(project), is_named_site(masker.mask(project))) if project else None,
            crane=Crane(kind, model and masker.mask(model)) if kind else None,
        )
        return report, masker

    def findings(self, reading: Reading, text: str) -> list[Found]:
        spans = self._own_wordings.apply(reading, text, find_spans(reading, self.model.codes, text))
        for span in spans:
            span.code = span.code if span.code in self._catalogue else None
            # Whatever its grammar, a list of measures does not say what happened.
            if reading.window.section == "measures":
                span.status = "recommended"
        offsets = reading.window.offsets
        # A single character states nothing.
        spans = [span for span in spans if offsets[span.last][1] - offsets[span.first][0] > 1]
        spans = [span for span in spans if span.code or span.status in AFFIRMED]
        return sorted(spans, key=lambda span: (span.first, span.last, span.code or ""))

    def _names_in_title(self, document: Document) -> list[Name]:
        """A table's title is no part of the text, and may name someone whom the text does not."""
        title = document.title
        if document.text.startswith(title):
            return []
        windows, _ = cut_windows(self.model.tokenizer, title, [Section("narrative", 0, len(title))])
        return [name for window in windows for name in find_names(self.model.read(window), title)]

    def _mention(
        self,
        document: Document,
        window: Window,
        span: Found,
        is_cause: bool,
        parties: Parties,
        masker: Masker,
    ) -> Mention:
        offsets = window.offsets
        sentence = window.sentences[window.sentence_numbers[span.first]]
        words = document.text[sentence.start : sentence.end]
        start, end = masker.edited.span(offsets[span.first][0], offsets[span.last][1])
        quote_start, quote_end = masker.edited.span(sentence.start, sentence.end)
        affirmed, party = span.status in AFFIRMED, parties.name_of(span.party) if span.party else None
        if affirmed and (window.section == "direct" or (span.direct and window.section != "indirect")):
            role = "direct"
        else:
            role = "indirect" if affirmed and (is_cause or window.section in _CAUSE_SECTIONS) else "present"
        return Mention(
            code=span.code,
            status=span.status,
            role=role,
            section=Section(window.section, 0, 0).name,
            start=start,
            end=end,
            quote_start=quote_start,
            quote_end=quote_end,
            confidence=round(span.confidence, 2),
            page=bisect_right(document.page_starts, offsets[span.first][0]) or None,
            part=span.part or (self._catalogue[span.code].part or None if span.code else None),
            party=party and masker.mask(party),
            clauses=broken_clauses(words) if affirmed else (),
            hedge=hedge_in(words) if span.status == "probable" else None,
        )

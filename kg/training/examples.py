"""A labelled report becomes windows with a target for every output."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from kg.domain.records import (
    AFFIRMED,
    CRANE_KINDS,
    LINK_KINDS,
    OUTCOMES,
    PARTY_ROLES,
    PHASES,
    SECTIONS,
    STATUSES,
    WORKER_ROLES,
    Section,
)
from kg.extract import heads
from kg.extract.sections import find_sections
from kg.extract.windows import Window, cut_windows
from kg.training.labels import Entity, Finding, Labelled

IGNORED = -100
TAGS = ("direct", "status", "part", "entity", "party_role", "worker_role", "outcome")
# Reports without headings must work too, so the section is sometimes withheld.
_WITHHOLD_SECTION = 0.2
_CAUSE_SECTIONS = ("causes", "direct", "indirect")

Ints = NDArray[np.int64]


@dataclass
class Example:
    ids: list[int]
    sentences: list[int]
    section: int
    # Tokens whose findings are all labelled.
    covered: NDArray[np.bool_]
    tags: dict[str, Ints]
    # A row for each finding, then for each organisation named: first token, last token, entry, sentence.
    spans: Ints
    findings: int
    # By pair of spans: 0 for no link, else 1 + its kind; and whether the first is faulted for the second.
    links: Ints
    faults: Ints
    facts: dict[str, int | list[int]]
    # How often it is drawn in an epoch.
    weight: float


def examples_of(labelled: Labelled, tokenizer: Tokenizer, codes: list[str], random: Random) -> list[Example]:
    document = labelled.document
    whole = labelled.section is None
    sections = (Section(labelled.section, 0, len(document.text)),) if labelled.section else None
    windows, digest = cut_windows(tokenizer, document.text, sections or find_sections(document.text), document.title)
    examples = [_example(labelled, window, codes, random) for window in windows]
    if whole and labelled.facts:
        if digest is not windows[0]:
            examples.append(_example(labelled, digest, codes, random))
        judged = examples[-1]
        judged.facts, judged.weight = _fact_targets(labelled), max(judged.weight, 1.0)
        if digest.section == "narrative" and len(windows) > 1 and windows[0].section == "narrative":
            # The digest repeats most of a narrative's windows.
            for example in examples[:-1]:
                example.weight *= 0.4
    return examples


def _example(labelled: Labelled, window: Window, codes: list[str], random: Random) -> Example:
    starts, ends = np.array(window.offsets).T
    sentences = window.sentence_numbers

    def tokens(start: int, end: int) -> Ints:
        return np.flatnonzero((starts < end) & (ends > start))

    covered = np.zeros(len(starts), dtype=bool)
    for stretch in labelled.covered:
        covered[tokens(*stretch)] = True
    covered[: window.lead_tokens] = False
    tags = {name: np.full(len(starts), IGNORED) for name in TAGS}
    tags["entity"][starts >= 0] = 0

    rows, found = [], []
    # A nested finding is tagged after the one around it.
    for number, finding in sorted(enumerate(labelled.findings), key=lambda f: f[1].start - f[1].end):
        inside = tokens(finding.start, finding.end)
        if len(inside) and inside[0] >= window.lead_tokens:
            covered[inside] = True
            _tag_finding(tags, inside, finding)
            rows.append((inside[0], inside[-1], codes.index(finding.code), sentences[inside[0]]))
            found.append(number)
    parties = []
    for number, entity in enumerate(labelled.entities):
        for inside in filter(len, (tokens(*span) for span in entity.spans)):
            _tag_entity(tags, inside, entity)
            if entity.kind == "organization":
                rows.append((inside[0], inside[-1], len(codes), sentences[inside[0]]))
                parties.append(number)

    links, faults = np.full((2, len(rows), len(rows)), IGNORED)
    affirmed = [row for row, number in enumerate(found) if labelled.findings[number].status in AFFIRMED]
    links[np.ix_(affirmed, affirmed)] = 0
    for cause, effect, kind in labelled.links:
        if cause in found and effect in found:
            links[found.index(cause), found.index(effect)] = 1 + LINK_KINDS.index(kind)
    np.fill_diagonal(links, IGNORED)
    for row in affirmed:
        faults[len(found) :, row] = [party == labelled.findings[found[row]].party for party in parties]

    section = "narrative" if random.random() < _WITHHOLD_SECTION else window.section
    return Example(
        window.ids,
        sentences,
        SECTIONS.index(section),
        covered,
        tags,
        np.array(rows, dtype=np.int64).reshape(-1, 4),
        len(found),
        links,
        faults,
        {},
        _weight(labelled, window, len(found), named=bool((tags["entity"] == 1).any())),
    )


def _weight(labelled: Labelled, window: Window, findings: int, named: bool) -> float:
    """Most of a real report holds no finding, and a processor's time is better spent on the part that does."""
    if labelled.invented:
        return 1.0
    if findings:
        return 2.5 if window.section in _CAUSE_SECTIONS else 1.0
    return 0.5 if window.section in ("narrative", "summary", *_CAUSE_SECTIONS) else 0.35 if named else 0.2


def _tag_finding(tags: dict[str, Ints], tokens: Ints, finding: Finding) -> None:
    tags["status"][tokens] = STATUSES.index(finding.status)
    tags["direct"][tokens] = finding.direct
    tags["part"][tokens] = 1 + heads.PARTS.index(finding.part) if finding.part else 0


def _tag_entity(tags: dict[str, Ints], tokens: Ints, entity: Entity) -> None:
    tags["entity"][tokens] = 2 * heads.ENTITIES.index(entity.kind) + 2
    tags["entity"][tokens[0]] -= 1
    if entity.kind == "organization" and entity.role:
        tags["party_role"][tokens] = PARTY_ROLES.index(entity.role)
    if entity.kind == "person":
        tags["worker_role"][tokens] = 1 + WORKER_ROLES.index(entity.role) if entity.role else 0
        if entity.outcome:
            tags["outcome"][tokens] = OUTCOMES.index(entity.outcome)


def _fact_targets(labelled: Labelled) -> dict[str, int | list[int]]:
    facts = labelled.facts
    targets: dict[str, int | list[int]] = {}
    for name, choices in (("type", heads.TYPES), ("crane", CRANE_KINDS)):
        if facts.get(name):
            targets[name] = choices.index(facts[name])
    for name in ("deaths", "injuries"):
        if facts.get(name) is not None:
            targets[name] = min(facts[name], heads.MOST_COUNTED)
    if "phases" in facts:
        targets["phases"] = [phase in facts["phases"] for phase in PHASES]
    return targets

"""Labelled reports: the file format, and moving its offsets onto the normalised text."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Indel, Opcode

from kg.domain.edits import Edit, EditedText
from kg.domain.errors import InputError
from kg.domain.records import LINK_KINDS, SECTIONS, STATUSES, Document, Failure
from kg.extract.heads import ENTITIES, PARTS
from kg.read.files import find_files, normalised, read_raw
from kg.read.rows import Columns
from kg.read.text import decoded

Span = tuple[int, int]


@dataclass(frozen=True)
class Finding:
    start: int
    end: int
    code: str
    status: str = "present"
    direct: bool = False
    part: str | None = None
    # An index into the report's entities.
    party: int | None = None


@dataclass(frozen=True)
class Entity:
    kind: str
    spans: tuple[Span, ...]
    role: str | None = None
    outcome: str | None = None


@dataclass(frozen=True)
class Labelled:
    document: Document
    split: str
    findings: tuple[Finding, ...]
    links: tuple[tuple[int, int, str], ...]
    entities: tuple[Entity, ...]
    # The stretches in which every finding is labelled.
    covered: tuple[Span, ...]
    facts: dict[str, Any] = field(default_factory=dict)
    # Set for a passage that stands for one section of a report.
    section: str | None = None
    invented: bool = False

    def moved(self, document: Document, move: Callable[[int, int], Span]) -> "Labelled":
        spans = [move(finding.start, finding.end) for finding in self.findings]
        return replace(
            self,
            document=document,
            findings=tuple(replace(f, start=a, end=b) for f, (a, b) in zip(self.findings, spans, strict=True)),
            entities=tuple(replace(e, spans=tuple(move(*span) for span in e.spans)) for e in self.entities),
            covered=tuple(move(*span) for span in self.covered),
        )


def read_labels(paths: Iterable[Path], texts: Iterable[Path], split: str) -> list[Labelled]:
    """The records of one split. One without its own `text` takes that of the report in `texts` with its id."""
    records = [(place, record) for place, record in _records(paths) if record.get("split", split) == split]
    if not records:
        raise InputError(f"the labels hold no record of the {split!r} split")
    wanted = {record.get("id") for _, record in records if "text" not in record}
    documents: dict[str, Document] = {}
    for file in find_files(texts).files if wanted else []:
        for raw in read_raw(file, Columns()):
            if not isinstance(raw, Failure) and raw.id in wanted:
                documents.setdefault(raw.id, raw)
    labelled = []
    for place, record in records:
        try:
            labelled.append(_labelled(record, documents, split))
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise InputError(f"{place}: {error}; labels/README.md gives the format") from None
    return labelled


def _records(paths: Iterable[Path]) -> Iterator[tuple[str, dict[str, Any]]]:
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: there is no such file; check the path")
        for file in sorted(path.rglob("*.jsonl")) if path.is_dir() else [path]:
            for number, line in enumerate(decoded(file).split("\n"), 1):
                try:
                    if line.strip():
                        yield f"{file}, line {number}", dict(json.loads(line))
                except (ValueError, TypeError):
                    raise InputError(f"{file}, line {number}: it is not a JSON object") from None


def _labelled(record: dict[str, Any], documents: dict[str, Document], split: str) -> Labelled:
    if "text" not in record and record["id"] not in documents:
        raise ValueError(f"it has no text, and no report under --texts has the id {record['id']!r}")
    raw = Document("", record["id"], record["text"]) if "text" in record else documents[record["id"]]
    labelled = Labelled(
        raw,
        split,
        findings=tuple(Finding(**finding) for finding in record.get("findings", [])),
        links=tuple((cause, effect, kind) for cause, effect, kind in record.get("links", [])),
        entities=tuple(Entity(**entity) for entity in record.get("entities", [])),
        covered=tuple(record.get("covered", [(0, len(raw.text))])),
        facts=record.get("facts", {}),
        section=record.get("section"),
        invented=record.get("invented", False),
    )
    _check(labelled)
    document = normalised(raw)
    # A replacement comes as an insertion beside a deletion, and must be one edit.
    runs = [list(run) for equal, run in groupby(Indel.opcodes(raw.text, document.text), _is_equal) if not equal]
    edits = (
        Edit(run[0].src_start, run[-1].src_end, document.text[run[0].dest_start : run[-1].dest_end]) for run in runs
    )
    return labelled.moved(document, EditedText(raw.text, edits).span)


def _is_equal(step: Opcode) -> bool:
    return step.tag == "equal"


def _check(labelled: Labelled) -> None:
    findings = labelled.findings
    choices: list[tuple[object, Iterable[object]]] = [(labelled.section, (None, *SECTIONS))]
    choices += [(entity.kind, ENTITIES) for entity in labelled.entities]
    for finding in findings:
        if not 0 <= finding.start < finding.end <= len(labelled.document.text):
            raise ValueError(f"the finding at {finding.start}-{finding.end} lies outside the text")
        choices += [(finding.status, STATUSES), (finding.part, (None, *PARTS))]
        choices += [(finding.party, (None, *range(len(labelled.entities))))]
    for cause, effect, kind in labelled.links:
        choices += [(cause, range(len(findings))), (effect, range(len(findings))), (kind, LINK_KINDS)]
    for value, allowed in choices:
        if value not in allowed:
            raise ValueError(f"{value!r} is none of {list(allowed)}")

"""The frozen records that pass from reading to extraction to the graph."""

import hashlib
from dataclasses import dataclass
from datetime import date as Date
from typing import Literal

Language = Literal["en", "zh"]

# `direct`, `indirect` and `causes` (a heading that says neither) are all shown to users as `causes`.
SECTIONS = ("narrative", "summary", "course", "causes", "direct", "indirect", "responsibility", "measures")
STATUSES = ("present", "probable", "ruled_out", "recommended")
AFFIRMED = ("present", "probable")
ROLES = ("direct", "indirect", "present")
LINK_KINDS = ("direct", "indirect", "conditional", "joint", "root")
PHASES = ("erection", "climbing", "lifting", "dismantling", "maintenance")
CRANE_KINDS = ("none", "tower", "mobile", "overhead", "hoist", "other")
PARTY_ROLES = (
    "client",
    "contractor",
    "subcontractor",
    "supervisor",
    "installer",
    "lessor",
    "manufacturer",
    "designer",
    "inspector",
    "authority",
    "other",
)
WORKER_ROLES = ("operator", "signaller", "erector", "foreman", "worker")
OUTCOMES = ("killed", "injured", "unhurt")


def place_of(source: str, row: str | None) -> str:
    """Where a report is: its file and, in a table, its row's id."""
    return source if row is None else f"{source}#{row}"


def key_of(place: str) -> str:
    """A report's key. It is a digest, since a file may be named after a person."""
    return hashlib.sha256(place.encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Facts:
    """What happened. None is "not stated"; `injuries` counts all the non-fatal, serious ones too."""

    date: Date | None = None
    province: str | None = None
    type: str | None = None
    phases: tuple[str, ...] = ()
    deaths: int | None = None
    injuries: int | None = None
    serious_injuries: int | None = None
    loss_cny: int | None = None
    grade: str | None = None


@dataclass(frozen=True)
class Document:
    """One report's normalised text, not yet masked."""

    source: str
    id: str
    text: str
    title: str = ""
    row: str | None = None
    page_starts: tuple[int, ...] = ()
    # A table's other columns: they fill in what the text does not say.
    given: Facts = Facts()
    given_project: str | None = None
    # Why the date column cannot be trusted. It matters only if the text has no date either.
    date_doubt: str | None = None

    @property
    def place(self) -> str:
        return place_of(self.source, self.row)


@dataclass(frozen=True)
class Failure:
    """A file, or a row of one, that could not be read."""

    source: str
    reason: str


@dataclass(frozen=True)
class Section:
    kind: str
    start: int
    end: int

    @property
    def name(self) -> str:
        return "causes" if self.kind in ("direct", "indirect") else self.kind


@dataclass(frozen=True)
class Mention:
    """A phrase that states a risk. `code` is None for a cause outside the catalogue."""

    code: str | None
    status: str
    role: str
    section: str
    start: int
    end: int
    quote_start: int
    quote_end: int
    confidence: float
    page: int | None = None
    part: str | None = None
    party: str | None = None
    clauses: tuple[str, ...] = ()
    hedge: str | None = None
    # A user's decision on it, and the code that the model had given.
    review: str | None = None
    found_as: str | None = None

    @property
    def counts(self) -> bool:
        """Whether it says that a catalogue risk was, or probably was, present."""
        return self.code is not None and self.status in AFFIRMED


@dataclass(frozen=True)
class Link:
    """One mention led to another. `cause` and `effect` index the report's mentions."""

    cause: int
    effect: int
    kind: str
    confidence: float


@dataclass(frozen=True)
class Organization:
    name: str
    role: str
    # Only a full name identifies a firm beyond its own report.
    shared: bool


@dataclass(frozen=True)
class Worker:
    name: str
    role: str
    outcome: str


@dataclass(frozen=True)
class Project:
    name: str
    shared: bool


@dataclass(frozen=True)
class Crane:
    kind: str
    model: str | None = None


@dataclass(frozen=True)
class Report:
    """What one document says. Its text is masked, and every offset indexes that text."""

    key: str
    id: str
    source: str
    title: str
    language: Language
    text: str
    row: str | None = None
    sections: tuple[Section, ...] = ()
    facts: Facts = Facts()
    mentions: tuple[Mention, ...] = ()
    links: tuple[Link, ...] = ()
    organizations: tuple[Organization, ...] = ()
    workers: tuple[Worker, ...] = ()
    project: Project | None = None
    crane: Crane | None = None

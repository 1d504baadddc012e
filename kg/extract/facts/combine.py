"""A report's facts: what the text states, then what its table row gives, then what the model reads."""

import re
from dataclasses import replace
from typing import TypeVar

from kg.domain.accident_types import grade_of
from kg.domain.errors import InputError
from kg.domain.records import CRANE_KINDS, PHASES, Document, Facts, Language, Section
from kg.extract import heads
from kg.extract.facts.casualties import Casualties, chinese_casualties, english_casualties
from kg.extract.facts.dates import accident_date
from kg.extract.facts.declared_type import declared_type
from kg.extract.facts.loss import direct_loss
from kg.extract.facts.numbered_people import numbered_casualties
from kg.extract.facts.place import province_of_site
from kg.extract.model import Floats, sigmoid, softmax

Value = TypeVar("Value")

# The model chooses among what the text could mean; it may not invent a tower crane, or an accident.
_TOWER_CRANE = re.compile(r"(?i)塔吊|塔机|塔式|QT[ZDP]|\btower\b|hammerhead|luffing|climbing|\bmast\b|counter-?jib")
_LIFTING_MACHINE = re.compile(r"(?i)吊|起重|升降|提升|电梯|卷扬|crane|hoist|derrick|\bboom|winch|\bjib|elevator|lift")
_HARM = re.compile(r"(?i)[死亡伤]|遇难|kill|die[ds]|dea[dt]|fatal|injur|hurt|hospital|employee|suffer|sustain")
_LIKELY, _LIKELIEST_PHASE, _MAYBE_LIFTING = 0.3, 0.25, 0.2
# Naming a crane that took no part would put the accident into every count of cranes.
_INVOLVED = 0.6
_VERDICT_SECTIONS = ("narrative", "summary", "causes", "direct")


def find_facts(document: Document, sections: tuple[Section, ...], language: Language, logits: Floats) -> Facts:
    # Recommendations cite other accidents.
    story = "".join(document.text[s.start : s.end] for s in sections if s.kind != "measures") or document.text
    titled = story if story.startswith(document.title) else f"{document.title}\n{story}"
    verdict = "".join(document.text[s.start : s.end] for s in sections if s.kind in _VERDICT_SECTIONS)
    given = document.given
    day = accident_date(story, document.title) or given.date
    if day is None and document.date_doubt:
        raise InputError(document.date_doubt)
    stated = chinese_casualties(titled) if language == "zh" else _english_casualties(titled)
    counts = {
        name: _first(
            getattr(stated, name), getattr(given, name), _count(logits, name) if _HARM.search(titled) else None
        )
        for name in ("deaths", "injuries")
    }
    crane = crane_kind(titled, logits)
    chances = sigmoid(logits[heads.FACT["phases"]])
    # A crane that was involved was nearly always doing something, so the likeliest phase needs less.
    phases = chances >= min(0.5, max(chances.max(), _LIKELIEST_PHASE))
    facts = Facts(
        date=day,
        province=province_of_site(titled) or given.province,
        type=declared_type(f"{document.title}\n{verdict}") or given.type or _type(logits, crane),
        phases=tuple(p for p, on in zip(PHASES, phases, strict=True) if on and crane),
        deaths=counts["deaths"],
        injuries=counts["injuries"],
        serious_injuries=_first(stated.serious, given.serious_injuries),
        loss_cny=_first(direct_loss(story), given.loss_cny),
    )
    return replace(facts, grade=grade_of(facts))


def crane_kind(text: str, logits: Floats) -> str | None:
    """The kind of the crane that was involved; None if none was."""
    shares = softmax(logits[heads.FACT["crane"]])
    if not _TOWER_CRANE.search(text):
        shares[CRANE_KINDS.index("tower")] = 0
    if 1 - shares[0] < _INVOLVED or not _LIFTING_MACHINE.search(text):
        return None
    return CRANE_KINDS[1 + shares[1:].argmax()]


def _english_casualties(text: str) -> Casualties:
    """Either way of telling may leave some out, as "two were killed" does the passers-by."""
    said, numbered = english_casualties(text), numbered_casualties(text)
    if numbered is None:
        return said
    deaths, injuries = (max(a or 0, b or 0) for a, b in zip(said[:2], numbered[:2], strict=True))
    return Casualties(deaths, injuries, said.serious)


def _type(logits: Floats, crane: str | None) -> str | None:
    """Harm from crane work is a lifting injury, however else it could be described."""
    shares = softmax(logits[heads.FACT["type"]])
    best = heads.TYPES[shares.argmax()]
    if crane and best != "electric" and shares[heads.TYPES.index("lifting")] >= _MAYBE_LIFTING:
        return "lifting"
    return best if shares.max() >= _LIKELY else None


def _count(logits: Floats, name: str) -> int | None:
    shares = softmax(logits[heads.FACT[name]])
    return int(shares.argmax()) if shares.max() >= _LIKELY and shares.argmax() < heads.MOST_COUNTED else None


def _first(*values: Value | None) -> Value | None:
    return next((value for value in values if value is not None), None)

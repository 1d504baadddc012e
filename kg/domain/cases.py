"""An accident as analyses see it, and the filters that choose among accidents."""

from dataclasses import dataclass
from datetime import date as Date
from typing import NamedTuple

from kg.domain.accident_types import TYPE_NAMES
from kg.domain.catalogue import CLASSES, Risk
from kg.domain.errors import InputError
from kg.domain.provinces import province_named
from kg.domain.records import PHASES


class Case(NamedTuple):
    """One accident, reviews applied. None is "not stated"."""

    key: str
    language: str = "en"
    # Where its fullest report came from: a table's file, or a document's folder. It is a digest.
    collection: str = ""
    date: str | None = None
    province: str | None = None
    type: str | None = None
    phases: tuple[str, ...] = ()
    deaths: int | None = None
    injuries: int | None = None
    serious_injuries: int | None = None
    loss_cny: int | None = None
    grade: str | None = None
    crane: str | None = None
    crane_model: str | None = None
    # Only a name that is particular to one site.
    project: str | None = None
    # The parts in which a tower crane failed.
    parts: tuple[str, ...] = ()
    # Codes as found, sorted: a finer code does not bring its parent.
    risks: tuple[str, ...] = ()
    # Cause and effect. An effect is a risk's code, or the accident's type after a direct cause.
    links: tuple[tuple[str, str], ...] = ()
    # It changes with anything that the accident's reports say.
    digest: int = 0


@dataclass(frozen=True)
class Filters:
    """An accident must pass every filter that is set. `risk_class` and `structural` then choose among its risks."""

    type: str | None = None
    phase: str | None = None
    province: str | None = None
    since: Date | None = None
    until: Date | None = None
    tower_crane: bool = False
    party: str | None = None
    risk_class: str | None = None
    structural: bool = False

    @classmethod
    def parse(
        cls,
        *,
        type: str | None = None,
        phase: str | None = None,
        province: str | None = None,
        since: str | int | Date | None = None,
        until: str | int | Date | None = None,
        tower_crane: bool = False,
        party: str | None = None,
        risk_class: str | None = None,
        structural: bool = False,
    ) -> "Filters":
        """From what a user typed. A value that could match nothing is an error, not an empty answer."""
        if province and not province_named(province):
            raise InputError(f"{province!r} is no province; write it as 湖南 or Hunan")
        first, last = _day(since, "01-01"), _day(until, "12-31")
        if first and last and first > last:
            raise InputError(f"since {first} is after until {last}; swap them")
        return cls(
            type=_choice("accident type", type, TYPE_NAMES),
            phase=_choice("phase", phase, dict(zip((*PHASES, *_PHASES_ZH), PHASES * 2, strict=True))),
            province=province and province_named(province),
            since=first,
            until=last,
            tower_crane=tower_crane,
            party=party or None,
            risk_class=_choice("class", risk_class, {name: name for name in CLASSES}),
            structural=structural,
        )

    def keeps(self, risk: Risk) -> bool:
        return self.risk_class in (None, risk.risk_class) and (risk.structural or not self.structural)


_PHASES_ZH = ("安装", "顶升", "吊装", "拆卸", "维保")


def _choice(what: str, value: str | None, codes: dict[str, str]) -> str | None:
    if value and value.strip().casefold() not in codes:
        raise InputError(f"{value!r} is no {what}; write one of {', '.join(dict.fromkeys(codes.values()))}")
    return codes[value.strip().casefold()] if value else None


def _day(value: str | int | Date | None, of_a_year: str) -> Date | None:
    if not value or isinstance(value, Date):
        return value or None
    try:
        return Date.fromisoformat(f"{value}-{of_a_year}" if len(str(value)) == 4 else str(value))
    except ValueError:
        raise InputError(f"{value!r} is no date; write it as 2024-01-31 or 2024") from None

"""The catalogue: one entry for each risk, whatever its wording or language."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, replace

from kg.domain.errors import InputError
from kg.domain.tables import shipped, split

CLASSES = ("material", "human", "management", "environment")
COLUMNS = (
    *("code", "parent", "class", "part", "name_en", "name_zh", "synonyms"),
    *("control_en", "control_zh", "check_en", "check_zh"),
)


@dataclass(frozen=True)
class Risk:
    code: str
    name_en: str = ""
    name_zh: str = ""
    risk_class: str = ""
    parent: str = ""
    part: str = ""
    synonyms: tuple[str, ...] = ()
    # Wordings that the user added, which no shipped model was trained on.
    own_wordings: tuple[str, ...] = ()
    control_en: str = ""
    control_zh: str = ""
    check_en: str = ""
    check_zh: str = ""
    check_source: str = "crane-kg"

    @property
    def wordings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.name_en, self.name_zh, *self.synonyms, *self.own_wordings)))

    @property
    def structural(self) -> bool:
        """Whether it is one of the 23 structural risks, B1 to J3."""
        return bool(re.fullmatch(r"[B-J][1-4]", self.code))


def wording_key(words: str) -> str:
    """A phrase without what does not change its meaning: case, spacing, punctuation and a plural s."""
    return re.sub(r"(?<=[a-z]{3})s\b|[\W_]", "", unicodedata.normalize("NFKC", words).casefold())


class Catalogue(Mapping[str, Risk]):
    def __init__(self, risks: Iterable[Risk]) -> None:
        self._risks = {risk.code: risk for risk in risks}

    def __getitem__(self, code: str) -> Risk:
        return self._risks[code]

    def __iter__(self) -> Iterator[str]:
        return iter(self._risks)

    def __len__(self) -> int:
        return len(self._risks)

    @classmethod
    def shipped(cls) -> "Catalogue":
        rows: dict[str, dict[str, str]] = {}
        for table in ("risks", "synonyms", "controls"):
            for row in shipped(table):
                rows.setdefault(row["code"], {}).update(row)
        return cls(
            replace(_filled(Risk(code), row), synonyms=split(row.get("synonyms", ""))) for code, row in rows.items()
        )

    def extended(self, rows: Mapping[int, Mapping[str, str]]) -> "Catalogue":
        """With a user's rows, by row number. A known code gains synonyms and takes the cells that are filled."""
        risks = dict(self._risks)
        for number, row in rows.items():
            code = row.get("code", "").upper()
            if code == "X" or not re.fullmatch(r"[A-Z][A-Z0-9_.-]{0,15}", code):
                raise InputError(f"row {number}: {code!r} is no code; write letters and digits, such as U1")
            risk = _filled(risks.get(code, Risk(code)), row)
            names = () if code in self._risks else (risk.name_en, risk.name_zh)
            wordings = filter(None, (*risk.own_wordings, *names, *split(row.get("synonyms", ""))))
            risks[code] = replace(
                risk,
                name_en=risk.name_en or risk.name_zh,
                name_zh=risk.name_zh or risk.name_en,
                own_wordings=tuple(dict.fromkeys(wordings)),
                check_source="user" if row.get("check_en") or row.get("check_zh") else risk.check_source,
            )
        for number, row in rows.items():
            code = row["code"].upper()
            parent = risks.get(risks[code].parent)
            if parent and not risks[code].risk_class:
                risks[code] = replace(risks[code], risk_class=parent.risk_class)
            if problem := _problem(risks[code], risks):
                raise InputError(f"row {number}: {problem}")
        return Catalogue(risks.values())

    def with_finer(self, code: str) -> list[str]:
        return [code, *(risk.code for risk in self.values() if risk.parent == code)]

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr([astuple(risk) for risk in self.values()]).encode()).hexdigest()[:16]


def _filled(risk: Risk, row: Mapping[str, str]) -> Risk:
    def cell(column: str, current: str) -> str:
        return row.get(column) or current

    return replace(
        risk,
        name_en=cell("name_en", risk.name_en),
        name_zh=cell("name_zh", risk.name_zh),
        risk_class=cell("class", risk.risk_class).lower(),
        parent=cell("parent", risk.parent).upper(),
        part=cell("part", risk.part).lower(),
        control_en=cell("control_en", risk.control_en),
        control_zh=cell("control_zh", risk.control_zh),
        check_en=cell("check_en", risk.check_en),
        check_zh=cell("check_zh", risk.check_zh),
    )


def _problem(risk: Risk, risks: Mapping[str, Risk]) -> str | None:
    parts = [row["code"] for row in shipped("parts")]
    if not risk.name_en:
        return f"{risk.code} is new, so it needs a name_en or a name_zh"
    if risk.parent and risk.parent not in risks:
        return f"the parent {risk.parent!r} is no code; `kg catalogue` lists them"
    if risk.parent and (risks[risk.parent].parent or any(other.parent == risk.code for other in risks.values())):
        return f"codes nest one level deep, so {risk.code} cannot have the parent {risk.parent}"
    if risk.risk_class not in CLASSES:
        return f"the class of {risk.code} must be one of {', '.join(CLASSES)}"
    if risk.part and risk.part not in parts:
        return f"the part of {risk.code} must be empty or one of {', '.join(parts)}"
    return None

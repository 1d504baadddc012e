"""What workers and projects are scored on, and the forms that give those scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from kg.domain.tables import shipped, split

KINDS = ("worker", "criterion", "indicator")
# The items that measure a worker's own state, which the network learns to predict.
STATE = "state"
FIVE_POINTS = ("1", "2", "3", "4", "5")


@dataclass(frozen=True)
class Factor:
    code: str
    name: str
    name_zh: str
    kind: str = "worker"
    criterion: str = ""
    weight: float = 1.0
    risks: tuple[str, ...] = ()
    # Nobody can be advised to change it.
    fixed: bool = False

    def names(self) -> dict[str, str]:
        return {"code": self.code, "name": self.name, "name_zh": self.name_zh}


Factors = Mapping[str, Factor]


@dataclass(frozen=True)
class Item:
    """A question. Its `answers` run from the least safe to the safest."""

    column: str
    factor: str
    answers: tuple[str, ...] = FIVE_POINTS


@dataclass(frozen=True)
class Questionnaire:
    factors: tuple[Factor, ...]
    items: tuple[Item, ...]
    # The user's own headers for a worker's id, trade and so on.
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Response:
    """`answers` holds the place of each answered item on its scale, from 1."""

    id: str
    date: date
    answers: Mapping[str, int]
    project: str | None = None
    trade: str | None = None
    age: str | None = None
    experience: str | None = None


@dataclass(frozen=True)
class Inspection:
    """A project's marks out of 100 on one day, by the code of an indicator or a criterion."""

    project: str
    date: date
    marks: Mapping[str, float]


def shipped_factors() -> dict[str, Factor]:
    return {
        row["code"]: Factor(
            row["code"],
            row["name_en"],
            row["name_zh"],
            row["kind"],
            row["criterion"],
            weight=float(row["weight"]),
            risks=split(row["risks"]),
            fixed=row["fixed"] == "yes",
        )
        for row in shipped("factors")
    }


def shipped_questionnaire(factors: Factors) -> Questionnaire:
    asked = {code: factor for code, factor in factors.items() if factor.kind == "worker" and factor.weight}
    items = [Item(row["item"], row["factor"]) for row in shipped("questions") if row["factor"] in (*asked, STATE)]
    return Questionnaire(tuple(asked[code] for code in asked if any(i.factor == code for i in items)), tuple(items))


def project_factors(factors: Factors) -> dict[str, Factor]:
    """The criteria and indicators in use: a weight of 0 retires one."""
    criteria = {code: factor for code, factor in factors.items() if factor.kind == "criterion" and factor.weight}
    return criteria | {code: each for code, each in factors.items() if each.criterion in criteria and each.weight}

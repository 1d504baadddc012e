"""The Cypher templates. Every `.cypher` file in this folder is one, named after its file:

    // title: What leads to a risk?
    // title_zh: 什么导致了某项风险？
    // topic: risk                  one of TOPICS
    // note: How to read it.        optional, with note_zh
    // param risk = "P12"           any number; the default is JSON: text, a number or a boolean
    MATCH (risk:Risk:CraneKg {code: $risk}) ... RETURN columns
    // picture                      optional; what follows returns nodes and paths for Browser to draw
    MATCH ...

Each form is one statement that only reads, and every label in it comes with `:CraneKg`.
Of two columns `x` and `x_zh`, a table for people shows the one in its language.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from kg.domain.errors import InputError, NotFoundError

TOPICS = ("overview", "crane", "risks", "risk", "network", "chains", "action", "evidence", "scores")
_KINDS = {int: "a whole number, 0 or more", float: "a number", bool: "true or false", str: "text"}


@dataclass(frozen=True)
class Template:
    name: str
    title: str
    title_zh: str
    parameters: Mapping[str, Any]
    table: str
    picture: str | None
    topic: str = TOPICS[-1]
    note: str | None = None
    note_zh: str | None = None

    @classmethod
    def parse(cls, name: str, text: str) -> "Template":
        header, body = re.split(r"^(?!//)", text, maxsplit=1, flags=re.MULTILINE)
        table, _, picture = body.partition("\n// picture\n")
        fields = dict(re.findall(r"^// (title|title_zh|topic|note|note_zh): (.+)", header, re.MULTILINE))
        defaults = {key: json.loads(value) for key, value in re.findall(r"// param (\w+) = (.+)", header)}
        return cls(name, parameters=defaults, table=table.strip(), picture=picture.strip() or None, **fields)

    def bound(self, given: Mapping[str, object]) -> dict[str, Any]:
        """The defaults, with `given` in their place. Text is read as the default's type, so an id stays text."""
        values = dict(self.parameters)
        for key, value in given.items():
            if key not in values:
                raise InputError(f"{self.name} has no parameter {key!r}; it takes {', '.join(values) or 'none'}")
            kind = type(self.parameters[key])
            values[key] = _as(kind, value)
            if values[key] is None:
                raise InputError(f"{key} is {value!r}; write {_KINDS.get(kind, 'JSON')}")
        return values


def with_values(cypher: str, values: Mapping[str, Any]) -> str:
    """Cypher that runs as it stands. A JSON scalar is also a Cypher literal."""
    return re.sub(r"\$(\w+)", lambda found: json.dumps(values[found[1]], ensure_ascii=False), cypher)


@cache
def templates() -> dict[str, Template]:
    """By topic, then by name."""
    found = [Template.parse(file.stem, file.read_text("utf-8")) for file in Path(__file__).parent.glob("*.cypher")]
    places = {topic: place for place, topic in enumerate(TOPICS)}
    found.sort(key=lambda each: (places.get(each.topic, len(places)), each.topic, each.name))
    return {template.name: template for template in found}


def template_named(name: str) -> Template:
    if name not in templates():
        alike = "".join(f"did you mean {other}? " for other in get_close_matches(name, templates(), n=1))
        raise NotFoundError(f"no query is named {name!r}; {alike}`kg query` lists them")
    return templates()[name]


def _as(kind: type, value: object) -> object:
    """None if it is not of that kind."""
    if isinstance(value, str) and kind is not str:
        try:
            value = json.loads(value)
        except ValueError:
            return None
    if type(value) is int:
        return value if kind in (int, float) and 0 <= value < 2**31 else None
    return value if type(value) is kind else None

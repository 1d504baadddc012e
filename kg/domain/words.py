"""The words of tables, summaries and pages, in both languages."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from kg.domain.tables import DATA, shipped


@cache
def _words() -> dict[str, dict[str, str]]:
    files = sorted((DATA / "words").glob("*.tsv"))
    return {row["key"]: row for file in files for row in shipped(f"words/{file.stem}")}


def say(key: str, lang: str) -> str:
    """A key without a wording stands for itself, as most do in English."""
    return _words().get(key, {}).get(lang) or key


def sentence(key: str, lang: str, values: Mapping[str, Any] | None = None) -> str:
    return _words()[key][lang].format_map(values or {})


def named(record: Mapping[str, Any], lang: str, field: str = "name") -> str | None:
    """A bilingual field in the chosen language, or else in the one that it has."""
    english, chinese = record.get(field), record.get(f"{field}_zh")
    return (chinese or english) if lang == "zh" else (english or chinese)


def table_name(table: str, code: str | None, lang: str) -> str | None:
    """The name of an accident type or a crane part."""
    return next((row[f"name_{lang}"] for row in shipped(table) if code == next(iter(row.values()))), code)


def coded(code: str, name: str | None) -> str:
    """A risk with its code; an accident type by its name alone."""
    return str(name) if code.islower() else f"{code} {name}"


def resilience_word(key: object, lang: str) -> str:
    """Resilience's own wording, or else the common one."""
    own = say(f"res.{key}", lang)
    return say(str(key), lang) if own == f"res.{key}" else own

"""China's provinces, from their own names or those of their cities and counties."""

from collections.abc import Iterator
from functools import cache

from kg.domain.tables import shipped, split


@cache
def _places() -> dict[str, list[tuple[str, str]]]:
    """Each place and its province, by its first two characters and longest first."""
    index: dict[str, list[tuple[str, str]]] = {}
    for row in shipped("provinces"):
        for place in (row["name_zh"], row["name_en"], *split(row["places"])):
            index.setdefault(place[:2], []).append((place, row["name_zh"]))
    return {start: sorted(places, key=lambda pair: -len(pair[0])) for start, places in index.items()}


def places_in(text: str) -> Iterator[tuple[int, int, str]]:
    """The start and end of each place named, and its province's short Chinese name."""
    index, end = _places(), 0
    for start in (at for at in range(len(text)) if text[at : at + 2] in index):
        for place, province in index[text[start : start + 2]]:
            if start >= end and text.startswith(place, start):
                end = start + len(place)
                yield start, end, province


def province_named(words: str) -> str | None:
    """湖南 for 湖南省, Hunan or 岳阳市."""
    return next((province for _, _, province in places_in(words.title())), None)

"""China's provinces, from their own names or those of their cities."""

import re

from kg.domain.tables import shipped, split

PROVINCE_OF = {
    place: row["name_zh"]
    for row in shipped("provinces")
    for place in (row["name_zh"], row["name_en"], *split(row["places"]))
}
PLACE = re.compile("|".join(sorted(PROVINCE_OF, key=len, reverse=True)))


def province_named(words: str) -> str | None:
    """The province, by its short Chinese name, that 湖南省, Hunan or 岳阳市 stands for."""
    found = PLACE.match(words.strip().title())
    return PROVINCE_OF[found[0]] if found else None

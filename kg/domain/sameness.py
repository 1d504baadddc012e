"""Which reports describe one accident, and what that accident's facts are."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from datetime import date
from functools import lru_cache
from itertools import combinations

from kg.domain.accident_types import grade_of
from kg.domain.language import HAN
from kg.domain.records import Facts, Report
from kg.domain.sites import speaks_of_site

BAND_COUNT, _BAND_ROWS = 6, 3
NEARLY_THE_SAME = 0.8
_SITE_NAMED_WITHIN = 3000


@lru_cache(maxsize=64)
def _shingles(text: str) -> frozenset[int]:
    words = re.findall(f"[{HAN}]|[a-z0-9]+", text.casefold())
    return frozenset(zlib.crc32(" ".join(words[at : at + 4]).encode()) for at in range(max(len(words) - 3, 1)))


def text_bands(text: str) -> tuple[int, ...]:
    """MinHash bands. Two texts that are nearly the same share one 99 times in 100, and others seldom do."""
    import numpy as np

    hashes = np.fromiter(_shingles(text), dtype=np.uint64)
    # Fixed odd multipliers: bands are stored, and must mean the same in every release.
    multipliers = np.array([pow(0x9E3779B97F4A7C15, n + 1, 2**64) for n in range(BAND_COUNT * _BAND_ROWS)], np.uint64)
    least = (multipliers[:, None] * hashes).min(1).reshape(BAND_COUNT, _BAND_ROWS)
    return tuple(int(band) >> 1 for band in np.bitwise_xor.reduce(least, 1))


def site_of(report: Report) -> str | None:
    return report.project.name if report.project and report.project.shared else None


def same_accident(one: Report, other: Report) -> bool:
    """Their dates and named sites agree, or their texts are nearly the same and no stated fact tells them apart."""

    def differ(fact: str) -> bool:
        values = getattr(one.facts, fact), getattr(other.facts, fact)
        return None not in values and values[0] != values[1]

    if differ("date") or differ("province"):
        return False
    named = [
        speaks_of_site(f"{b.title} {site_of(b)} {b.text[:_SITE_NAMED_WITHIN]}", site)
        for a, b in ((one, other), (other, one))
        if (site := site_of(a))
    ]
    if one.facts.date and other.facts.date and any(named):
        return True
    if named == [False, False]:
        return False
    a, b = _shingles(one.text), _shingles(other.text)
    return len(a & b) >= NEARLY_THE_SAME * len(a | b)


def group_by_accident(reports: Sequence[Report], bands: Sequence[tuple[int, ...]]) -> list[list[int]]:
    """Indexes of the reports of each accident. The rule looks at two reports only, so their order cannot matter."""
    buckets: dict[tuple[int, int] | date | None, list[int]] = defaultdict(list)
    for number, report in enumerate(reports):
        for bucket in (*enumerate(bands[number]), report.facts.date):
            buckets[bucket].append(number)
    groups = [[number] for number in range(len(reports))]
    for bucket, members in buckets.items():
        for a, b in combinations(members if bucket else (), 2):
            comparable = isinstance(bucket, tuple) or site_of(reports[a]) or site_of(reports[b])
            if comparable and groups[a] is not groups[b] and same_accident(reports[a], reports[b]):
                groups[a] += groups[b]
                for member in groups[b]:
                    groups[member] = groups[a]
    return list({id(group): group for group in groups}.values())


def fullest_first(reports: Iterable[Report]) -> list[Report]:
    """An investigation outranks a bulletin, whose toll may since have risen."""
    return sorted(reports, key=lambda report: (-len(report.text), report.text, report.key))


def merged_facts(reports: Sequence[Report]) -> Facts:
    """Each fact from the first report that states it."""
    stated = {
        field.name: value
        for report in reversed(reports)
        for field in fields(Facts)
        if (value := getattr(report.facts, field.name)) not in (None, ())
    }
    facts = Facts(**stated)
    return replace(facts, grade=grade_of(facts))

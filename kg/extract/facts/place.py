"""The province of the site."""

import re
from collections import Counter

from kg.domain.provinces import places_in

_NO_PLACE_AFTER = re.compile(
    r"[东西南北中]?(?:路|街|大道|大厦|广场|花园|公园|大学|牌)|[a-z]|[^，,。；、]{0,12}人[，,。；）)]"
)
_FIRM_AFTER = re.compile(r"[^，,。；、在的\n]{0,16}?(?:公司|集团)")
_AUTHORITY_AFTER = re.compile(r"[省市]?[^，,。；、\n]{0,6}?(?:政府|应急|安监|安全生产|住建|住房|公安|市委|安委)")
_OPENING = 400


def province_of_site(text: str) -> str | None:
    """By vote. The opening and the local authorities tell most; firms and workers come from anywhere."""
    votes: Counter[str] = Counter()
    # A name that is repeated, as a firm's is, votes once.
    for start, end, province in {text[p[0] : p[1] + 4]: p for p in reversed([*places_in(text)])}.values():
        if _NO_PLACE_AFTER.match(text, end):
            continue
        if _AUTHORITY_AFTER.match(text, end):
            votes[province] += 10
        elif _FIRM_AFTER.match(text, end):
            votes[province] += 1
        else:
            votes[province] += 30 if start < _OPENING else 3
    # One firm's name is too little to place a site.
    return next((province for province, count in votes.most_common(1) if count >= 3), None)

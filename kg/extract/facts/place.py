"""The province of the site."""

import re
from collections import Counter

from kg.domain.provinces import PLACE, PROVINCE_OF

_NO_PLACE_AFTER = re.compile(r"[东西南北中]?(?:路|街|大道|大厦|广场|花园|公园|大学|牌)|[a-z]|[^，,。；、]{0,12}人[，,。；）)]")
_FIRM_AFTER = re.compile(r"[^，,。；、在的\n]{0,16}?(?:公司|集团)")
_AUTHORITY_AFTER = re.compile(r"[省市]?[^，,。；、\n]{0,6}?(?:政府|应急|安监|安全生产|住建|住房|公安|市委|安委)")
_OPENING = 400


def province_of_site(text: str) -> str | None:
    """By vote. The opening and the local authorities tell most; firms and workers come from anywhere."""
    votes: Counter[str] = Counter()
    for match in PLACE.finditer(text):
        if _NO_PLACE_AFTER.match(text, match.end()):
            continue
        if _AUTHORITY_AFTER.match(text, match.end()):
            weight = 10
        elif _FIRM_AFTER.match(text, match.end()):
            weight = 1
        else:
            weight = 30 if match.start() < _OPENING else 3
        votes[PROVINCE_OF[match[0]]] += weight
    # One firm's name is too little to place a site.
    return next((province for province, count in votes.most_common(1) if count >= 3), None)

"""What the transformer's outputs mean. Training and inference share this layout."""

from kg.domain.records import (
    CRANE_KINDS,
    LINK_KINDS,
    OUTCOMES,
    PARTY_ROLES,
    PHASES,
    STATUSES,
    WORKER_ROLES,
)

PARTS = (
    "foundation",
    "tower_body",
    "jib",
    "slewing",
    "counter_jib",
    "jacking_frame",
    "safety_device",
    "hoisting",
)
TYPES = (
    *("lifting", "collapse", "fall", "struck", "machinery", "electric", "vehicle"),
    *("fire", "explosion", "poisoning", "drowning", "burn", "other"),
)
ENTITIES = ("person", "organization", "project", "crane_model")
UNCATALOGUED = "X"
# Counts from 0 to this; the last stands for itself or more.
MOST_COUNTED = 6


def _layout(**sizes: int) -> dict[str, slice]:
    slices, start = {}, 0
    for name, size in sizes.items():
        slices[name], start = slice(start, start + size), start + size
    return slices


# `entity` is 0 outside a name, 2k+1 on the first token of a name of kind k, and 2k+2 on the others.
# In `part` and `worker_role`, 0 is "none".
TOKEN = _layout(
    finding=1,
    direct=1,
    status=len(STATUSES),
    part=1 + len(PARTS),
    entity=1 + 2 * len(ENTITIES),
    party_role=len(PARTY_ROLES),
    worker_role=1 + len(WORKER_ROLES),
    outcome=len(OUTCOMES),
)
FACT = _layout(
    type=len(TYPES),
    crane=len(CRANE_KINDS),
    phases=len(PHASES),
    deaths=MOST_COUNTED + 1,
    injuries=MOST_COUNTED + 1,
)
PAIR = _layout(link=1, kind=len(LINK_KINDS), fault=1)


def width(layout: dict[str, slice]) -> int:
    return int(max(part.stop for part in layout.values()))

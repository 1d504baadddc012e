"""A file of frozen resilience thresholds, with the scale and weights on which they were set."""

import json
import math
from pathlib import Path
from typing import Any

from kg.domain.errors import InputError
from kg.read.forms import reading
from kg.read.text import decoded

_LENGTHS = {"least": 5, "span": 5, "weights": 5, "thresholds": 4, "severity": 4}


def read_frozen_scale(path: Path) -> dict[str, Any]:
    with reading(path):
        try:
            frozen = json.loads(decoded(path))
        except ValueError:
            frozen = None
        if not isinstance(frozen, dict) or "by" not in frozen:
            raise InputError("it holds no frozen thresholds; `kg resilience --freeze FILE` writes them")
        for name, length in _LENGTHS.items():
            values = frozen.get(name)
            if not (isinstance(values, list) and len(values) == length and all(map(_is_amount, values))):
                raise InputError(f"{name!r} must be a list of {length} numbers, none below 0")
        if sorted(frozen["thresholds"]) != frozen["thresholds"] or frozen["thresholds"][-1] > 1:
            raise InputError("'thresholds' must rise, from 0 to 1")
        if not math.isclose(sum(frozen["weights"]), 1, abs_tol=0.001):
            raise InputError("'weights' must add up to 1")
    return frozen


def _is_amount(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < math.inf

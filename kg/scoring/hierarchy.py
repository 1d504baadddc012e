"""Many experts' matrices, arranged in a hierarchy, become one set of weights."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from kg.domain.errors import InputError
from kg.domain.judgements import Judgements
from kg.read.table import column_key
from kg.scoring import ahp

Record = dict[str, Any]


def weigh(judgements: Sequence[Judgements], scale: str | None = None, method: str = "eigenvector") -> Record:
    """The weights of the lowest items. A matrix lies under the item that its title names; those under one are pooled.

    With more than one level, `cr` is that of the whole ordering: Σ weight × CI over Σ weight × RI, below the top.
    """
    scale = scale or ahp.likeliest_scale([np.array(each.values) for each in judgements])
    for what, value, known in (("scale", scale, ahp.SCALES), ("method", method, ahp.METHODS)):
        if value not in known:
            raise InputError(f"{value!r} is no {what}; write one of {', '.join(known)}")
    if beyond := [each for each in judgements if ahp.exceeds(np.array(each.values), scale)]:
        largest = max(map(max, beyond[0].values))
        raise InputError(f"{beyond[0].source}: a ratio of {largest:g} is beyond the {scale} scale; check it or --scale")
    panels = _panels(judgements)
    matrices: list[Record] = []
    weights: dict[str, float] = defaultdict(float)

    def descend(parent: str | None, share: float, path: tuple[str, ...]) -> None:
        matrix = _pooled(panels[path[-1]], scale, method)
        matrices.append({"under": parent, "share": share} | matrix)
        for item, weight in matrix["weights"].items():
            if column_key(item) in path:
                raise InputError(f"{item!r} lies under itself; rename it at one level")
            if column_key(item) in panels:
                descend(item, share * weight, (*path, column_key(item)))
            else:
                weights[item] += share * weight

    if "" not in panels:
        raise InputError("every matrix lies under another; the top one's title must not be the name of an item")
    descend(None, 1.0, ("",))
    if stray := panels.keys() - {column_key(matrix["under"] or "") for matrix in matrices}:
        raise InputError(f"{panels[min(stray)][0].source} is not reached from the top matrix; check its title")
    top, lower = matrices[0], matrices[1:]
    chance = sum(matrix["share"] * matrix["ri"] for matrix in lower)
    overall = sum(matrix["share"] * matrix["ci"] for matrix in lower) / chance if chance else top["cr"]
    return {
        "weights": dict(weights),
        "lambda_max": top["lambda_max"],
        "cr": overall,
        "consistent": all(matrix["cr"] < ahp.ACCEPTABLE for matrix in matrices),
        "scale": scale,
        "method": method,
        "matrices": matrices,
        "mismatches": [f"{each.source}: {mismatch}" for each in judgements for mismatch in each.mismatches],
    }


def _panels(judgements: Sequence[Judgements]) -> dict[str, list[Judgements]]:
    """The matrices under each item, by its key; the top ones are under ""."""
    items = {column_key(item) for each in judgements for item in each.items}
    panels = defaultdict(list)
    for each in judgements:
        others = items - set(map(column_key, each.items))
        panels[next((key for key in map(column_key, each.titles) if key in others), "")].append(each)
    return panels


def _pooled(panel: Sequence[Judgements], scale: str, method: str) -> Record:
    items, matrices = panel[0].items, []
    for each in panel:
        keys = [column_key(item) for item in each.items]
        if set(keys) != set(map(column_key, items)):
            raise InputError(
                f"{panel[0].source} and {each.source} compare different items. Experts must compare the same ones; "
                "in a hierarchy, write the item that a matrix lies under in its top left cell, or give it with --under"
            )
        order = [keys.index(column_key(item)) for item in items]
        matrices.append(np.array(each.values)[np.ix_(order, order)])
    matrix = ahp.pooled(matrices)
    return {
        "weights": dict(zip(items, ahp.METHODS[method](matrix).tolist(), strict=True)),
        **_checked(matrix, items, scale),
        "experts": [
            {"source": each.source} | _checked(own, items, scale) for each, own in zip(panel, matrices, strict=True)
        ],
    }


def _checked(matrix: ahp.Floats, items: Sequence[str], scale: str) -> Record:
    found = ahp.consistency(matrix, scale)
    revisit = [
        {"row": items[i], "column": items[j], "given": float(matrix[i, j]), "implied": implied, "cr_after": after}
        for i, j, implied, after in (ahp.revisions(matrix, scale) if found.cr >= ahp.ACCEPTABLE else ())
    ]
    return found._asdict() | {"cr": found.cr, "revisit": revisit}

"""An expert's pairwise comparisons."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Judgements:
    """`values[i][j]` is how many times item i outweighs item j."""

    source: str
    items: tuple[str, ...]
    values: tuple[tuple[float, ...], ...]
    # Names that may be those of the item above it in a hierarchy, likeliest first.
    titles: tuple[str, ...] = ()
    # Pairs of cells that are further from reciprocal than rounding explains.
    mismatches: tuple[str, ...] = ()

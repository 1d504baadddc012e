"""The factors in force, and experts' weights for them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kg.api.results import Record
from kg.api.workspace import Workspace
from kg.domain.errors import InputError
from kg.domain.factors import Factor, Factors, shipped_factors
from kg.domain.judgements import Judgements

Files = str | Path | Sequence[str | Path]


def factors_in_force(workspace: Workspace) -> dict[str, Factor]:
    """The shipped factors, with the user's `factors` table in the graph's home."""
    tables = (workspace.home / f"factors.{suffix}" for suffix in ("csv", "tsv", "xlsx", "xls"))
    files = [file for file in tables if file.exists()]
    if len(files) > 1:
        raise InputError(f"both {files[0]} and {files[1].name} exist; keep one table of factors")
    if not files:
        return shipped_factors()
    from kg.read.factors import read_factors

    return read_factors(files[0], workspace.catalogue)


def current_factors(workspace: Workspace) -> dict[str, Factor]:
    """`factors_in_force`, after bringing the graph's ties up to date with them."""
    from kg.graph.factors import factors_outdated, write_factors

    factors = factors_in_force(workspace)
    if workspace.database.reading(lambda transaction: factors_outdated(transaction, factors)):
        workspace.prepared_database().writing(lambda transaction: write_factors(transaction, factors))
    return factors


def ahp_answer(files: Files, under: Files, scale: str | None, method: str) -> Record:
    from kg.read.matrices import read_matrices
    from kg.scoring.hierarchy import weigh

    judgements, lower = _judgements(files), _paths(under)
    items = judgements[0].items
    if lower and len(lower) != len(items):
        raise InputError(f"the top matrix has {len(items)} items; give --under once for each, in their order")
    for item, path in zip(items, lower, strict=False):
        for each in read_matrices(path):
            unnamed = all(name.isdigit() for name in each.items)
            own = tuple(f"{item}.{name}" for name in each.items) if unnamed else each.items
            judgements.append(replace(each, titles=(item,), items=own))
    return weigh(judgements, scale, method)


def reweighted(factors: Factors, files: Files) -> dict[str, Factor]:
    """With weights from experts' matrices. These must weigh all of a kind: every criterion, or all of one's own."""
    from kg.read.factors import factor_named

    if not _paths(files):
        return dict(factors)
    answer = ahp_answer(files, (), None, "eigenvector")
    if not answer["consistent"]:
        raise InputError("the matrices of --weights are inconsistent; `kg ahp` names the judgements to revisit")
    if strangers := [name for name in answer["weights"] if not factor_named(name, factors)]:
        raise InputError(f"the matrices of --weights name {strangers[0]!r}, which is none of {', '.join(factors)}")
    weights: dict[str, float] = {}
    for matrix in answer["matrices"]:
        for name, weight in matrix["weights"].items():
            if factor := factor_named(name, factors):
                weights[factor.code] = weights.get(factor.code, 0) + matrix["share"] * weight
    groups = {(factors[code].kind, factors[code].criterion) for code in weights}
    if left := [
        code for code, each in factors.items() if (each.kind, each.criterion) in groups and code not in weights
    ]:
        raise InputError(f"the matrices of --weights leave out {', '.join(left)}; compare those too")
    return {code: replace(factor, weight=weights.get(code, factor.weight)) for code, factor in factors.items()}


def _judgements(files: Files) -> list[Judgements]:
    from kg.read.matrices import read_matrices

    if not _paths(files):
        raise InputError("give at least one file of judgements")
    return [each for path in _paths(files) for each in read_matrices(path)]


def _paths(files: Files) -> list[Path]:
    return [Path(file) for file in ([files] if isinstance(files, str | Path) else files)]

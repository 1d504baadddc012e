"""Scoring 100,000 invented units with 500 draws, against a numpy loop over the units.

Run: python benchmarks/resilience.py
"""

import resource
import sys
import time

import numpy as np
from timing import print_table

from kg.scoring.resilience.sample import Floats, Sample
from kg.scoring.resilience.scores import score
from kg.scoring.resilience.settings import Settings

UNITS = 100_000


def invented() -> Sample:
    rng = np.random.default_rng(0)
    unit = np.repeat(np.arange(UNITS), rng.geometric(1 / 3, UNITS))
    deaths = rng.negative_binomial(0.5, 0.3, len(unit))
    loss = np.where(rng.random(len(unit)) < 0.3, np.nan, rng.lognormal(13, 1.2, len(unit)))
    figures = np.column_stack([deaths, rng.poisson(0.3, len(unit)), loss, np.digitize(deaths, [3, 10, 30])])
    return Sample([f"TC-{number}" for number in range(UNITS)], figures, unit, np.arange(len(unit)), rng.random(UNITS))


def unit_by_unit(scaled: Floats, weights: Floats, settings: Settings) -> Floats:
    """The simulation alone: it is handed the cleaned, scaled indicators and their weights."""
    rng, results = np.random.default_rng(1), np.empty((len(scaled), 3))
    for at, row in enumerate(scaled):
        draws = 1 - rng.normal(1, settings.noise, (settings.draws, len(row))) @ (row * weights)
        results[at] = draws.mean(), *np.percentile(draws, [2.5, 97.5])
    return results.clip(0, 1)


def main() -> None:
    sample, times = invented(), []
    for _ in range(3):
        started = time.process_time()
        score(sample, Settings()).tier  # noqa: B018
        times.append(time.process_time() - started)
    ours = float(np.median(times))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    paper = score(sample, Settings(interval="paper"))
    started = time.process_time()
    looped = unit_by_unit(paper.standard.scaled(paper.indicators), paper.standard.weights, paper.settings)
    loop = time.process_time() - started
    apart = float(abs(looped - np.column_stack([paper.score, paper.low, paper.high])).max())
    print_table(
        [f"{UNITS:,} units, {len(sample.figures):,} accidents, 500 draws", "Result", "Target"],
        [
            ["Cleaning, weights, simulation, intervals and tiers (processor s)", ours, ""],
            ["A loop over the units, simulation only (processor s)", loop, ""],
            ["Times as fast", loop / ours, "20 or more"],
            ["Peak memory of the process (MB)", peak, "under 1,000"],
            ["Largest difference from the loop in a score or bound", apart, ""],
        ],
    )


if __name__ == "__main__":
    main()

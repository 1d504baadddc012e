"""Training the worker network on 500 invented answers, against MLPRegressor reaching the same validation error.

Both get the same rows and 8 tanh units. Ours is timed until it stops by itself. MLPRegressor is told in advance
how many iterations it needs, and does no validation. Times are of the processor, on one thread.
"""

import time
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
from invented_survey import invented_answers
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits
from timing import print_table

from kg.domain.factors import shipped_factors, shipped_questionnaire
from kg.scoring.worker_network import HIDDEN, fit_network, validation_split

SEEDS = range(5)
MOST_ITERATIONS = 1000
RIVALS = {
    "MLPRegressor, default (adam)": {},
    "MLPRegressor, adam at rate 0.01": {"learning_rate_init": 0.01},
    "MLPRegressor, lbfgs": {"solver": "lbfgs"},
}


def milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def one_survey(seed: int) -> dict[str, tuple[float, bool]]:
    """Each trainer's time, and whether it reached our error. One that never does is timed to its own best."""
    answers = (invented_answers(500, seed) - 1) / 4
    values, states = answers[:, :44].reshape(-1, 22, 2).mean(axis=2), 1 - answers[:, 44:].mean(axis=1)
    weights = np.array([factor.weight for factor in shipped_questionnaire(shipped_factors()).factors])
    fit, held = validation_split(len(states), seed)
    ours = partial(fit_network, values, states, weights, seed)
    target = np.mean((ours().predict(values[held]) - states[held]) ** 2)
    inputs = (2 * values - 1) * weights / weights.mean()

    def rival(iterations: int, settings: dict[str, object]) -> MLPRegressor:
        fixed = {"activation": "tanh", "tol": 0, "n_iter_no_change": MOST_ITERATIONS, "random_state": seed}
        network = MLPRegressor(hidden_layer_sizes=[HIDDEN], max_iter=iterations, **fixed, **settings)
        return network.fit(inputs[fit], states[fit])

    times = {"Levenberg-Marquardt": (median(milliseconds(ours) for _ in range(3)), True)}
    for name, settings in RIVALS.items():
        errors = {}
        for iterations in np.unique(np.geomspace(5, MOST_ITERATIONS, 20).astype(int)):
            predicted = rival(iterations, settings).predict(inputs[held]).clip(0, 1)
            errors[iterations] = np.mean((predicted - states[held]) ** 2)
            if errors[iterations] <= target:
                break
        needed = min(errors, key=errors.__getitem__)
        times[name] = milliseconds(partial(rival, needed, settings)), errors[needed] <= target
    return times


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        surveys = [one_survey(seed) for seed in SEEDS]
    rows = [
        (
            name,
            median(times[name][0] for times in surveys),
            median(times[name][0] / times["Levenberg-Marquardt"][0] for times in surveys),
            f"{sum(times[name][1] for times in surveys)} of {len(surveys)}",
        )
        for name in surveys[0]
    ]
    print_table(("Trainer", "Median ms", "Times ours", "Reached our error"), rows)
    print("\nWhere a trainer never reached our error, the time is that to its own least error.")


if __name__ == "__main__":
    main()

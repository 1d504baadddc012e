"""The network that predicts a worker's state from the factors, fitted by Levenberg-Marquardt."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack

from kg.scoring.ahp import Floats

HIDDEN = 8
_MAX_STEPS = 1000
_PATIENCE = 6
# A step must cut the validation error by this share to count as progress.
_PROGRESS = 0.001


@dataclass(frozen=True)
class Network:
    """One tanh layer and a linear output. The last row of each matrix is its bias."""

    factor_weights: Floats
    hidden: Floats
    output: Floats

    def predict(self, values: Floats) -> Floats:
        """`values` are from 0 to 1, a row a worker."""
        return np.clip(_forward(_inputs(values, self.factor_weights), self.hidden, self.output)[1], 0, 1)

    def effects(self, values: Floats) -> Floats:
        """The mean change in these workers' scores for a rise over the whole scale of each factor."""
        active = np.tanh(_inputs(values, self.factor_weights) @ self.hidden)
        slopes = self.hidden[:-1] @ ((1 - active**2).mean(axis=0) * self.output[:-1])
        return np.asarray(slopes * _gains(self.factor_weights))


def revised_weights(connections: Floats) -> Floats:
    """Each input's share of the absolute weights from the inputs (rows) to the hidden layer."""
    return np.asarray(np.abs(connections).sum(axis=1) / np.abs(connections).sum())


def validation_split(count: int, seed: int) -> tuple[list[int], list[int]]:
    """The rows to fit on, and the 15% that say when to stop."""
    order = np.random.default_rng(seed).permutation(count).tolist()
    held = max(1, round(0.15 * count))
    return order[held:], order[:held]


def fit_network(values: Floats, states: Floats, factor_weights: Floats, seed: int = 0) -> Network:
    """Steps by (JᵀJ + λI)⁻¹Jᵀe, and returns the network that was best on the validation rows."""
    inputs = _inputs(values, factor_weights)
    (x, y), (held_x, held_y) = ((inputs[rows], states[rows]) for rows in validation_split(len(states), seed))
    random, cut = np.random.default_rng(seed), inputs.shape[1] * HIDDEN
    # Input weights start near 0, so that their final size shows what was learnt and not what was drawn.
    parameters = np.concatenate([random.normal(0, 0.03, cut), random.normal(0, 0.3, HIDDEN), [y.mean()]])

    def layers(flat: Floats) -> tuple[Floats, Floats]:
        return flat[:cut].reshape(-1, HIDDEN), flat[cut:]

    def error(flat: Floats, rows: Floats, wanted: Floats) -> float:
        return float(np.mean((_forward(rows, *layers(flat))[1] - wanted) ** 2))

    best, least, stalled, damping = parameters, error(parameters, held_x, held_y), 0, len(y) / 10
    for _ in range(_MAX_STEPS):
        jacobian, predicted = _jacobian(x, *layers(parameters))
        curvature, slope = blas.dsyrk(1.0, jacobian.T), jacobian.T @ (y - predicted)
        current = float(np.mean((y - predicted) ** 2))
        while damping < 1e10:
            _, step, failed = lapack.dposv(curvature + damping * np.eye(len(slope)), slope)
            if not failed and error(parameters + step, x, y) < current:
                break
            damping *= 10
        else:
            break
        parameters, damping = parameters + step, max(damping / 10, 1e-9)
        held = error(parameters, held_x, held_y)
        stalled = 0 if held < least * (1 - _PROGRESS) else stalled + 1
        if held < least:
            best, least = parameters, held
        if stalled == _PATIENCE:
            break
    return Network(factor_weights, *layers(best))


def _gains(factor_weights: Floats) -> Floats:
    """A factor of average weight spans -1 to 1."""
    return 2 * factor_weights / float(factor_weights.mean())


def _inputs(values: Floats, factor_weights: Floats) -> Floats:
    return np.column_stack([(values - 0.5) * _gains(factor_weights), np.ones(len(values))])


def _forward(inputs: Floats, hidden: Floats, output: Floats) -> tuple[Floats, Floats]:
    active = np.tanh(inputs @ hidden)
    return active, active @ output[:-1] + output[-1]


def _jacobian(inputs: Floats, hidden: Floats, output: Floats) -> tuple[Floats, Floats]:
    """Each prediction's derivative by each parameter, and the predictions."""
    active, predicted = _forward(inputs, hidden, output)
    by_hidden = np.einsum("ni,nh->nih", inputs, (1 - active**2) * output[:-1]).reshape(len(inputs), -1)
    return np.column_stack([by_hidden, active, np.ones(len(inputs))]), predicted

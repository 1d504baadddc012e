"""The entropy weight method."""

import numpy as np

from kg.scoring.resilience.sample import Floats

# Means of equal figures can differ in their last bits, which scaling would blow up.
_CONSTANT = 1e-9


def ranges(values: Floats) -> tuple[Floats, Floats]:
    """Each column's least value and span. A constant column's span is 0."""
    span = np.ptp(values, axis=0)
    return values.min(axis=0), np.where(span > _CONSTANT, span, 0)


def per_span(span: Floats) -> Floats:
    return np.where(span > 0, 1 / np.maximum(span, _CONSTANT), 0)


def min_max(values: Floats) -> Floats:
    """Each column from 0 to 1, higher being riskier. A constant column is all 0."""
    least, span = ranges(values)
    return (values - least) * per_span(span)


def entropies(scaled: Floats) -> Floats:
    """Each column's entropy from 0 to 1. One that is all 0 tells no units apart, and has 1."""
    totals = scaled.sum(axis=0)
    shares = scaled / np.where(totals > 0, totals, 1)
    nats = -(shares * np.log(np.where(shares > 0, shares, 1))).sum(axis=0)
    return np.where(totals > 0, nats / np.log(max(len(scaled), 2)), 1)


def entropy_weights(entropy: Floats) -> Floats:
    weights: Floats = (1 - entropy) / (1 - entropy).sum()
    return weights

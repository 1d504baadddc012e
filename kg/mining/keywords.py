"""Entropy TF-IDF: a term matters if it is prominent in some accident and divides the accidents evenly."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import entr
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer

from kg.mining.tokens import Token

Floats = NDArray[np.float64]
# From this many accidents on, a term that only one of them has is dropped.
_ENOUGH_TO_PRUNE = 10


class TermCounts(NamedTuple):
    keys: list[str]
    # Each term's commonest form.
    forms: list[str]
    # Sparse: a row an accident, a column a term.
    matrix: Any


class Scores(NamedTuple):
    """A value for each term."""

    accidents: Floats
    occurrences: Floats
    tfidf: Floats
    entropy: Floats
    score: Floats


def count_terms(documents: Sequence[Sequence[Token]]) -> TermCounts:
    """Terms are in the order of their keys."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for terms in documents:
        for term in terms:
            forms[term.key][term.form] += 1
    counted = [Counter(term.key for term in terms) for terms in documents]
    spread = Counter(key for counts in counted for key in counts)
    least = 2 if len(documents) >= _ENOUGH_TO_PRUNE else 1
    keys = sorted(key for key, accidents in spread.items() if accidents >= least)
    matrix = DictVectorizer().fit([dict.fromkeys(keys, 1)]).transform(counted) if keys else (len(documents), 0)
    return TermCounts(keys, [max(sorted(forms[key]), key=forms[key].__getitem__) for key in keys], csr_matrix(matrix))


def score_terms(matrix: Any) -> Scores:
    """`score` is the sum of two values, each scaled to 0..1 over the terms.

    They are the term's largest TF-IDF in any accident, and the entropy, in bits, of whether an accident has it.
    """
    accidents = np.asarray((matrix > 0).sum(0), float).ravel()
    share = accidents / matrix.shape[0]
    entropy = (entr(share) + entr(1 - share)) / np.log(2)
    tfidf = TfidfTransformer().fit_transform(matrix).max(0).toarray().ravel()
    return Scores(accidents, np.asarray(matrix.sum(0)).ravel(), tfidf, entropy, _scaled(tfidf) + _scaled(entropy))


def best_first(values: Floats) -> list[int]:
    """Ties keep their order."""
    return list(map(int, np.argsort(-values.round(9), kind="stable")))


def _scaled(values: Floats) -> Floats:
    spread = np.ptp(values)
    return (values - values.min()) / spread if spread > 1e-12 else np.ones_like(values)

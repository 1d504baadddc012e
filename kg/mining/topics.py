"""LDA on counts that are weighted by entropy TF-IDF, and the choice of the number of topics."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import diags
from scipy.stats import rankdata
from sklearn.decomposition import LatentDirichletAllocation

from kg.mining.keywords import Floats, best_first, score_terms

FEWEST_ACCIDENTS = 10
_CANDIDATES = (2, 3, 4, 6, 8, 12)
_ACCIDENTS_A_TOPIC = 5
_COHERENCE_TERMS = 10
# Beyond these numbers of accidents, a sample is used.
_MOST_TO_CHOOSE_ON, _MOST_TO_FIT = 1000, 5000
# The lowest score is 0, and a weight must be divided out again.
_LEAST_WEIGHT = 0.01


class Trial(NamedTuple):
    topics: int
    perplexity: float
    coherence: float


class TopicModel:
    """Its methods take plain counts: sparse, a row an accident."""

    def __init__(self, counts: Any, topics: int, *, weighted: bool = True, seed: int = 0) -> None:
        counts = _shuffled(counts, seed)[:_MOST_TO_FIT]
        self._weights = score_terms(counts).score.clip(_LEAST_WEIGHT) if weighted else np.ones(counts.shape[1])
        self._lda = LatentDirichletAllocation(topics, max_iter=20, mean_change_tol=0.01, random_state=seed)
        self._lda.fit(counts @ diags(self._weights))

    def mixtures(self, counts: Any) -> Floats:
        """Each accident's share of each topic."""
        return np.asarray(self._lda.transform(counts @ diags(self._weights)))

    def top_terms(self, count: int) -> list[list[int]]:
        return [best_first(topic)[:count] for topic in self._lda.components_]

    def coherences(self, counts: Any) -> list[float]:
        return [coherence(counts, terms) for terms in self.top_terms(_COHERENCE_TERMS)]

    def perplexity(self, counts: Any, seed: int = 0) -> float:
        """Half of each accident's terms give its topics, which must predict the other half.

        The weights are divided out first, so that weighted and plain models predict the same plain counts.
        """
        seen = counts.copy()
        seen.data = np.random.default_rng(seed).binomial(counts.data.astype(int), 0.5).astype(float)
        hidden = (counts - seen).tocoo()
        prior = self._lda.topic_word_prior_
        topics = (self._lda.components_ - prior) / self._weights + prior
        topics /= topics.sum(1, keepdims=True)
        chances = (self.mixtures(seen)[hidden.row] * topics.T[hidden.col]).sum(1)
        return float(np.exp(-(hidden.data @ np.log(chances)) / max(hidden.data.sum(), 1)))


def coherence(counts: Any, terms: Sequence[int]) -> float:
    """The mean NPMI of the terms' pairs: 1 if they only occur together, 0 if independently, -1 if never."""
    present = (counts[:, list(terms)] > 0).astype(float)
    shares = (present.T @ present).toarray() / counts.shape[0]

    def npmi(a: int, b: int) -> float:
        both = shares[a, b]
        if both in (0, 1):
            # Terms that every accident has say nothing of each other.
            return float(both - 1)
        return float(np.log(both / (shares[a, a] * shares[b, b])) / -np.log(both))

    return float(np.mean([npmi(a, b) for a, b in combinations(range(len(terms)), 2)] or [0]))


def candidates(accidents: int) -> list[int]:
    return [topics for topics in _CANDIDATES if topics * _ACCIDENTS_A_TOPIC <= accidents]


def try_topics(counts: Any, topics: int, *, weighted: bool = True, seed: int = 0) -> Trial:
    """Fit on four fifths of the accidents. Perplexity is of the rest; coherence needs all the accidents."""
    sample = _shuffled(counts, seed)[:_MOST_TO_CHOOSE_ON]
    held_out = sample.shape[0] // 5
    model = TopicModel(sample[held_out:], topics, weighted=weighted, seed=seed)
    return Trial(topics, model.perplexity(sample[:held_out], seed), float(np.mean(model.coherences(counts))))


def best_trial(trials: Sequence[Trial]) -> Trial:
    """The lowest sum of the ranks by perplexity and by coherence. A tie goes to fewer topics."""
    ranks = rankdata([each.perplexity for each in trials]) + rankdata([-each.coherence for each in trials])
    return trials[min(range(len(trials)), key=lambda at: (ranks[at], trials[at].topics))]


def _shuffled(counts: Any, seed: int) -> Any:
    return counts[np.random.default_rng(seed).permutation(counts.shape[0])]

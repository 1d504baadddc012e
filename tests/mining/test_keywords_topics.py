from math import log, log2, sqrt

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from kg.mining.keywords import score_terms
from kg.mining.topics import TopicModel, Trial, best_trial, candidates, coherence, try_topics


def test_scores_follow_the_formulas():
    rows = [[2, 1, 0, 1], [0, 3, 0, 1], [1, 0, 0, 1], [0, 1, 5, 1]]
    having = [sum(map(bool, column)) for column in zip(*rows, strict=True)]
    raw = [[count * (1 + log(5 / (1 + n))) for count, n in zip(row, having, strict=True)] for row in rows]
    tfidf = np.max([[value / sqrt(sum(v * v for v in row)) for value in row] for row in raw], axis=0)
    entropy = [1, *[-0.75 * log2(0.75) - 0.25 * log2(0.25)] * 2, 0]
    scores = score_terms(csr_matrix(rows, dtype=float))
    assert scores.tfidf == pytest.approx(tfidf)
    assert scores.entropy == pytest.approx(entropy)
    assert scores.score == pytest.approx((tfidf - tfidf.min()) / np.ptp(tfidf) + entropy)


def test_coherence_of_known_pairs():
    counts = csr_matrix([[1, 2, 0, 1], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 0]], dtype=float)
    assert [coherence(counts, [0, other]) for other in (1, 2, 3)] == pytest.approx([1, -1, 0])


def test_planted_topics_are_found_and_counted():
    random = np.random.default_rng(0)
    counts = csr_matrix(random.poisson(np.kron(np.eye(3), np.full((30, 10), 2.0))), dtype=float)
    assert best_trial([try_topics(counts, number) for number in candidates(90)]).topics == 3
    found = sorted(map(sorted, TopicModel(counts, 3).top_terms(10)))
    assert found == [list(range(start, start + 10)) for start in (0, 10, 20)]


def test_weights_do_not_change_what_perplexity_measures():
    counts = csr_matrix(np.random.default_rng(0).poisson(np.linspace(0.1, 4, 20), (200, 20)), dtype=float)
    weighted, plain = (try_topics(counts, 1, weighted=each).perplexity for each in (True, False))
    shares = np.linspace(0.1, 4, 20) / 41
    assert weighted == pytest.approx(plain)
    assert plain == pytest.approx(np.exp(-shares @ np.log(shares)), rel=0.03)


def test_a_tie_goes_to_fewer_topics():
    assert best_trial([Trial(8, 90, 0.1), Trial(2, 100, 0.2)]).topics == 2

import numpy as np
import pytest

from decisis.subjects.active_learning import MAX_LENGTH, VERDICT_NOISE, Pool, doubts
from decisis.subjects.default.shortlist import with_intercept


def pool_of(scores, projections, learnt=None):
    learnt = projections[:0] if learnt is None else learnt
    return Pool(np.asarray(scores, "f4"), projections, len(learnt), learnt)


def test_the_questions_are_those_of_the_plain_formula():
    random = np.random.default_rng(0)
    scores, projections = random.random((40, 3), "f4"), random.standard_normal((40, 6), "f4")
    lengths, asked = np.linalg.norm(projections, axis=1, keepdims=True), np.arange(40) < 4
    scales = np.minimum(lengths / np.median(lengths), MAX_LENGTH) ** 0.5
    points = (with_intercept(projections / lengths) * scales).astype(float)
    kernel = (points @ points.T + (points @ points.T) ** 2) / 2
    doubt = doubts(scores).sum(axis=1) * ~asked
    chosen = [row for row, _ in pool_of(scores, projections).questions(scores, asked, ~asked)]
    assert sorted(chosen) == list(range(4, 40))
    for row in chosen[:10]:
        noisy = kernel[asked][:, asked] + VERDICT_NOISE * np.eye(asked.sum())
        covariance = kernel - kernel[:, asked] @ np.linalg.solve(noisy, kernel[asked])
        gain = covariance**2 @ doubt / (VERDICT_NOISE + covariance.diagonal())
        assert row == (gain * ~asked).argmax()
        asked[row] = True


@pytest.mark.parametrize(("learnt", "expected"), [([], [0, 1]), ([0], [1, 2])])
def test_large_groups_come_first_unless_the_model_was_trained_on_them(learnt, expected):
    groups, axes = np.repeat([0, 1, 2], [10, 6, 2]), np.eye(3, dtype="f4")
    pool, none = pool_of(np.full((18, 1), 0.5), axes[groups], axes[learnt]), np.zeros(18, bool)
    assert [groups[row] for row, _ in pool.questions(pool.scores, none, ~none)][:2] == expected


def test_a_verdict_moves_its_label_on_similar_documents_only():
    pool = pool_of(np.full((3, 2), 0.2), np.eye(2, dtype="f4")[[0, 0, 1]])
    after = pool.updated(np.array([0]), np.array([[1, np.nan]]), np.array([False]))
    assert after[1, 0] > 0.7 and after[2, 0] < 0.25
    np.testing.assert_allclose(after[:, 1], 0.2, rtol=1e-5)


def test_scores_that_the_verdicts_contradict_are_doubted_on_unrelated_documents_too():
    said = np.tile([[0.9, 0.1], [0.1, 0.9]], (20, 1))
    pool = pool_of(said, np.eye(40, dtype="f4"))
    after = pool.updated(np.arange(30), (said[:30] < 0.5).astype("f4"), np.ones(30, bool))
    assert after[30:][said[30:] > 0.5].max() < 0.5

import numpy as np

from decisis.subjects.active_learning import Pool, doubts
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.shortlist import with_intercept


def test_the_questions_are_those_of_the_plain_formula():
    random = np.random.default_rng(0)
    scores, directions = random.random((40, 3), "f4"), random.standard_normal((40, 6), "f4") / 2
    inputs, asked = with_intercept(directions).astype(float), np.arange(40) < 4
    doubt = doubts(scores, scores.sum(axis=0)).sum(axis=1) * ~asked
    chosen = [row for row, _ in Pool(scores, directions, 0).questions(scores, asked, ~asked)]
    assert sorted(chosen) == list(range(4, 40))
    for row in chosen[:10]:
        gram = inputs[asked].T @ inputs[asked] + PARAMETERS.ridge_l2 * np.eye(7)
        covariance = inputs @ np.linalg.inv(gram) @ inputs.T
        gain = covariance**2 @ doubt / (1 + covariance.diagonal())
        assert row == (doubt * gain * ~asked).argmax()
        asked[row] = True


def test_a_verdict_moves_its_label_on_similar_documents_only():
    directions = np.eye(2, dtype="f4")[[0, 0, 1]]
    pool = Pool(np.full((3, 2), 0.2, "f4"), directions, trained_on=0)
    after = pool.updated(np.array([0]), np.array([[1, np.nan]]))
    assert after[1, 0] > 0.7 and after[2, 0] < 0.25
    np.testing.assert_allclose(after[:, 1], 0.2, rtol=1e-5)

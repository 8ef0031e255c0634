import numpy as np

from decisis.learning.calibration import logistic
from decisis.subjects.default import stacking
from decisis.subjects.default.ensemble import SCORERS


def test_a_large_corpus_is_sampled_and_still_gives_the_true_weights(monkeypatch):
    random, shape = np.random.default_rng(0), (20_000, 10)
    scores = random.normal(size=(len(SCORERS), *shape)).astype(np.float32)
    targets = random.random(shape) < logistic(2 * scores[0] + 0.5 * scores[2] - 1)
    fitted_pairs, fit = [], stacking.fit_logistic

    def counting(signals, *others):
        fitted_pairs.append(len(signals))
        return fit(signals, *others)

    monkeypatch.setattr(stacking, "fit_logistic", counting)
    monkeypatch.setattr(stacking, "MAX_PAIRS", 50_000)
    examples = np.full(shape, 100)
    weights = stacking.Stacking.fit(scores, examples, targets, np.ones(shape)).weights(100)
    assert fitted_pairs[0] <= 50_000
    np.testing.assert_allclose(list(weights.values()), [2, 0, 0.5, 0, 0, -1], atol=0.1)

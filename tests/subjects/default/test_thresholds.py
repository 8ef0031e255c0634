import numpy as np
import pytest

from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.thresholds import choose_thresholds


def test_a_certain_label_has_a_threshold_of_one_half_and_less_with_a_discount():
    assert choose_thresholds(np.eye(2), np.array([1, 0.6])) == pytest.approx([0.5, 0.3])


def test_the_threshold_is_the_one_that_gives_the_best_f1():
    random = np.random.default_rng(0)
    probabilities = random.beta(0.3, 1, 200_000).astype(np.float32)
    true, tried = random.random(len(probabilities)) < probabilities, np.arange(0.1, 0.9, 0.02)
    f1 = [
        (true & (probabilities > t)).sum() / (true.sum() + (probabilities > t).sum()) for t in tried
    ]
    assert choose_thresholds(probabilities[:, None])[0] == pytest.approx(
        tried[np.argmax(f1)], abs=0.04
    )


def test_a_label_that_always_scores_low_gets_the_minimum_threshold():
    assert choose_thresholds(np.full((50, 1), 0.01)) == pytest.approx([PARAMETERS.min_threshold])

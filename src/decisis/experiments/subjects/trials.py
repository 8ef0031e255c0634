"""One trial of an experiment: train the paper's SVM for one label, and score its predictions."""

from collections.abc import Sequence
from statistics import fmean, pstdev

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.metrics import rates
from decisis.learning.selection import Moments, best, explained_variance
from decisis.learning.simd import aligned_zeros, multiply
from decisis.learning.sparse import keep_columns
from decisis.learning.svm import fit_block
from decisis.subjects.paper import EPOCHS, FEATURES

Mask = NDArray[np.bool_]


def anova_scores(rows: csr_array, positive: Mask) -> NDArray[np.float32]:
    return explained_variance(Moments.of(rows, positive), Moments.of(rows, np.ones_like(positive)))


def svm_predictions(
    rows: csr_array, positive: Mask, test: csr_array, sizes: Sequence[int] = (FEATURES,)
) -> Mask:
    """A balanced linear SVM's predictions for `test`, one row for each number of features.

    `fit_block` trains several SVMs in one pass, so each size is a column with a mask of features.
    """
    scores = anova_scores(rows, positive)
    columns = best(scores, max(sizes))
    feature_masks = aligned_zeros(len(columns))
    for svm, size in enumerate(sizes):
        feature_masks[best(scores[columns], size), svm] = 1
    y = np.tile(positive[:, None], len(sizes))
    class_weights = len(positive) / (2 * np.bincount(positive))  # scikit-learn's "balanced"
    targets, sample_weight = 2 * y - 1, class_weights[y.astype(int)]
    selected = keep_columns(rows, columns)
    model = fit_block(selected, targets, sample_weight, squared_scales=feature_masks, epochs=EPOCHS)
    margins = multiply(keep_columns(test, columns), model.weights) + model.bias
    return margins.T[: len(sizes)] > 0


def f1(predicted: Mask, positive: Mask) -> float:
    """The positive class's F1, in percent."""
    return rates(int((predicted & positive).sum()), int(predicted.sum()), int(positive.sum())).f1


def mean_and_sd(scores: Sequence[float]) -> tuple[float, float]:
    return fmean(scores), pstdev(scores)

"""The probability from which each label is given.

With calibrated probabilities, F1 is highest at a threshold of half the F1 that is reached (Lipton,
Elkan and Naryanaswamy 2014). That holds for all labels together, and for each one alone.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from decisis.subjects.default.parameters import PARAMETERS


def choose_thresholds(
    probabilities: Any, discounts: NDArray[Any] | float = 1, least: float | None = None
) -> NDArray[np.float32]:
    """Between the best for micro-F1 and the label's own best, by how much it affects each score.

    A rare label hardly affects micro-F1, so it gets nearly its own threshold. `probabilities`
    are by document and label, dense or sparse.
    """
    by_label = csc_array(probabilities)
    expected = by_label.sum(axis=0) + 1e-6
    on_macro = PARAMETERS.macro_share / len(expected) / expected
    on_micro = (1 - PARAMETERS.macro_share) / expected.sum()
    own_f1 = np.array([_best_f1(p) for p in np.split(by_label.data, by_label.indptr[1:-1])])
    micro_f1 = _best_f1(by_label.data)
    f1 = (on_macro * own_f1 + on_micro * micro_f1) / (on_macro + on_micro)
    return np.maximum(f1 / 2 * discounts, least or PARAMETERS.min_threshold).astype(np.float32)


def early_minimum(labels: int) -> float:
    """The lowest threshold while most documents are unlabelled."""
    least = max(PARAMETERS.early_min_shares / labels, PARAMETERS.early_min_per_label * labels)
    return min(least, PARAMETERS.min_threshold)


def _best_f1(probabilities: NDArray[Any]) -> float:
    """The expected F1 of giving the label to the k likeliest documents, at the best k."""
    candidates = probabilities[probabilities > PARAMETERS.min_threshold]
    hits = np.cumsum(-np.sort(-candidates), dtype=np.float64)
    return (2 * hits / (np.arange(1, len(hits) + 1) + probabilities.sum())).max(initial=0)

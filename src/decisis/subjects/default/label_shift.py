"""How much commoner or rarer each label will be in new documents than it was in training.

Held-out scores cannot show that, since the folds are all alike. Each estimate is the log of a
ratio of frequencies, which by Bayes' rule is added to the label's logit.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.subjects.default.parameters import PARAMETERS


def recent_shift(positive: NDArray[np.bool_], years: NDArray[np.int64]) -> NDArray[Any]:
    """From each label's share of all labels in the later years, against its share overall."""
    dated = csr_array(positive[years > 0]).astype(np.float64)
    _, places, sizes = np.unique(years[years > 0], return_inverse=True, return_counts=True)
    if len(sizes) < 2 or not dated.nnz:
        return np.zeros(positive.shape[1])
    earlier = (np.cumsum(sizes) - sizes / 2) / sizes.sum()  # the share of documents, by year
    recent, overall = earlier[places] ** PARAMETERS.recency_power @ dated, dated.sum(axis=0)
    expected, smoothing = recent.sum() * overall / overall.sum(), PARAMETERS.recency_smoothing
    return PARAMETERS.recency_weight * np.log((recent + smoothing) / (expected + smoothing))


def single_example_shift(examples: NDArray[Any]) -> NDArray[Any]:
    """If many labels have one example and few have two, most will not recur (Good-Turing)."""
    once, twice = (np.count_nonzero(examples == count) for count in (1, 2))
    recurrence = np.clip((2 * twice + 1) / (once + 1), PARAMETERS.min_recurrence, 1)
    return np.where(examples == 1, np.log(recurrence), 0)

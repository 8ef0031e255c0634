"""How much each feature and each example weighs in a label's SVM, common or rare."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from decisis.learning.selection import best
from decisis.subjects.default.parameters import PARAMETERS

ROUNDING_ERROR = 1e-6  # a sum below this counts as zero, and must not be divided by


def label_importance(explained: NDArray[np.float32], most: int) -> NDArray[np.float32]:
    """From `explained_variance` for one label: about 1 for its best features, 0 for the worst."""
    importance = np.zeros_like(explained)
    if len(kept := best(explained, most)):
        shares = explained[kept]
        importance[kept] = np.sqrt(shares / shares[best(shares, PARAMETERS.top_features)].mean())
    return importance


def class_costs(has_label: NDArray[np.bool_], used: NDArray[np.bool_]) -> NDArray[Any]:
    """Each row's share of an SVM's C: none if it is not used, and more in the smaller class."""
    imbalance = max(1, int((used & ~has_label).sum()) / max(1, int((used & has_label).sum())))
    return used * np.where(has_label, imbalance**PARAMETERS.class_weight_power, 1)


def unit_length(squared_scales: NDArray[Any], squares: NDArray[Any], examples: int) -> float:
    """The factor that gives a label's average example unit length, so that one C suits all."""
    squared_length = (squared_scales * squares).sum() / max(1, examples)
    return 1 / squared_length if squared_length > ROUNDING_ERROR else 0

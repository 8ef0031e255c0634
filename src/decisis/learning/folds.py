"""Cross-validation folds for documents with any number of labels."""

import numpy as np
from numpy.typing import NDArray


def stratified_folds(
    positive: NDArray[np.bool_], folds: int, seed: int = 0, groups: NDArray[np.int64] | None = None
) -> NDArray[np.int64]:
    """Each row's fold. Rows are sorted by their rarest label, then assigned round-robin.

    Rows with the same number in `groups` share a fold, as one row with all of their labels.
    """
    if groups is not None:
        distinct, members = np.unique(groups, return_inverse=True)
        merged = np.zeros((len(distinct), positive.shape[1]), bool)
        rows, labels = np.nonzero(positive)
        merged[members[rows], labels] = True
        return stratified_folds(merged, folds, seed)[members]
    rarest_first = np.argsort(positive.sum(axis=0), kind="stable")
    rarest = np.where(positive.any(axis=1), positive[:, rarest_first].argmax(axis=1), -1)
    order = np.lexsort((np.random.default_rng(seed).random(len(positive)), rarest))
    assigned = np.empty(len(positive), np.int64)
    assigned[order] = np.arange(len(positive)) % folds
    return assigned

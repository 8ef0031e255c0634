"""Choosing a label's features by analysis of variance (subject paper, 3.3)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array


@dataclass(frozen=True)
class Moments:
    """Each feature's sum and sum of squares over some rows, whose number is `rows`."""

    rows: int
    totals: NDArray[np.float64]  # a feature's two side by side, so that they share a cache line

    @classmethod
    def of(cls, rows: csr_array, members: NDArray[np.bool_]) -> "Moments":
        chosen = np.flatnonzero(members)
        return cls(len(chosen), _sums(rows.indptr, rows.indices, rows.data, chosen, rows.shape[1]))

    @property
    def sums(self) -> NDArray[np.float64]:
        return self.totals[:, 0]

    @property
    def squares(self) -> NDArray[np.float64]:
        return self.totals[:, 1]

    def mean(self, columns: NDArray[Any]) -> NDArray[np.float64]:
        return self.sums[columns] / max(1, self.rows)


def explained_variance(positives: Moments, overall: Moments) -> NDArray[np.float32]:
    """The share of each feature's variance that lies between the two classes.

    It rises with ANOVA's F, which is `(rows - 2) * share / (1 - share)`, and is never infinite.
    """
    return _explained(positives.totals, positives.rows, overall.totals, overall.rows)


def best(scores: NDArray[Any], most: int) -> NDArray[np.int64]:
    """The sorted indices of the `most` highest positive scores. Ties go to the lower index."""
    if len(scores) <= most:
        return np.flatnonzero(scores > 0)
    cutoff = np.partition(scores, -most)[-most]
    kept = scores > cutoff
    if cutoff > 0:
        kept[np.flatnonzero(scores == cutoff)[: most - np.count_nonzero(kept)]] = True
    return np.flatnonzero(kept)


@njit(cache=True, nogil=True)
def _sums(
    bounds: NDArray[Any],
    columns: NDArray[Any],
    values: NDArray[np.float32],
    chosen: NDArray[np.int64],
    width: int,
) -> NDArray[np.float64]:
    sums = np.zeros((width, 2))
    for row in chosen:
        # Unsigned indices spare Numba its check for negative ones.
        for i in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
            column, value = np.uint32(columns[i]), np.float64(values[i])
            sums[column, 0] += value
            sums[column, 1] += value * value
    return sums


@njit(cache=True, nogil=True, error_model="numpy")
def _explained(
    in_class: NDArray[np.float64], positives: int, overall: NDArray[np.float64], rows: int
) -> NDArray[np.float32]:
    shares = np.zeros(len(overall), np.float32)
    if 0 < positives < rows:
        scale = rows / (positives * (rows - positives))
        for j in range(len(shares)):
            mean = overall[j, 0] / rows
            total = overall[j, 1] - overall[j, 0] * mean
            shares[j] = scale * (in_class[j, 0] - positives * mean) ** 2 / (total + 1e-12)
    return shares

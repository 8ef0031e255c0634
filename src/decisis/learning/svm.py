"""Many linear models at once, by dual coordinate descent (Hsieh et al. 2008).

A block is SIMD_BATCH models. They share each pass over the sparse rows, where the time goes.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import DTypeLike, NDArray
from scipy.sparse import csr_array

from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.simd import (
    SIMD_BATCH,
    aligned_zeros,
    gather,
    multiply,
    scatter,
    scatter_scaled,
)
from decisis.parallel.threads import in_threads

BIAS = 0.1  # scikit-learn's intercept_scaling, squared; a larger one converges more slowly

WEIGHT_TYPE = np.float16  # halves a model file; a weight needs no more than three digits


@dataclass
class Linear:
    """One column of `weights`, and one `bias`, for each model."""

    weights: NDArray[np.floating[Any]]
    bias: NDArray[np.float32]
    _used_before: bool = field(default=False, init=False, repr=False)

    @classmethod
    def without_bias(cls, weights: NDArray[np.floating[Any]]) -> "Linear":
        return cls(weights, np.zeros(weights.shape[1], np.float32))

    def scores(self, rows: csr_array) -> NDArray[np.float32]:
        """Laying out all weights in SIMD blocks takes longer than scoring one short text.

        A command often scores just one, so a small first call copies only the weights it needs.
        """
        first, self._used_before = not self._used_before, True
        if first and 4 * rows.nnz < len(self.weights):
            renumbered = (rows.data, np.arange(rows.nnz, dtype=rows.indices.dtype), rows.indptr)
            narrow = Linear(self.weights[rows.indices], self.bias)
            return narrow.scores(csr_array(renumbered, shape=(rows.shape[0], rows.nnz)))
        if not len(self.bias):
            return np.zeros((rows.shape[0], 0), np.float32)
        sums = np.hstack([multiply(rows, block) for block in self._blocks])
        return sums[:, : len(self.bias)] + self.bias

    def arrays(self, prefix: str, name: str = "weights") -> Arrays:
        return {f"{prefix}.{name}": self.weights, f"{prefix}.bias": self.bias}

    @classmethod
    def restore(
        cls,
        file: ModelFile,
        prefix: str,
        shape: tuple[int, int],
        dtype: DTypeLike = np.float32,
        name: str = "weights",
    ) -> "Linear":
        """`shape` is the number of features and that of models."""
        weights = file.array(f"{prefix}.{name}", dtype, *shape)
        return cls(weights, file.array(f"{prefix}.bias", np.float32, shape[1]))

    @cached_property
    def _blocks(self) -> list[NDArray[np.float32]]:
        blocks = []
        for first in range(0, len(self.bias), SIMD_BATCH):
            part = self.weights[:, first : first + SIMD_BATCH]
            blocks.append(aligned_zeros(len(part)))
            blocks[-1][:, : part.shape[1]] = part
        return blocks


def fit_linear(
    rows: csr_array, targets: NDArray[Any], costs: NDArray[Any] | float = 1.0, **options: Any
) -> Linear:
    """Fit one model to each column of `targets`, in blocks on every core. See `fit_block`."""
    all_costs = np.broadcast_to(costs, targets.shape)
    weights = np.empty((rows.shape[1], targets.shape[1]), np.float32)
    bias = np.empty(targets.shape[1], np.float32)

    def fit(first: int) -> None:
        block = slice(first, first + SIMD_BATCH)
        model = fit_block(rows, targets[:, block], all_costs[:, block], **options)
        width = len(bias[block])
        weights[:, block], bias[block] = model.weights[:, :width], model.bias[:width]

    list(in_threads(fit, range(0, targets.shape[1], SIMD_BATCH)))
    return Linear(weights, bias)


def fit_block(
    rows: csr_array,
    targets: NDArray[Any],
    costs: NDArray[Any],
    *,
    hinge: bool = True,
    squared_scales: NDArray[np.float32] | None = None,
    epochs: int = 10,
    tolerance: float = 0.05,
    seed: int = 0,
) -> Linear:
    """Fit up to SIMD_BATCH models; the result is padded to SIMD_BATCH.

    With `hinge` they are squared-hinge SVMs and the targets are 1 or -1; without, ridge
    regressions. `costs` give C for each row and model, and 0 leaves the row out of that model.
    `squared_scales[feature, model]` is the square of a factor by which that model sees that
    feature scaled. The factors are folded into the returned weights, which apply to unscaled rows.
    """
    padded, cost, duals = np.zeros((3, len(targets), SIMD_BATCH), np.float32)
    padded[:, : targets.shape[1]], cost[:, : targets.shape[1]] = targets, costs
    if squared_scales is None:
        squares = _squared_lengths(rows.indptr, rows.data)[:, None]
    else:
        squares = multiply(rows, squared_scales, squared=True)
    curvature = squares + np.full(SIMD_BATCH, BIAS, np.float32)
    table, bias = aligned_zeros(rows.shape[1]), np.zeros(SIMD_BATCH, np.float32)
    problem = (rows.indptr, rows.indices, rows.data, squared_scales, curvature, padded, cost)
    used, random = np.flatnonzero(cost.any(axis=1)), np.random.default_rng(seed)
    for _ in range(epochs):
        if _epoch(*problem, hinge, random.permutation(used), duals, table, bias) < tolerance:
            break
    return Linear(table, bias)


@njit(cache=True, nogil=True, fastmath=True)
def _squared_lengths(bounds: NDArray[Any], values: NDArray[np.float32]) -> NDArray[np.float32]:
    squares = np.zeros(len(bounds) - 1, np.float32)
    for row in range(len(squares)):
        for value in values[bounds[row] : bounds[row + 1]]:
            squares[row] += value * value
    return squares


@njit(cache=True, nogil=True)
def _epoch(
    bounds: NDArray[Any],
    columns: NDArray[Any],
    values: NDArray[np.float32],
    squared_scales: NDArray[np.float32] | None,
    curvature: NDArray[np.float32],
    targets: NDArray[np.float32],
    costs: NDArray[np.float32],
    hinge: bool,
    order: NDArray[np.int64],
    duals: NDArray[np.float32],
    table: NDArray[np.float32],
    bias: NDArray[np.float32],
) -> float:
    """One exact step on each row's dual variables; returns the largest change of a score."""
    sums, steps = np.empty(SIMD_BATCH, np.float32), np.empty(SIMD_BATCH, np.float32)
    largest = 0.0
    for i in order:
        row = slice(bounds[i], bounds[i + 1])
        row_columns, row_values = columns[row], values[row]
        sums[:] = steps[:] = 0
        gather(row_columns, row_values, sums, table)
        change = 0.0
        for m in range(SIMD_BATCH):
            if costs[i, m] > 0:
                slack = 0.5 / costs[i, m]
                error = targets[i, m] - sums[m] - bias[m] - slack * duals[i, m]
                dual = duals[i, m] + error / (curvature[i, m] + slack)
                if hinge and dual * targets[i, m] < 0:
                    dual = 0.0
                steps[m], duals[i, m] = dual - duals[i, m], dual
                bias[m] += BIAS * steps[m]
                change = max(change, abs(steps[m]) * curvature[i, m])
        if change > 0:
            if squared_scales is None:
                scatter(row_columns, row_values, steps, table)
            else:
                scatter_scaled(row_columns, row_values, steps, table, squared_scales)
        largest = max(largest, change)
    return largest

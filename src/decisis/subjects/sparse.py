"""Sparse matrices of texts and weights: multiplying, slicing and storing them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.model_file import Arrays, ModelFile

ROWS_AT_ONCE = 512  # made dense, with a column for each label


def dense_product(rows: csr_array, weights: csr_array) -> NDArray[np.float32]:
    """`(rows @ weights).toarray()`, several times faster and without holding the GIL."""
    sums = np.zeros((rows.shape[0], weights.shape[1]), np.float32)
    _add_product(
        rows.indptr, rows.indices, rows.data, weights.indptr, weights.indices, weights.data, sums
    )
    return sums


def column_at(weights: csr_array, rows: NDArray[Any], column: int) -> NDArray[np.float32]:
    """`weights[rows][:, column]`, as a dense array."""
    return _column_at(weights.indptr, weights.indices, weights.data, rows, column)


def document_frequency(rows: csr_array) -> NDArray[np.int64]:
    """For each column, the number of rows that have an entry in it."""
    return np.bincount(rows.indices, minlength=rows.shape[1])


def row_parts(rows: int) -> Iterator[slice]:
    """Consecutive slices; one, which is empty, if there are no rows."""
    return (slice(i, min(rows, i + ROWS_AT_ONCE)) for i in range(0, max(1, rows), ROWS_AT_ONCE))


def compact(matrix: Any) -> csr_array:
    """In the types that are stored, for which alone the kernel is then compiled."""
    rows = csr_array(matrix, dtype=np.float32)
    parts = rows.data, rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    return csr_array(parts, shape=rows.shape)


def spread(labels: NDArray[Any], values: NDArray[Any], width: int, least: float = 0) -> csr_array:
    """From a column for each candidate to one for each label, keeping the values above `least`."""
    kept = values > least
    bounds = np.r_[0, np.cumsum(kept.sum(axis=1))]
    return compact(csr_array((values[kept], labels[kept], bounds), shape=(len(labels), width)))


def sparse_arrays(name: str, matrix: csr_array) -> Arrays:
    return {
        f"{name}.values": matrix.data,
        f"{name}.columns": matrix.indices.astype(np.int32),
        f"{name}.bounds": matrix.indptr.astype(np.int32),
    }


def restore_sparse(file: ModelFile, name: str, rows: int, width: int) -> csr_array:
    values = file.array(f"{name}.values", np.float32, None)
    columns = file.array(f"{name}.columns", np.int32, len(values), below=width)
    bounds = file.array(f"{name}.bounds", np.int32, rows + 1, below=len(values) + 1)
    if bounds[0] or (np.diff(bounds) < 0).any():
        raise file.damaged(name)
    return csr_array((values, columns, bounds), shape=(rows, width))


@njit(cache=True, nogil=True)
def _add_product(
    bounds: NDArray[Any],
    columns: NDArray[Any],
    values: NDArray[np.float32],
    weight_bounds: NDArray[Any],
    weight_columns: NDArray[Any],
    weights: NDArray[np.float32],
    sums: NDArray[np.float32],
) -> None:
    for row, row_sums in enumerate(sums):
        for i in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
            column, value = np.uint32(columns[i]), values[i]
            for j in range(np.uint64(weight_bounds[column]), np.uint64(weight_bounds[column + 1])):
                row_sums[np.uint32(weight_columns[j])] += value * weights[j]


@njit(cache=True, nogil=True)
def _column_at(
    bounds: NDArray[Any],
    columns: NDArray[Any],
    values: NDArray[np.float32],
    rows: NDArray[Any],
    column: int,
) -> NDArray[np.float32]:
    found = np.zeros(len(rows), np.float32)
    for i, row in enumerate(rows):
        for j in range(np.uint64(bounds[np.uint32(row)]), np.uint64(bounds[np.uint32(row + 1)])):
            if columns[j] == column:
                found[i] += values[j]
    return found

"""Taking parts of a sparse matrix, and sorting its rows, faster than SciPy does."""

from itertools import pairwise
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array


def keep_columns(rows: csr_array, columns: NDArray[Any], consume: bool = False) -> csr_array:
    """`rows[:, columns]`, without holding the GIL. With `consume`, it overwrites `rows`."""
    outputs = (a if consume else np.empty_like(a) for a in (rows.indices, rows.data))
    return _select(rows, np.arange(rows.shape[0]), columns, *outputs)


def submatrix(rows: csr_array, chosen: NDArray[np.int64], columns: NDArray[Any]) -> csr_array:
    """`rows[chosen][:, columns]`, without a copy of the whole rows in between."""
    size = int((rows.indptr[chosen + 1] - rows.indptr[chosen]).sum())
    outputs = (np.empty(size, a.dtype) for a in (rows.indices, rows.data))
    return _select(rows, chosen, columns, *outputs)


def row_range(rows: csr_array, part: slice) -> csr_array:
    """`rows[part]` without a copy."""
    start, stop, _ = part.indices(rows.shape[0])
    bounds = rows.indptr[start : stop + 1]
    view = csr_array((stop - start, rows.shape[1]), dtype=rows.dtype)
    # The constructor would copy a small slice of a large array.
    view.data, view.indices = (a[bounds[0] : bounds[-1]] for a in (rows.data, rows.indices))
    view.indptr = bounds - bounds[0]
    return view


def _select(
    rows: csr_array, chosen: NDArray[np.int64], columns: NDArray[Any], *outputs: NDArray[Any]
) -> csr_array:
    new_columns = np.full(rows.shape[1], -1, np.int32)
    new_columns[columns] = np.arange(len(columns))
    parts = _keep(rows.indptr, rows.indices, rows.data, chosen, new_columns, *outputs)
    return csr_array(parts, shape=(len(chosen), len(columns)))


def sort_rows(rows: csr_array) -> None:
    """`rows.sort_indices()`, several times faster: a column and its value sort as one int64."""
    bits = rows.data.view(np.uint32)
    for start, end in pairwise(rows.indptr.tolist()):
        packed = np.sort(rows.indices[start:end].astype(np.int64) << 32 | bits[start:end])
        rows.indices[start:end], bits[start:end] = packed >> 32, packed


@njit(cache=True, nogil=True)
def _keep(
    bounds: NDArray[Any],
    columns: NDArray[Any],
    values: NDArray[np.float32],
    chosen: NDArray[np.int64],
    new_columns: NDArray[np.int32],
    kept: NDArray[Any],
    kept_values: NDArray[np.float32],
) -> tuple[NDArray[Any], ...]:
    ends = np.zeros(len(chosen) + 1, bounds.dtype)
    n = np.uint64(0)
    for place, row in enumerate(chosen):
        for i in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
            # Always written, and overwritten if dropped: a branch here would be mispredicted.
            column = new_columns[np.uint32(columns[i])]
            kept[n], kept_values[n] = column, values[i]
            n += np.uint64(column >= 0)
        ends[place + 1] = n
    return kept_values[:n], kept[:n], ends

"""A sparse row times a table of SIMD_BATCH models, with the sums kept in vector registers.

Numba would store an array's running sums back to memory on every step, so these loops are spelled
out as LLVM vectors. LLVM fits them to whatever CPU it runs on.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray
from scipy.sparse import csr_array

SIMD_BATCH = 32
CACHE_LINE = 64  # bytes
_VECTOR = ir.VectorType(ir.FloatType(), SIMD_BATCH)
PREFETCH = 96  # entries ahead; tables outgrow the cache, and this saves a quarter of the time
_FUSED = ("contract",)
_intrinsic: Callable[[Any], Any] = intrinsic  # Numba's stubs miss that callers omit `typing`


def aligned_zeros(rows: int) -> NDArray[np.float32]:
    """A table of SIMD_BATCH columns whose rows start on cache lines."""
    buffer = np.zeros((rows + 1) * SIMD_BATCH, np.float32)
    skip = -buffer.ctypes.data % CACHE_LINE // buffer.itemsize
    return buffer[skip : skip + rows * SIMD_BATCH].reshape(rows, SIMD_BATCH)


def _over_entries(arrays: tuple[Any, ...], step: Callable[..., None]) -> Any:
    """An intrinsic on (columns, values, vector, *tables) that loops over a sparse row.

    `step` gets the builder, the broadcast value, and pointers to the vector and table rows.
    """
    if any(a.dtype != types.float32 for a in arrays[1:]) or any(a.layout != "C" for a in arrays):
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        columns, values, *dense = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        vector, *tables = (builder.bitcast(a.data, _VECTOR.as_pointer()) for a in dense)
        running = cgutils.alloca_once_value(builder, _load(builder, vector))
        zero_mask = ir.Constant(ir.VectorType(ir.IntType(32), SIMD_BATCH), None)
        with cgutils.for_range(builder, columns.nitems) as loop:
            column, value = (
                builder.load(builder.gep(a.data, [loop.index])) for a in (columns, values)
            )
            _prefetch(builder, tables[-1], columns, loop.index)
            broadcast = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
            rows = (builder.gep(table, [column]) for table in tables)
            step(builder, builder.shuffle_vector(broadcast, broadcast, zero_mask), running, *rows)
        builder.store(builder.load(running), vector, align=4)

    return types.void(*arrays), emit


def _prefetch(builder: Any, table: Any, columns: Any, index: Any) -> None:
    """Start reading the table's row for a later entry, or for this one near the end."""
    later = builder.add(index, index.type(PREFETCH))
    later = builder.select(builder.icmp_signed("<", later, columns.nitems), later, index)
    row = builder.gep(table, [builder.load(builder.gep(columns.data, [later]))])
    pointer, number = cgutils.voidptr_t, cgutils.int32_t
    signature = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
    prefetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], signature)
    for offset in range(0, 4 * SIMD_BATCH, CACHE_LINE):
        line = builder.gep(builder.bitcast(row, pointer), [number(offset)])
        builder.call(prefetch, [line, number(0), number(3), number(1)])  # read, keep, data


def _load(builder: Any, pointer: Any) -> Any:
    return builder.load(pointer, align=4)


def _add_product(builder: Any, target: Any, value: Any, *factors: Any) -> None:
    for factor in factors:
        value = builder.fmul(value, _load(builder, factor), flags=_FUSED)
    builder.store(builder.fadd(_load(builder, target), value, flags=_FUSED), target, align=4)


@_intrinsic
def gather(typing: Any, columns: Any, values: Any, sums: Any, table: Any) -> Any:
    """`sums += values @ table[columns]`"""
    return _over_entries(
        (columns, values, sums, table),
        lambda b, value, sums, row: _add_product(b, sums, value, row),
    )


@_intrinsic
def scatter(typing: Any, columns: Any, values: Any, steps: Any, table: Any) -> Any:
    """`table[columns] += outer(values, steps)`"""
    return _over_entries(
        (columns, values, steps, table),
        lambda b, value, steps, row: _add_product(b, row, value, steps),
    )


@_intrinsic
def scatter_scaled(
    typing: Any, columns: Any, values: Any, steps: Any, table: Any, scales: Any
) -> Any:
    """`table[columns] += outer(values, steps) * scales[columns]`"""
    return _over_entries(
        (columns, values, steps, table, scales),
        lambda b, value, steps, row, scale: _add_product(b, row, value, steps, scale),
    )


def multiply(rows: csr_array, table: NDArray[np.float32], squared: bool = False) -> NDArray[Any]:
    """`rows @ table` for a table of SIMD_BATCH columns; `squared` squares the rows first."""
    return _multiply(rows.indptr, rows.indices, rows.data, table, squared)


@njit(cache=True, nogil=True)
def _multiply(
    bounds: NDArray[Any],
    columns: NDArray[Any],
    values: NDArray[np.float32],
    table: NDArray[np.float32],
    squared: bool,
) -> NDArray[np.float32]:
    sums = np.zeros((len(bounds) - 1, SIMD_BATCH), np.float32)
    for i in range(len(sums)):
        row = slice(bounds[i], bounds[i + 1])
        gather(columns[row], values[row] * values[row] if squared else values[row], sums[i], table)
    return sums

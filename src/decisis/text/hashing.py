"""The hash that turns terms into feature ids. Stored models depend on it, so they record HASH."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from decisis.kernel_loading import adapt_numba
from decisis.text.characters import code_points

adapt_numba()  # here, since every job that runs a kernel imports this and Numba

HASH = "fnv1a64-code-points/splitmix-32"
BASIS, PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)  # of FNV-1a
# Strings packed for a kernel: all their code points, and the offsets that separate them.
PackedStrings = tuple[NDArray[np.uint32], NDArray[np.int64]]


@njit(inline="always")
def extend(state: np.uint64, value: np.uint64) -> np.uint64:
    return (state ^ value) * PRIME


@njit(inline="always")
def scramble(state: np.uint64) -> np.uint64:
    """SplitMix64's mixing step, needed because hash tables use only a few of the bits."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return state ^ (state >> np.uint64(27))


def hash_terms(terms: Sequence[str]) -> NDArray[np.uint64]:
    return hash_packed(*pack(terms))


def pack(terms: Sequence[str]) -> PackedStrings:
    bounds = np.zeros(len(terms) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, terms), np.int64, len(terms)), out=bounds[1:])
    return code_points("".join(terms)), bounds


@njit(cache=True, nogil=True)
def hash_packed(points: NDArray[np.uint32], bounds: NDArray[np.int64]) -> NDArray[np.uint64]:
    hashes = np.empty(len(bounds) - 1, np.uint64)
    for i in range(len(hashes)):
        state = BASIS
        for point in points[bounds[i] : bounds[i + 1]]:
            state = extend(state, np.uint64(point))
        hashes[i] = scramble(state)
    return hashes

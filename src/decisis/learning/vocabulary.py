"""The features that a model knows, and TF-IDF vectors over them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.selection import best
from decisis.parallel.threads import in_threads
from decisis.text.counts import MAX_COUNT, Counts

T = TypeVar("T")

# A feature in fewer documents teaches little and may be somebody's name, so no model keeps it.
MIN_DOCUMENTS = 3
SORTED_AT_ONCE = 50_000_000  # features; more are split by hash range, to bound memory

# Weight tables for `vectors`, indexed by a feature's count or by its position in the text.
RAW = np.arange(MAX_COUNT + 1, dtype=np.float32)
SUBLINEAR = (1 + np.log(np.maximum(RAW, 1))).astype(np.float32)
FLAT = np.ones(MAX_COUNT + 1, np.float32)


@dataclass(frozen=True)
class Vocabulary:
    """Sorted feature hashes, each with a weight, which `fit` sets to its IDF."""

    features: NDArray[np.uint32]
    weights: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.features)

    @classmethod
    def fit(
        cls,
        chunks: Sequence[Counts],
        least: int = MIN_DOCUMENTS,
        most: int | None = None,
        groups: NDArray[np.int64] | None = None,
    ) -> "Vocabulary":
        """Keep features that are in `least` documents or more: the `most` commonest, if given.

        Documents with the same number in `groups` count as one, which has all their features.
        """
        runs = [chunk.features for chunk in chunks] if groups is None else _merged(chunks, groups)
        documents = sum(map(len, chunks)) if groups is None else len(runs)
        parts = 2 + sum(map(len, runs)) // SORTED_AT_ONCE

        def frequent(part: int) -> tuple[NDArray[Any], ...]:
            low, high = (part << 32) // parts, ((part + 1) << 32) // parts
            found = np.concatenate([_between(run, low, high) for run in runs])
            found.sort()
            return _repeated(found, least)

        ranges = in_threads(frequent, range(parts))
        features, frequency = map(np.concatenate, zip(*ranges, strict=True))
        if most is not None:
            features, frequency = features[kept := best(frequency, most)], frequency[kept]
        return cls(features, (1 + np.log((1 + documents) / (1 + frequency))).astype(np.float32))

    def columns(self, features: NDArray[np.uint32]) -> NDArray[np.int32]:
        """Each feature's index in the vocabulary, or -1."""
        return _look_up(features, self._slots)

    def vectors(
        self,
        counts: Counts,
        by_count: NDArray[np.float32] = SUBLINEAR,
        by_depth: NDArray[np.float32] = FLAT,
    ) -> csr_array:
        """A row of unit length for each text, or of zeros where no feature is known."""
        columns = self.columns(counts.features)
        parts = _tfidf(
            columns, counts.counts, counts.depths, counts.bounds, self.weights, by_count, by_depth
        )
        return csr_array(parts, shape=(len(counts), len(self)))

    def matrix(self, chunks: Sequence[Counts], *weighting: NDArray[np.float32]) -> csr_array:
        capacity = sum(len(chunk.features) for chunk in chunks)
        return stack_chunks(lambda c: self.vectors(c, *weighting), chunks, capacity, len(self))

    def arrays(self, prefix: str = "vocabulary") -> Arrays:
        return {f"{prefix}.features": self.features, f"{prefix}.weights": self.weights}

    @classmethod
    def restore(cls, file: ModelFile, prefix: str = "vocabulary") -> "Vocabulary":
        features = file.array(f"{prefix}.features", np.uint32, None)
        if (features[1:] <= features[:-1]).any():
            raise file.damaged(prefix)
        return cls(features, file.array(f"{prefix}.weights", np.float32, len(features)))

    @cached_property
    def _slots(self) -> NDArray[np.uint32]:
        return _hash_table(self.features)


def stack_chunks(
    vectors: Callable[[T], csr_array], chunks: Iterable[T], capacity: int, width: int
) -> csr_array:
    """Like `vstack`, without holding all the chunks' rows twice. `capacity` bounds the entries."""
    values, columns = np.empty(capacity, np.float32), np.empty(capacity, np.int32)
    bounds, end = [np.zeros(1, np.int64)], 0
    for rows in in_threads(vectors, chunks):
        values[end : end + rows.nnz], columns[end : end + rows.nnz] = rows.data, rows.indices
        bounds.append(end + rows.indptr[1:].astype(np.int64))
        end += rows.nnz
    ends = np.concatenate(bounds).astype(np.int32 if end < 2**31 else np.int64)
    return csr_array((values[:end], columns[:end], ends), shape=(len(ends) - 1, width))


def _merged(chunks: Sequence[Counts], groups: NDArray[np.int64]) -> list[NDArray[np.uint32]]:
    """Each group's distinct features. Those of a lone document are not copied."""
    members = defaultdict(list)
    documents = (c.features[start:end] for c in chunks for start, end in pairwise(c.bounds))
    for group, features in zip(groups.tolist(), documents, strict=True):
        members[group].append(features)
    return [
        runs[0] if len(runs) == 1 else _repeated(np.sort(np.concatenate(runs)), 1)[0]
        for runs in members.values()
    ]


@njit(cache=True, nogil=True)
def _between(features: NDArray[np.uint32], low: int, high: int) -> NDArray[np.uint32]:
    kept, n = np.empty(len(features) + 1, np.uint32), 0
    for feature in features:
        kept[n] = feature
        n += (low <= feature) & (feature < high)
    return kept[:n].copy()


@njit(cache=True, nogil=True)
def _repeated(ordered: NDArray[np.uint32], least: int) -> tuple[NDArray[Any], ...]:
    """The values that occur at least `least` times in a sorted array, and their counts."""
    values = np.empty(len(ordered) // least + 1, np.uint32)
    lengths = np.empty(len(values), np.int32)
    n = start = 0
    for i in range(1, len(ordered) + 1):
        if i == len(ordered) or ordered[i] != ordered[start]:
            values[n], lengths[n] = ordered[start], i - start
            n += i - start >= least
            start = i
    return values[:n].copy(), lengths[:n].copy()


@njit(cache=True, nogil=True)
def _hash_table(features: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Open addressing. A slot holds a feature and its column plus one, so zero marks it free."""
    size = 16
    while size < 3 * len(features):
        size *= 2
    slots, mask = np.zeros((size, 2), np.uint32), np.uint32(size - 1)
    for column, feature in enumerate(features):
        slot = feature & mask
        while slots[slot, 1]:
            slot = (slot + np.uint32(1)) & mask
        slots[slot, 0], slots[slot, 1] = feature, column + 1
    return slots


@njit(cache=True, nogil=True)
def _look_up(features: NDArray[np.uint32], slots: NDArray[np.uint32]) -> NDArray[np.int32]:
    columns, mask = np.empty(len(features), np.int32), np.uint32(len(slots) - 1)
    # A first pass without branches overlaps its cache misses. It marks collisions with -2.
    for i, feature in enumerate(features):
        column = np.int32(slots[feature & mask, 1]) - 1
        columns[i] = column if (slots[feature & mask, 0] == feature) | (column < 0) else -2
    for i, feature in enumerate(features):
        if columns[i] == -2:
            slot = feature & mask
            while slots[slot, 1] and slots[slot, 0] != feature:
                slot = (slot + np.uint32(1)) & mask
            columns[i] = np.int32(slots[slot, 1]) - 1
    return columns


@njit(cache=True, nogil=True)
def _tfidf(
    columns: NDArray[np.int32],
    counts: NDArray[np.uint8],
    depths: NDArray[np.uint8],
    bounds: NDArray[np.int64],
    weights: NDArray[np.float32],
    by_count: NDArray[np.float32],
    by_depth: NDArray[np.float32],
) -> tuple[NDArray[Any], ...]:
    values, kept = np.empty(len(columns) + 1, np.float32), np.empty(len(columns) + 1, np.int32)
    ends = np.zeros(len(bounds), np.int32)
    n = np.uint64(0)  # unsigned indices spare Numba its check for negative ones
    for row in range(len(bounds) - 1):
        for i in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
            column = columns[i]
            kept[n], values[n] = column, by_count[counts[i]] * by_depth[depths[i]]
            n += np.uint64(column >= 0)
        squares, entries = 1e-30, range(np.uint64(ends[row]), n)
        for i in entries:
            values[i] = value = values[i] * weights[np.uint32(kept[i])]
            squares += value * value
        scale = np.float32(squares**-0.5)
        for i in entries:
            values[i] *= scale
        ends[row + 1] = n
    return values[:n].copy(), kept[:n].copy(), ends

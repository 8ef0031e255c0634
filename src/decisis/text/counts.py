"""Hashed n-gram counts of a batch of texts."""

import mmap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray

from decisis.text.hashing import BASIS, extend, hash_terms, scramble
from decisis.text.tokens import Tokens

MAX_COUNT = 255  # counts and depths are capped here, so that each fits a byte
MIN_MAPPED_BYTES = 1 << 16  # a smaller array is not worth a memory map
DEPTH_STEP = 16  # tokens
_LARGE_TABLE = 1 << 22  # slots; above this a hash table is filled more tightly, to save memory


@dataclass(frozen=True)
class Counts:
    """Each text's distinct features; text `i` has those at `bounds[i]:bounds[i + 1]`.

    `depths` say how far into the text a feature first appears, in steps of DEPTH_STEP tokens.
    """

    features: NDArray[np.uint32]
    counts: NDArray[np.uint8]
    depths: NDArray[np.uint8]
    bounds: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def of_text(self, row: int) -> "Counts":
        part, bounds = slice(*self.bounds[row : row + 2]), self.bounds[row : row + 2]
        return Counts(self.features[part], self.counts[part], self.depths[part], bounds - bounds[0])

    def memory_mapped(self) -> Self:
        """A copy in anonymous memory maps, which go back to the system when they are freed.

        `malloc` would keep the gigabytes that a large corpus's counts took.
        """

        def copied(part: Any) -> Any:
            if isinstance(part, Counts):
                return part.memory_mapped()
            if part.nbytes < MIN_MAPPED_BYTES:
                return part
            # Adjacent private maps merge, so their number stays below the system's limit.
            pages = np.frombuffer(mmap.mmap(-1, part.nbytes, access=mmap.ACCESS_COPY), part.dtype)
            pages[:] = part
            return pages

        return type(self)(**{name: copied(part) for name, part in vars(self).items()})


def count(
    tokens: Tokens, longest: int = 2, extras: Sequence[Sequence[str]] | None = None
) -> Counts:
    """Count n-grams of up to `longest` tokens, and `extras`: named features such as references."""
    return count_hashes(tokens.hashes, tokens.bounds, longest, extras)


def count_hashes(
    hashes: NDArray[np.uint64],
    bounds: NDArray[np.int64],
    longest: int,
    extras: Sequence[Sequence[str]] | None = None,
) -> Counts:
    """`count` for tokens that are numbers already, such as the code points of characters."""
    return Counts(*_count(hashes, bounds, longest, *_hashed(extras, len(bounds) - 1), None))


def count_with_occurrences(
    hashes: NDArray[np.uint64],
    bounds: NDArray[np.int64],
    longest: int,
    extras: Sequence[Sequence[str]] | None = None,
) -> tuple[Counts, list[NDArray[np.int64]]]:
    """Also, for each text, the index among its features of each unigram, bigram... and extra."""
    extra_ids, extra_bounds = _hashed(extras, len(bounds) - 1)
    sizes = np.diff(extra_bounds) + sum((np.diff(bounds) - n).clip(0) for n in range(longest))
    occurrences = np.empty(sizes.sum(), np.int64)
    counts = Counts(*_count(hashes, bounds, longest, extra_ids, extra_bounds, occurrences))
    return counts, np.split(occurrences, sizes.cumsum()[:-1])


def _hashed(
    extras: Sequence[Sequence[str]] | None, texts: int
) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    extras = extras or [()] * texts
    bounds = np.cumsum([0, *map(len, extras)], dtype=np.int64)
    return hash_names([name for names in extras for name in names]), bounds


def hash_names(names: Sequence[str]) -> NDArray[np.uint32]:
    return (hash_terms(names) >> np.uint64(32)).astype(np.uint32)


@njit(cache=True, nogil=True)
def ngrams(hashes: NDArray[np.uint64], longest: int) -> NDArray[np.uint32]:
    """Cell `[n, i]` is the feature of `n + 1` tokens from `i`; the last `n` cells are unused."""
    features = np.zeros((longest, len(hashes)), np.uint32)
    states = np.full(len(hashes), BASIS)
    for n in range(longest):
        row, later = features[n], hashes[n:]
        for i in range(len(later)):
            states[i] = scramble(extend(states[i], later[i]))
            row[i] = states[i] >> np.uint64(32)
    return features


@njit(cache=True, nogil=True)
def _count(
    hashes: NDArray[np.uint64],
    bounds: NDArray[np.int64],
    longest: int,
    extras: NDArray[np.uint32],
    extra_bounds: NDArray[np.int64],
    occurrences: NDArray[np.int64] | None,
) -> tuple[NDArray[Any], ...]:
    """Counts each text in an open-addressing hash table, whose slots index the output arrays.

    Index 0 marks a free slot and holds the feature that is sought, so one test ends the search.
    Whether a feature is new cannot be predicted, so no branch depends on it.
    """
    capacity = len(hashes) * longest + len(extras) + 1
    features = np.empty(capacity, np.uint32)
    counts, depths = np.zeros(capacity, np.uint8), np.empty(capacity, np.uint8)
    ends = np.zeros(len(bounds), np.int64)
    n, seen = np.uint32(1), 0
    for t in range(len(bounds) - 1):
        grams = ngrams(hashes[bounds[t] : bounds[t + 1]], longest)
        extra_ids = extras[extra_bounds[t] : extra_bounds[t + 1]]
        size, entries = 16, grams.size + len(extra_ids)
        while size <= min(3 * entries, max(entries + entries // 4, _LARGE_TABLE)):
            size *= 2
        slots, mask = np.zeros(size, np.uint32), np.uint32(size - 1)
        for order in range(longest + 1):  # the last pass counts the extras
            run = extra_ids if order == longest else grams[order, : max(0, grams.shape[1] - order)]
            for i, feature in enumerate(run):
                slot, features[0] = feature & mask, feature
                while features[slots[slot]] != feature:
                    slot = (slot + np.uint32(1)) & mask
                is_new = np.uint32(slots[slot] == 0)
                slots[slot] = index = np.uint32(slots[slot] + is_new * n)
                features[n] = feature
                depths[n] = MAX_COUNT if order == longest else min(i // DEPTH_STEP, MAX_COUNT)
                n = np.uint32(n + is_new)
                counts[index] += counts[index] < MAX_COUNT
                if occurrences is not None:
                    occurrences[seen] = index - 1 - ends[t]
                    seen += 1
        ends[t + 1] = n - 1
    return features[1:n].copy(), counts[1:n].copy(), depths[1:n].copy(), ends

"""A text's sketch: the 16-bit hashes of its words, sorted. The text cannot be read back from it.

A hash's range tells its kind: plain word, possible name (capitalised or Chinese), number or
placeholder. Stores keep sketches, so a change here needs a migration.
"""

from collections.abc import Sequence
from functools import cache
from math import ceil

import numpy as np
from numba import njit
from numpy.typing import NDArray

from decisis.text.characters import FIRST_HAN, LAST_HAN, LETTER, character_classes, code_points
from decisis.text.hashing import BASIS, extend, hash_terms, scramble
from decisis.text.normalising import normalise

FIRST_NAME, FIRST_NUMBER, FIRST_PLACEHOLDER, _END = 28 << 10, 48 << 10, 60 << 10, 64 << 10
_HASH = np.dtype("<u2")
_MAX_REPEATS = 8  # of one number, each counted: most days and months also number a paragraph
# What anonymisers put in place of a name, besides initials and runs of one letter.
_PLACEHOLDERS = """
anonymised anonymized anonymous redacted removed omitted withheld deleted name names address
applicant appellant claimant plaintiff defendant respondent witness person party child doe roe
név neve nevű cím címe szám száma felperes alperes vádlott terhelt sértett tanú személy
某 甲 乙 丙 丁
"""


def sketch(text: str) -> bytes:
    cleaned = normalise(text).text.replace("İ", "I")  # the only letter that grows when lowered
    points, lowered = code_points(cleaned), code_points(cleaned.lower())
    found = _mark_words(points, lowered, character_classes(), _placeholders())
    return np.flatnonzero(found).astype(_HASH).tobytes()


def hashes(stored: bytes) -> NDArray[np.uint16]:
    return np.frombuffer(stored, _HASH)


def size_of(stored: bytes) -> int:
    """How many distinct words and numbers the text has."""
    return int(hashes(stored).searchsorted(np.uint16(FIRST_PLACEHOLDER)))


class Sketches:
    """Many sketches, among which to find the possible versions of a text."""

    def __init__(self, stored: Sequence[bytes]) -> None:
        self._joined = hashes(b"".join(stored))
        self._starts = np.cumsum([0, *map(len, stored)], dtype=np.int64) // _HASH.itemsize
        self._sizes = np.fromiter(map(size_of, stored), np.int64)

    def nested_with(
        self, other: bytes, but: int, share: float, *, or_longer: bool = False
    ) -> list[int]:
        """Those that have all `but` so many of `other`'s words and numbers, or the reverse.

        What the two have in common must also be a `share` of each, or with `or_longer` of `other`
        alone. Otherwise a text of a few words would be nested with every other.
        """
        words = hashes(other)[: size_of(other)]
        stored = self._joined, self._starts, self._sizes
        least, share_of_stored = max(1, ceil(share * len(words))), 0.0 if or_longer else share
        return np.flatnonzero(_nested(*stored, words, but, least, share_of_stored)).tolist()


@cache
def _placeholders() -> NDArray[np.uint64]:
    """A table by the low bits of each word's hash; no two of the words share them."""
    table, known = np.zeros(_END, np.uint64), hash_terms(_PLACEHOLDERS.split())
    table[known % _END] = known
    return table


@njit(cache=True, nogil=True)
def _mark_words(
    text: NDArray[np.uint32],
    lowered: NDArray[np.uint32],
    classes: NDArray[np.uint8],
    placeholders: NDArray[np.uint64],
) -> NDArray[np.bool_]:
    found, at = np.zeros(_END, np.bool_), 0
    while at < len(text):
        start, first, state = at, lowered[at], extend(BASIS, np.uint64(lowered[at]))
        number, han = 48 <= first <= 57, FIRST_HAN <= first <= LAST_HAN
        at += 1
        if not (number or classes[first] == LETTER):
            continue
        repeated, capitals = True, text[start] != first
        while at < len(text) and not han:
            point = lowered[at]
            letter = classes[point] > 0 and not FIRST_HAN <= point <= LAST_HAN
            if not (48 <= point <= 57 if number else letter):
                break
            repeated, capitals = repeated and point == first, capitals and text[at] != point
            state = extend(state, np.uint64(point))
            at += 1
        word = scramble(state)
        initials = not han and (repeated or at - start <= (3 if capitals else 2))
        if number:
            for _ in range(_MAX_REPEATS if at - start > 1 else 1):
                slot = FIRST_NUMBER + np.int64(word % np.uint64(FIRST_PLACEHOLDER - FIRST_NUMBER))
                if not found[slot]:
                    break
                word = scramble(word)
        elif initials or placeholders[word % np.uint64(_END)] == word:
            slot = FIRST_PLACEHOLDER + np.int64(word % np.uint64(_END - FIRST_PLACEHOLDER))
        elif han or text[start] != first:
            slot = FIRST_NAME + np.int64(word % np.uint64(FIRST_NUMBER - FIRST_NAME))
        else:
            slot = np.int64(word % np.uint64(FIRST_NAME))
        found[slot] = True
    return found


@njit(cache=True, nogil=True)
def _nested(
    joined: NDArray[np.uint16],
    starts: NDArray[np.int64],
    sizes: NDArray[np.int64],
    other: NDArray[np.uint16],
    but: int,
    least_shared: int,
    share_of_stored: float,
) -> NDArray[np.bool_]:
    """Walks both sorted lists, and stops once too many hashes are in only one of them."""
    nested = np.zeros(len(sizes), np.bool_)
    for row, size in enumerate(sizes):
        needed = max(least_shared, ceil(share_of_stored * size))
        spare_here, spare_there = size - needed, len(other) - needed
        i, j, only_here, only_there = 0, 0, 0, 0
        while (
            only_here <= spare_here
            and only_there <= spare_there
            and min(only_here, only_there) <= but
        ):
            a = joined[starts[row] + i] if i < size else _END
            b = other[j] if j < len(other) else _END
            if min(a, b) == _END:
                nested[row] = True
                break
            only_here, only_there = only_here + (a < b), only_there + (b < a)
            i, j = i + (a <= b), j + (b <= a)
    return nested

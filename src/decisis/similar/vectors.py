"""Pruned TF-IDF vectors over hashed terms. With no vocabulary, documents can come and go.

A term is a 32-bit integer: its hash bucket in the high bits, its count or weight in the low ones.
Any bytes are thus a valid vector, so a damaged file cannot make the kernel read out of bounds.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numba import njit
from numpy.typing import NDArray

from decisis.learning.simd import SIMD_BATCH, gather
from decisis.learning.vocabulary import SUBLINEAR
from decisis.text.counts import count, ngrams
from decisis.text.hashing import hash_terms
from decisis.text.tokens import Tokens

VALUE_BITS = 12
MAX_VALUE = (1 << VALUE_BITS) - 1
BUCKETS = 1 << (32 - VALUE_BITS)
MAX_TERMS = 255  # kept for each document, so that one byte can number them
TERM_DTYPE = np.dtype("<u4")
# A term in very few documents is mostly a name or a typo, so its weight is shrunk. The share
# lowers the threshold in a small index, where every term is rare.
RARE_DOCUMENTS, RARE_SHARE = 5, 0.002

Terms = NDArray[np.uint32]


def count_terms(tokens: Tokens, references: Sequence[Sequence[str]]) -> list[Terms]:
    """Each text's words and law references with their counts, one term to a bucket."""
    counted = count(tokens, 1, references)
    terms = counted.features & ~np.uint32(MAX_VALUE) | counted.counts
    ordered = (np.sort(terms[start:end]) for start, end in pairwise(counted.bounds))
    return [row[np.diff(row >> VALUE_BITS, append=BUCKETS) > 0] for row in ordered]


@dataclass
class DocumentFrequencies:
    """How many of the `documents` have a term in each bucket."""

    buckets: NDArray[np.int32]
    documents: int

    def add(self, terms: Terms, sign: int = 1) -> None:
        self.buckets[terms >> VALUE_BITS] += sign
        self.documents += sign

    def of_words(self, terms: Sequence[str]) -> list[int]:
        """About how many documents have each of these stems."""
        features = ngrams(hash_terms(terms), 1)[0]
        return self.buckets[features >> VALUE_BITS].tolist()

    def vector(self, terms: Terms) -> Terms:
        """The highest-weighted of the counted `terms`, scaled to unit length."""
        frequency = np.clip(self.buckets[terms >> VALUE_BITS], 1, max(1, self.documents))
        # The square root flattens IDF, to favour a field of law's words over those of one case.
        idf = np.sqrt(np.log((max(1, self.documents) + 1) / (frequency + 0.5)))
        shrinkage = frequency / (frequency + min(RARE_DOCUMENTS, RARE_SHARE * self.documents))
        weights = SUBLINEAR[terms.astype(np.uint8)] * idf * shrinkage
        kept = _highest(weights, MAX_TERMS)
        quantised = np.rint(MAX_VALUE * weights[kept] / np.linalg.norm(weights[kept]))
        return terms[kept] & ~np.uint32(MAX_VALUE) | quantised.astype(np.uint32)


def _highest(weights: NDArray[np.float64], most: int) -> NDArray[np.int64]:
    """The places of the `most` highest, in order, without a sort. Of equal ones the first stay."""
    if len(weights) <= most:
        return np.arange(len(weights))
    least = np.partition(weights, -most)[-most]
    kept = weights > least
    kept[np.flatnonzero(weights == least)[: most - np.count_nonzero(kept)]] = True
    return np.flatnonzero(kept)


@njit(cache=True, nogil=True)
def cosines(
    query: Terms, vectors: Terms, starts: NDArray[np.int64], ends: NDArray[np.int64]
) -> NDArray[np.float64]:
    """The query's cosine with each of `vectors[start:end]`."""
    shift, mask = np.uint32(VALUE_BITS), np.uint32(MAX_VALUE)
    # One byte a bucket keeps this table in the CPU cache. Slot 0 is for terms not in the query.
    slots, weights = np.zeros(BUCKETS, np.uint8), np.zeros(MAX_TERMS + 1, np.uint32)
    for slot, term in enumerate(query[:MAX_TERMS], 1):
        slots[term >> shift], weights[slot] = slot, term & mask
    scores = np.zeros(len(starts))
    for row in range(len(starts)):
        total = np.uint64(0)
        for term in vectors[starts[row] : ends[row]]:
            total += weights[slots[term >> shift]] * (term & mask)
        scores[row] = total / MAX_VALUE**2
    return scores


def cosines_of_each(
    queries: Sequence[Terms], vectors: Terms, starts: NDArray[np.int64], ends: NDArray[np.int64]
) -> NDArray[np.float64]:
    """A row of `cosines` for each of up to SIMD_BATCH queries, which share one pass."""
    if len(queries) == 1:  # twice as fast alone
        return cosines(queries[0], vectors, starts, ends)[np.newaxis]
    joined = np.concatenate(queries)
    buckets, rows = np.unique(joined >> VALUE_BITS, return_inverse=True)
    slots = np.zeros(BUCKETS, np.uint16)
    slots[buckets] = np.arange(1, len(buckets) + 1)
    weights = np.zeros((len(buckets) + 1, SIMD_BATCH), np.float32)
    weights[rows + 1, np.repeat(range(len(queries)), list(map(len, queries)))] = joined & MAX_VALUE
    return _cosines_of_batch(slots, weights, len(queries), vectors, starts, ends)


@njit(cache=True, nogil=True)
def _cosines_of_batch(
    slots: NDArray[np.uint16],
    weights: NDArray[np.float32],
    queries: int,
    vectors: Terms,
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
) -> NDArray[np.float64]:
    """The sums are whole numbers up to about MAX_VALUE ** 2, which float32 holds exactly."""
    shift, mask = np.uint32(VALUE_BITS), np.uint32(MAX_VALUE)
    scores, totals = np.zeros((queries, len(starts))), np.zeros(SIMD_BATCH, np.float32)
    shared, values = np.zeros(MAX_TERMS, np.int32), np.zeros(MAX_TERMS, np.float32)
    for row in range(len(starts)):
        totals[:], found = 0, np.uint64(0)
        for term in vectors[starts[row] : ends[row]][:MAX_TERMS]:
            shared[found], values[found] = slots[term >> shift], term & mask
            found += np.uint64(slots[term >> shift] > 0)
        gather(shared[:found], values[:found], totals, weights)
        for query in range(queries):
            scores[query, row] = np.float64(totals[query]) / MAX_VALUE**2
    return scores

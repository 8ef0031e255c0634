"""Groups of near-duplicate documents, such as a decision and its copy with another header.

Two documents are near-duplicates if they share half of their features, each weighed by its IDF.
The weights keep formulaic documents apart: their common wording counts for little, and their own
names, places and dates for much. The share is estimated by one-permutation MinHash (Li, Owen and
Zhang, 2012), so the work for each document is fixed once its features have been read.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import coo_array

from decisis.parallel.threads import in_threads
from decisis.text.counts import Counts

MIN_SIMILARITY = 0.5
BINS = 128  # in a signature; a similarity's standard error is then below 0.05
EMPTY = np.uint32(2**32 - 1)  # in a bin that none of a document's features fell into


def near_duplicate_groups(
    chunks: Sequence[Counts], related: NDArray[np.integer] | None = None
) -> NDArray[np.int64]:
    """Each document's group, numbered from 0 in order of appearance.

    Documents with the same number in `related`, such as an appeal and its first instance, are
    put in one group too.
    """
    signatures = np.concatenate([*in_threads(lambda c: _signatures(c.features, c.bounds), chunks)])
    # A document is compared with one neighbour among those that agree with it in a bin. Ordering
    # by the sum first makes neighbours of equal signatures, however common their features are.
    by_sum = np.argsort(signatures.sum(axis=1, dtype=np.uint64), kind="stable")
    signatures = signatures[by_sum]
    weights = np.stack([_weights(column) for column in signatures.T], axis=1)

    def similar_pairs(column: NDArray[np.uint32]) -> NDArray[np.int64]:
        pairs = _neighbours(column)
        pairs = pairs[:, column[pairs[0]] != EMPTY]
        return by_sum[pairs[:, _similarities(pairs, signatures, weights) >= MIN_SIMILARITY]]

    links = [*in_threads(similar_pairs, signatures.T)]
    if related is not None:
        links.append(_neighbours(related))
    return linked_groups(np.concatenate(links, axis=1), len(signatures))


def linked_groups(links: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """The group of each of `count` items. `links` has a column for each pair that shares one."""
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(links.shape[1], bool), tuple(links)), shape=(count, count))
    return connected_components(graph, directed=False)[1].astype(np.int64)


def _neighbours(values: NDArray[np.integer]) -> NDArray[np.int64]:
    """Two rows of indices, which pair each value with the next that equals it."""
    order = np.argsort(values, kind="stable")
    return np.stack([order[:-1], order[1:]])[:, values[order[:-1]] == values[order[1:]]]


def _weights(column: NDArray[np.uint32]) -> NDArray[np.float32]:
    """The IDF of each document's feature in one bin."""
    _, which, frequency = np.unique(column, return_inverse=True, return_counts=True)
    idf = 1 + np.log((1 + len(column)) / (1 + frequency))
    return np.where(column == EMPTY, 0, idf[which]).astype(np.float32)


@njit(cache=True, nogil=True)
def _signatures(features: NDArray[np.uint32], bounds: NDArray[np.int64]) -> NDArray[np.uint32]:
    """Each document's least feature hash in each bin."""
    signatures = np.full((len(bounds) - 1, BINS), EMPTY)
    for row, signature in enumerate(signatures):
        for feature in features[bounds[row] : bounds[row + 1]]:
            signature[feature % BINS] = min(signature[feature % BINS], feature)
    return signatures


@njit(cache=True, nogil=True, fastmath=True)
def _similarities(
    pairs: NDArray[np.int64], signatures: NDArray[np.uint32], weights: NDArray[np.float32]
) -> NDArray[np.float32]:
    """Weighted Jaccard similarity. The lesser of two hashes is a sample of the pair's union."""
    similarities = np.empty(pairs.shape[1], np.float32)
    for i in range(len(similarities)):
        a, b = pairs[0, i], pairs[1, i]
        shared = total = np.float32(0)
        for k in range(BINS):
            one, other, weight, other_weight = (
                signatures[a, k],
                signatures[b, k],
                weights[a, k],
                weights[b, k],
            )
            total += weight if one <= other else other_weight
            shared += weight if one == other else np.float32(0)
        similarities[i] = shared / total
    return similarities

"""Offences without examples: a nearest-centroid classifier made from their descriptions.

An offence's name, the terms of its conduct and its accounts make one TF-IDF vector. Naive Bayes,
ridge regression and SVMs on the same texts were no more accurate, and worse on rare offences.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.judgment.charges.written_texts import BY_COUNT, count_texts, written_texts
from decisis.judgment.facts.charge_ngrams import case_vectors
from decisis.learning.vocabulary import FLAT, Vocabulary
from decisis.text.counts import Counts

NAME_REPEATS = 3  # a name's words say more than any other term of the description
HALLMARK_WEIGHT = 0.2  # of a second unit vector, made of the name and the hallmarks alone
RARITY_POWER = 0.8  # of an n-gram's inverse frequency among the offences
BOILERPLATE_WEIGHT = 0.3  # of an n-gram that cases of any kind have, such as 被告 or 鉴定
NARRATIVE_WEIGHT = 0.7  # of an n-gram that only accounts have, which may be there by chance
# The logit is linear in the root of the similarity and in the level of commonness. The root keeps
# a long, typical account from making the classifier certain.
SIMILARITY_WEIGHT, COMMONNESS_WEIGHT = 28.0, 0.45
# A few words resemble a short description by chance: 骗取 alone is nearer to 骗取出境证件 than to
# 诈骗. So the logit gains a description's log size, with a weight that peaks for a case of a few
# known n-grams and fades as the case grows.
SIZE_WEIGHT, FEW_NGRAMS = 55, 5


@dataclass(frozen=True)
class DescribedOffences:
    """`centroids` has a row for each n-gram of the `vocabulary` and a unit column for each name."""

    names: list[str]
    log_prior: NDArray[np.float32]
    vocabulary: Vocabulary
    centroids: csr_array
    log_sizes: NDArray[np.float32]  # of the centroids, in n-grams, against the largest

    def vectors(self, ngrams: Counts) -> csr_array:
        return case_vectors(self.vocabulary, ngrams, BY_COUNT)

    def similarities(self, rows: csr_array) -> NDArray[np.float32]:
        """The cosine between each of the cases' `vectors` and each offence's description."""
        return _product(rows, self.centroids)

    def log_probabilities(self, ngrams: Counts) -> NDArray[np.float32]:
        """Over the offences, given that the facts are those of one."""
        rows = self.vectors(ngrams)
        known = np.diff(rows.indptr).astype(np.float32)
        brevity = SIZE_WEIGHT * known / (known + FEW_NGRAMS) ** 2
        scores = np.sqrt(self.similarities(rows))
        scores *= SIMILARITY_WEIGHT
        scores += np.outer(brevity, self.log_sizes)
        return _normalised(scores + self.log_prior)

    def weights(self, offence: int) -> NDArray[np.float32]:
        """Its similarity is the product of these with a case's row of `vectors`."""
        return self.centroids[:, [offence]].toarray().ravel()


@cache
def described_offences() -> DescribedOffences:
    written = written_texts()
    described = written.descriptions
    brief = [f"{each.offence}\n{each.hallmarks}" for each in described]
    terms = [f"{each.offence}\n" * NAME_REPEATS + each.conduct for each in described]
    whole = ["\n".join([own, *each.accounts]) for own, each in zip(terms, described, strict=True)]
    counts, vocabulary = count_texts([*brief, *terms, *whole, "\n".join(written.boilerplate)])
    briefs, term_lists, wholes, boilerplate = (
        slice(part * len(described), (part + 1) * len(described)) for part in range(4)
    )
    present = vocabulary.vectors(counts)

    def texts_with(part: slice) -> NDArray[np.int64]:
        return np.bincount(present[part].indices, minlength=len(vocabulary))

    weights = np.log((len(described) + 1) / (texts_with(wholes) + 1)) ** RARITY_POWER
    weights[texts_with(boilerplate) > 0] *= BOILERPLATE_WEIGHT
    weights[texts_with(briefs) + texts_with(term_lists) == 0] *= NARRATIVE_WEIGHT
    vocabulary = replace(vocabulary, weights=weights.astype(np.float32))
    centroids = vocabulary.vectors(counts)[wholes]
    centroids += np.float32(HALLMARK_WEIGHT) * vocabulary.vectors(counts, FLAT)[briefs]
    sizes = np.diff(centroids.indptr)
    centroids.data /= np.repeat(np.sqrt(centroids.power(2).sum(axis=1)), sizes)
    commonness = np.array([each.commonness for each in described], np.float32)
    return DescribedOffences(
        names=[each.offence for each in described],
        log_prior=_normalised(COMMONNESS_WEIGHT * commonness),
        vocabulary=vocabulary,
        centroids=centroids.T.tocsr(),
        log_sizes=np.log(sizes / sizes.max(), dtype=np.float32),
    )


def _normalised(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    # No logit exceeds SIMILARITY_WEIGHT, so the exponential cannot overflow.
    return logits - np.log(np.exp(logits).sum(axis=-1, keepdims=True))


def _product(left: csr_array, right: csr_array) -> NDArray[np.float32]:
    """SciPy would build a sparse result first, which is slower."""
    sums = np.zeros((left.shape[0], right.shape[1]), np.float32)
    rows, columns = ((each.indptr, each.indices, each.data) for each in (left, right))
    _add_product(rows, columns, sums)
    return sums


@njit(cache=True, nogil=True)
def _add_product(
    left: tuple[NDArray[Any], ...], right: tuple[NDArray[Any], ...], sums: NDArray[np.float32]
) -> None:
    (bounds, columns, values), (starts, offences, weights) = left, right
    for case, row in enumerate(sums):
        for i in range(bounds[case], bounds[case + 1]):
            value, column = values[i], columns[i]
            # Unsigned indices spare Numba its check for negative ones.
            for j in range(np.uint32(starts[column]), np.uint32(starts[column + 1])):
                row[np.uint32(offences[j])] += value * weights[j]

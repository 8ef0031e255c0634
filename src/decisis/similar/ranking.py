"""Ranking by cosine and amounts, and reranking by the query's likely subjects."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from decisis.similar.analysis import Profile
from decisis.similar.file import IndexFile, facet_key
from decisis.similar.vectors import TERM_DTYPE, DocumentFrequencies, Terms, cosines_of_each

SHORTLIST_SIZE = 100  # documents that are reranked; each one's labels are read from the file
NEIGHBOURS = 30  # the nearest labelled documents vote on the query's subjects
VOTE_POWER = 4  # a vote weighs cosine ** VOTE_POWER, so the very nearest count most
SUBJECT_WEIGHT = 2 / 3  # the share of its cosine that a document on other subjects loses
MIN_COSINE = 0.01  # below it a document is unrelated, and is not returned
AMOUNT_WEIGHT = 0.5  # the share of its cosine that a case with a quite different amount loses
UNSTATED = 0.25  # a case without the amount counts like one with a quarter of it


@dataclass(frozen=True)
class Vectors:
    """All of one revision, in memory. Row i is `terms[bounds[i]:bounds[i + 1]]`."""

    revision: str
    frequencies: DocumentFrequencies
    numbers: NDArray[np.int64]
    bounds: NDArray[np.int64]
    terms: Terms
    amounts: NDArray[np.float64]

    @classmethod
    def of(cls, file: IndexFile) -> "Vectors":
        numbers, ends, amounts, joined = [], [0], list[float](), bytearray()
        query = "SELECT number, terms, money, drugs FROM vectors JOIN figures USING (number)"
        for number, terms, money, drugs in file.connection.execute(query):
            joined += terms
            numbers.append(number)
            amounts += money, drugs
            ends.append(len(joined) // TERM_DTYPE.itemsize)
        return cls(
            file.header.revision,
            file.frequencies(),
            np.array(numbers, np.int64),
            np.array(ends, np.int64),
            np.frombuffer(joined, TERM_DTYPE),
            np.array(amounts, np.float64).reshape(-1, 2),
        )

    def scores(
        self, queries: Sequence[Profile], among: NDArray[np.bool_]
    ) -> Iterator[NDArray[np.float64]]:
        """By document number: how close each of `among` is in wording and amount, else 0.

        Takes up to SIMD_BATCH queries.
        """
        rows = np.flatnonzero(among[self.numbers])
        vectors = [self.frequencies.vector(query.terms) for query in queries]
        cosines = cosines_of_each(vectors, self.terms, self.bounds[rows], self.bounds[rows + 1])
        numbers = self.numbers[rows]
        for query, found in zip(queries, cosines, strict=True):
            money, drugs = query.amounts
            if amount := drugs or money:  # where there are drugs, the law goes by their weight
                theirs = self.amounts[rows, int(drugs > 0)]
                ratio = amount_ratios(theirs, amount)
                found *= 1 - AMOUNT_WEIGHT * (1 - np.sqrt(np.where(theirs > 0, ratio, UNSTATED)))
            scores = np.zeros(len(among))
            scores[numbers] = found
            yield scores


def amount_ratios(amounts: NDArray[np.float64], other: float) -> NDArray[np.float64]:
    """The smaller over the larger."""
    return np.minimum(amounts, other) / np.maximum(amounts, other)


def best_first(numbers: NDArray[np.int64], scores: NDArray[np.float64], most: int) -> list[int]:
    """Ties keep the order of `numbers`, so that pages never overlap."""
    if len(numbers) > most > 0:
        numbers = numbers[scores[numbers] >= np.partition(scores[numbers], -most)[-most]]
    return numbers[np.argsort(-scores[numbers], kind="stable")[:most]].tolist()


def rerank_by_subjects(
    similarities: Sequence[float], labels: Sequence[Sequence[str]], predicted: Mapping[str, float]
) -> list[float]:
    """New scores for a shortlist, whose `similarities` are in descending order.

    The probability that the query has a subject is that subject's share of the neighbours' votes,
    averaged with a model's `predicted` probability if there is one.
    """
    keys = [_keys(*names) for names in labels]
    votes = [(c**VOTE_POWER, names) for c, names in zip(similarities, keys, strict=True) if names]
    votes = votes[:NEIGHBOURS]
    if not votes:
        return list(similarities)
    total, vote_share = sum(weight for weight, _ in votes), 0.5 if predicted else 1
    probabilities = defaultdict(float, {facet_key(n): score / 2 for n, score in predicted.items()})
    for weight, names in votes:
        for name in names:
            probabilities[name] += vote_share * weight / total
    shares_a_subject = {
        names: 1 - prod([1 - probabilities[name] for name in names]) for names in set(keys)
    }
    # An unlabelled document gets its neighbours' mean, so that it is not treated as off-topic.
    shares_a_subject[()] = sum(weight * shares_a_subject[names] for weight, names in votes) / total
    return [
        cosine * (1 - SUBJECT_WEIGHT * (1 - shares_a_subject[names]))
        for cosine, names in zip(similarities, keys, strict=True)
    ]


@lru_cache(4096)
def _keys(*labels: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(facet_key, labels)))

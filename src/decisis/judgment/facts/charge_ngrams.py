"""The n-grams that a charge is predicted from. Among several defendants, they differ for each.

The clauses that tell one defendant's acts count in two ways. They weigh more, which helps any
model. And they and the other clauses are counted again as n-grams of their own, from which a model
learns that a word means one thing of this person and another of an accomplice.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.judgment.facts.characters import Characters
from decisis.judgment.facts.reading import Facts
from decisis.judgment.hyperparameters import ChargeSvm, OwnActs
from decisis.learning.vocabulary import Vocabulary
from decisis.text.counts import Counts

# Added to a symbol, these make it a different one.
_SUBJECT, _LEADER, _FOLLOWER, _BACKGROUND = (n << 24 for n in (1, 2, 3, 4))


@dataclass(frozen=True)
class ChargeNgrams(Counts):
    acts: Counts  # of the clauses that set each case's defendant apart; none if there is only one

    @classmethod
    def of(cls, cases: Sequence[Facts]) -> Self:
        plain = Characters.of(cases)
        acts = plain.within([facts.own_acts for facts in cases])
        symbols = with_roles(plain, cases)
        if symbols is not plain:
            background = Characters.of_texts([facts.background for facts in cases])
            symbols = Characters.joined([symbols, background.shifted([_BACKGROUND] * len(cases))])
        counts = symbols.counts(ChargeSvm.longest_ngram)
        return cls(**vars(counts), acts=acts.counts(ChargeSvm.longest_ngram))


def with_roles(plain: Characters, cases: Sequence[Facts]) -> Characters:
    """`plain`, and after each case's text its defendant's clauses again, in other symbols."""
    if not any(facts.source.own for facts in cases):
        return plain
    # An indictment names the chief offender first.
    ranks = [_LEADER if facts.defendants[:1] == [facts.defendant] else _FOLLOWER for facts in cases]
    told = plain.within([facts.own_clauses for facts in cases]).shifted([_SUBJECT] * len(cases))
    acts = plain.within([facts.own_acts for facts in cases]).shifted(ranks)
    return Characters.joined([plain, told, acts])


def case_vectors(
    vocabulary: Vocabulary, ngrams: Counts, by_count: NDArray[np.float32]
) -> csr_array:
    """`vocabulary.vectors`, with more weight on the defendant's own acts."""
    rows = vocabulary.vectors(ngrams, by_count)
    if not isinstance(ngrams, ChargeNgrams) or not len(ngrams.acts.features):
        return rows
    acts = vocabulary.vectors(ngrams.acts, by_count)
    sizes = np.diff(ngrams.acts.bounds)
    weights = OwnActs.weight * sizes / (sizes + OwnActs.few_ngrams)
    acts.data *= np.repeat(weights, np.diff(acts.indptr))
    rows = rows + acts
    rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(rows.indptr))
    return rows

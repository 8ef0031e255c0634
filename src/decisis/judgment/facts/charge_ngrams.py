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
from decisis.learning.sparse import sort_rows
from decisis.learning.vocabulary import Vocabulary
from decisis.text.counts import Counts

# Added to a symbol, these make it a different one. An indictment names the chief offender first,
# so that person's are different again.
_ACTS, _BACKGROUND, _NAMED_FIRST = 1 << 24, 1 << 25, 1 << 26


@dataclass(frozen=True)
class ChargeNgrams(Counts):
    acts: Counts  # of the clauses that set each case's defendant apart; none if there is only one

    @classmethod
    def of(cls, cases: Sequence[Facts]) -> Self:
        symbols = Characters.of(cases)
        acts = symbols.within([facts.own_acts for facts in cases])
        if any(facts.source.own for facts in cases):
            background = Characters.of_texts([facts.background for facts in cases])
            parts = [symbols, _marked(acts, _ACTS, cases), _marked(background, _BACKGROUND, cases)]
            symbols = Characters.joined(parts)
        counts = symbols.counts(ChargeSvm.longest_ngram)
        return cls(**vars(counts), acts=acts.counts(ChargeSvm.longest_ngram))


def located_symbols(facts: Facts) -> Characters:
    """The symbols of one case's n-grams that have a place in its text: all but the background."""
    plain = Characters.of([facts])
    return Characters.joined([plain, _marked(plain.within([facts.own_acts]), _ACTS, [facts])])


def _marked(symbols: Characters, mark: int, cases: Sequence[Facts]) -> Characters:
    return symbols.shifted(
        [mark + _NAMED_FIRST * (f.defendants[:1] == [f.defendant]) for f in cases]
    )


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
    sort_rows(rows)  # or `power` would, more slowly
    rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(rows.indptr))
    return rows

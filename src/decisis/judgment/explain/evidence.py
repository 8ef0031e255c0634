"""The passages behind a charge."""

import numpy as np

from decisis.judgment.arrays import Floats
from decisis.judgment.facts.charge_ngrams import ChargeNgrams, case_vectors, located_symbols
from decisis.judgment.facts.reading import Facts
from decisis.judgment.hyperparameters import ChargeSvm
from decisis.learning.answers import Passage
from decisis.learning.evidence import Sentences
from decisis.learning.vocabulary import FLAT, Vocabulary
from decisis.text.counts import ngrams
from decisis.text.rewriting import starts_before

SHORTEST, LONGEST = 8, 150  # characters of a passage


def evidence(text: str, facts: Facts, vocabulary: Vocabulary, weights: Floats) -> list[Passage]:
    """What an n-gram adds to the charge's score is split evenly among its occurrences."""
    characters, longest = located_symbols(facts), ChargeSvm.longest_ngram
    if not len(characters.symbols):
        return []
    row = case_vectors(vocabulary, ChargeNgrams.of([facts]), FLAT)
    added = np.zeros(row.shape[1] + 1)  # unknown n-grams have the column -1, and add nothing
    added[row.indices] = row.data * weights[row.indices]
    starts = starts_before(facts.edits, characters.offsets)
    counts = [len(starts) - n for n in range(longest)]  # of the n-grams of each length
    by_length = zip(ngrams(characters.symbols.astype(np.uint64), longest), counts, strict=True)
    columns = vocabulary.columns(np.concatenate([h[:n] for h, n in by_length]))
    shares = added[columns] / np.bincount(columns + 1)[columns + 1]
    offsets = np.concatenate([starts[:n] for n in counts])
    return Sentences(text, offsets, SHORTEST, LONGEST).best(shares)

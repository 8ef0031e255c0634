"""A network's vocabulary, which maps the hash of a word to its row in the embedding."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from decisis.judgment.groups import case_groups
from decisis.judgment.networks.collocations import WORD_BITS
from decisis.judgment.networks.facts import Facts
from decisis.judgment.networks.ragged import Indices, Ragged
from decisis.judgment.networks.words import word_counts
from decisis.learning.vocabulary import MIN_DOCUMENTS, Vocabulary
from decisis.text.counts import hash_names

PADDING, UNKNOWN, SENTENCE_END, FIRST_WORD = range(4)  # rows of the embedding
SENTENCE_ENDS = "。!?;"
BLOCK_SIZE = 8192  # texts at a time, so that no step copies a whole corpus


@dataclass(frozen=True)
class Lexicon:
    vocabulary: Vocabulary

    def __len__(self) -> int:
        return FIRST_WORD + len(self.vocabulary)

    @classmethod
    def fit(cls, facts: Facts, min_count: int) -> "Lexicon":
        """Words that occur `min_count` times, except those of few texts, which may be names."""
        groups = case_groups(list(map(word_counts, facts.words.blocks(BLOCK_SIZE))))
        originals = np.zeros(len(groups), bool)  # one text of each group of near-duplicates
        originals[np.unique(groups, return_index=True)[1]] = True
        words, occurrences, texts = _frequencies(facts.words, originals)
        # The pairs add units, and spaCy's words.
        paired, _, paired_texts = _frequencies(facts.pairs, originals)
        features = np.union1d(
            words[(occurrences >= min_count) & (texts >= MIN_DOCUMENTS)],
            paired[paired_texts >= max(min_count, MIN_DOCUMENTS)],
        ).astype(np.uint32)
        return cls(Vocabulary(features, np.ones(len(features), np.float32)))

    def encode(self, facts: Facts) -> Facts:
        """Replace hashes by rows of the embedding. It works in place, to save memory."""
        for words in facts.words.blocks(BLOCK_SIZE):
            words.values[:] = self._rows(words.values)
        for pairs in facts.pairs.blocks(BLOCK_SIZE):
            items = pairs.values.reshape(-1)
            items[:] = items & ~WORD_BITS | self._rows(items.astype(np.uint32))
        return facts

    def _rows(self, hashes: NDArray[np.uint32]) -> NDArray[np.int32]:
        columns = self.vocabulary.columns(hashes)
        rows = np.where(columns < 0, UNKNOWN, columns + FIRST_WORD)
        rows[np.isin(hashes, hash_names(SENTENCE_ENDS))] = SENTENCE_END
        return rows


def _frequencies(rows: Ragged, counted: NDArray[np.bool_]) -> tuple[Indices, ...]:
    """The distinct words, how often each occurs, and in how many of the `counted` rows."""
    parts = []
    for number, block in enumerate(rows.blocks(BLOCK_SIZE)):
        # One key for each combination of a word and a row.
        keys = (block.values.T & WORD_BITS).astype(np.int64) * BLOCK_SIZE + block.row_ids()
        keys, repeats = np.unique(keys, return_counts=True)
        counts = counted[number * BLOCK_SIZE + keys % BLOCK_SIZE].astype(np.int64)
        parts.append(_sum_by_word(keys // BLOCK_SIZE, repeats, counts))
    return _sum_by_word(*map(np.concatenate, zip(*parts, strict=True)))


def _sum_by_word(words: Indices, *counts: Indices) -> tuple[Indices, ...]:
    words, inverse = np.unique(words, return_inverse=True)
    return words, *(np.bincount(inverse, weights) for weights in counts)

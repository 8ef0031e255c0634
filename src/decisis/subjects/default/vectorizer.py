"""A text as one TF-IDF vector with two parts: its words, and the character n-grams of its opening.

In both parts a feature weighs more the earlier it first appears.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.vocabulary import SUBLINEAR, Vocabulary, stack_chunks
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.features import Features, fit_word_vocabulary
from decisis.text.counts import DEPTH_STEP, MAX_COUNT


@dataclass(frozen=True)
class Vectorizer:
    words: Vocabulary
    opening: Vocabulary

    def __len__(self) -> int:
        return len(self.words) + len(self.opening)

    @classmethod
    def fit(cls, chunks: Sequence[Features], groups: NDArray[np.int64] | None) -> Self:
        documents = sum(map(len, chunks))
        max_words = max(PARAMETERS.max_words, PARAMETERS.max_words_per_document * documents)
        openings = [chunk.opening for chunk in chunks]
        return cls(
            fit_word_vocabulary(chunks, groups, max_words),
            Vocabulary.fit(openings, most=PARAMETERS.max_character_grams, groups=groups),
        )

    def vectors(self, features: Features) -> csr_array:
        """Each of the two parts has unit length."""
        word_weights = 1 + _decay(PARAMETERS.early_word_boost, PARAMETERS.word_boost_halves_at)
        gram_weights = _decay(1, PARAMETERS.gram_weight_halves_at)
        words = self.words.vectors(features, SUBLINEAR, word_weights)
        return hstack([words, self.opening.vectors(features.opening, SUBLINEAR, gram_weights)])

    def matrix(self, chunks: list[Features]) -> csr_array:
        """Empties `chunks` as it goes, since they take as much memory as the matrix."""
        capacity = sum(len(chunk.features) + len(chunk.opening.features) for chunk in chunks)
        emptied = (chunks.pop(0) for _ in range(len(chunks)))
        return stack_chunks(self.vectors, emptied, capacity, len(self))

    def in_vocabulary(self, features: Features) -> NDArray[np.bool_]:
        """Which of one text's features, words first, have an entry in its vector."""
        parts = (self.words, features), (self.opening, features.opening)
        return np.concatenate([known.columns(counts.features) >= 0 for known, counts in parts])

    def arrays(self) -> Arrays:
        return self.words.arrays("words") | self.opening.arrays("opening")

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        return cls(Vocabulary.restore(file, "words"), Vocabulary.restore(file, "opening"))


def _decay(initial: float, halves_at: int) -> NDArray[np.float32]:
    """A weight for each of the positions that `Counts.depths` can hold."""
    positions = DEPTH_STEP * np.arange(MAX_COUNT + 1, dtype=np.float32)
    return initial * halves_at / (halves_at + positions)

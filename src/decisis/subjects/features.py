"""What subject models see of a text: stems, pairs of stems and law references (paper, 3.2).

The default method also sees the character n-grams of the opening, which match the parts of
compound words in a title or first paragraph.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from decisis.errors import InputError
from decisis.languages.language import Language
from decisis.learning.vocabulary import MIN_DOCUMENTS, Vocabulary
from decisis.references.finding import reference_features
from decisis.text.counts import Counts, count, count_hashes
from decisis.text.hashing import BASIS, extend
from decisis.text.tokens import Tokens

MAX_NGRAM = 2  # words in a feature
GRAM_LENGTH = 5  # characters; about one part of a compound
OPENING_GRAMS = 800  # about a title and a first paragraph
SPACE = ord(" ")


@dataclass(frozen=True)
class Features(Counts):
    opening: Counts

    def of_text(self, row: int) -> "Features":
        return Features(**vars(super().of_text(row)), opening=self.opening.of_text(row))


def count_features(
    texts: Sequence[str], language: Language, max_reference_words: int | None = None
) -> Features:
    """All words are counted, but references only among the first `max_reference_words`."""
    tokens = language.tokenize(texts)
    references = reference_features(first_words(texts, tokens, max_reference_words), language)
    words = count(tokens, MAX_NGRAM, references)
    grams, _, bounds = opening_grams(tokens)
    return Features(**vars(words), opening=count_hashes(grams, bounds, 1))


def fit_word_vocabulary(
    chunks: Sequence[Counts], groups: NDArray[np.int64] | None, most: int | None = None
) -> Vocabulary:
    if not len(vocabulary := Vocabulary.fit(chunks, most=most, groups=groups)):
        raise InputError(
            f"There is too little to learn from: no word stands in {MIN_DOCUMENTS} of the "
            "documents. Give more of them.",
            "too-few",
        )
    return vocabulary


def first_words(texts: Sequence[str], tokens: Tokens, limit: int | None) -> list[str]:
    """Each text's first words. A limit in characters would vary with line ends and accents."""
    return [
        text if limit is None or last - first <= limit else text[: tokens.starts[first + limit]]
        for text, first, last in zip(texts, tokens.bounds, tokens.bounds[1:], strict=False)
    ]


def opening_grams(tokens: Tokens) -> tuple[NDArray[Any], ...]:
    """Each character n-gram's hash, the token at its middle, and where each text's begin."""
    return _character_grams(*tokens.packed_terms, tokens.ids, tokens.bounds)


@njit(cache=True, nogil=True)
def _character_grams(
    code_points: NDArray[np.uint32],
    term_bounds: NDArray[np.int64],
    ids: NDArray[np.int32],
    bounds: NDArray[np.int64],
) -> tuple[NDArray[Any], ...]:
    grams = np.empty((len(bounds) - 1) * OPENING_GRAMS, np.uint64)
    middles, ends = np.empty(len(grams), np.int64), np.zeros(len(bounds), np.int64)
    letters = np.empty(OPENING_GRAMS + GRAM_LENGTH - 1, np.uint64)
    token_of = np.empty(len(letters), np.int64)
    n = 0
    for text in range(len(bounds) - 1):
        length, token = 0, bounds[text]  # first spell out the opening's stems, with spaces between
        while token < bounds[text + 1] and length < len(letters):
            for at in range(term_bounds[ids[token]], term_bounds[ids[token] + 1] + 1):
                if length < len(letters):
                    letters[length] = code_points[at] if at < term_bounds[ids[token] + 1] else SPACE
                    token_of[length] = token
                    length += 1
            token += 1
        for start in range(length - GRAM_LENGTH + 1):
            state = BASIS
            for letter in letters[start : start + GRAM_LENGTH]:
                state = extend(state, letter)
            grams[n], middles[n] = state, token_of[start + GRAM_LENGTH // 2]
            n += 1
        ends[text + 1] = n
    return grams[:n], middles[:n], ends

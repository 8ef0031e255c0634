"""Declining other languages with a model of format 1, which did not record those that it saw.

The language of its stemmer is not enough: 0.1.0 often took German for Hungarian. But a language's
commonest words stand in nearly all of its documents, so the model's IDF tells whether it had any.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from decisis.languages.detection import other_language
from decisis.languages.known import declined
from decisis.learning.model_file import ModelFile
from decisis.learning.vocabulary import Vocabulary
from decisis.text.counts import Counts

COMMONEST = 15  # of a text's words; in a decision most of so few are function words
MIN_SHARE = 0.2  # of the training documents; loan words such as "de" and "la" reach a tenth


@dataclass(frozen=True)
class UnrecordedLanguages:
    words: Vocabulary
    stemmed: str  # the code of the language that the model stems, which is never declined

    @classmethod
    def of(cls, file: ModelFile) -> Self:
        prefix = "words" if file.header.method == "default" else "vocabulary"
        return cls(Vocabulary.restore(file, prefix), file.header.pipeline.language)

    def declining(self, text: str, counts: Counts, row: int) -> dict[str, Any]:
        """An answer's `reason` and `language`, if the text in that row is to be declined."""
        own = slice(*counts.bounds[row : row + 2])
        columns = self.words.columns(counts.features[own])
        shares = np.zeros(len(columns))
        shares[columns >= 0] = np.exp(1 - self.words.weights[columns[columns >= 0]])
        # Most words of a short text stand once, and of those the best known are taken.
        commonest = shares[np.argsort(-(counts.counts[own] + shares / 2))[:COMMONEST]]
        if 2 * (commonest >= MIN_SHARE).sum() > len(commonest):
            return {}
        code = other_language(text, [self.stemmed])
        return declined(code, "this model has seen little or none of it") if code else {}

"""A linear score for probation, from the wording of the facts, the circumstances and the province.

It never reads a sentence about probation itself, such as a recommendation or a community report.
Most facts that users bring have none, and a model that relied on them would take that for a no.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.facts.characters import Characters
from decisis.judgment.facts.numeric_features import COLUMNS, DIRECTIONS
from decisis.judgment.hyperparameters import ProbationSvm
from decisis.judgment.law.assessment import Situation
from decisis.judgment.output import Batch
from decisis.judgment.training_set import TrainingSet
from decisis.languages.zh.circumstances import CIRCUMSTANCES
from decisis.languages.zh.provinces import PROVINCES
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.svm import Linear, fit_linear
from decisis.learning.vocabulary import FLAT, Vocabulary
from decisis.text.counts import Counts

_ABOUT_PROBATION = re.compile("缓刑|建议|量刑|社区矫正|调查评估|评估意见|监禁|监管")
_FLAGS = (*CIRCUMSTANCES, *PROVINCES)
_CIRCUMSTANCES = [COLUMNS[name] for name in CIRCUMSTANCES]
_AGAINST = np.array([DIRECTIONS.get(name, 0) for name in _FLAGS])


@dataclass(frozen=True)
class ProbationText:
    """The rows of `linear` are the n-grams, then the circumstances and the provinces.

    The words around a circumstance carry part of its effect. `through_words` estimates that part,
    which is added where a user supposes the circumstance, and taken off where one denies it.
    """

    vocabulary: Vocabulary
    linear: Linear
    through_words: Floats

    @classmethod
    def fit(
        cls, training: TrainingSet, granted: Flags, known: Flags
    ) -> tuple["ProbationText", Floats]:
        """The mean of the folds' models, and each case's out-of-fold score."""
        flags, held = _flags(training.numeric, training.situations), training.held_out.T
        vocabulary, rows = training.vectorised(_ngrams, FLAT, flags)
        targets = np.where(granted[:, None], 1, -1) * np.ones(held.shape, np.int8)
        costs = ProbationSvm.cost * (~held & known[:, None])
        folds = fit_linear(rows, targets, costs, seed=training.settings.seed)
        # A ground for leniency never counts against probation, nor an aggravating one for it.
        own = folds.weights[len(vocabulary) :]
        own[own * _AGAINST[:, None] > 0] = 0
        mean = Linear(folds.weights.mean(axis=1, keepdims=True), folds.bias.mean(keepdims=True))
        scores = folds.scores(rows)[held]
        by_words = scores - flags @ own.mean(axis=1)
        present = training.numeric[:, _CIRCUMSTANCES].astype(float)
        present -= present.mean(axis=0)
        gram = present.T @ present + ProbationSvm.l2_penalty * np.eye(len(_CIRCUMSTANCES))
        through_words = np.linalg.solve(gram, present.T @ by_words)
        through_words[through_words * _AGAINST[: len(_CIRCUMSTANCES)] > 0] = 0
        return cls(vocabulary, mean, through_words), scores

    def scores(self, batch: Batch) -> Floats:
        words, flags = np.split(self.linear.weights[:, 0], [len(self.vocabulary)])
        by_words = self.vocabulary.vectors(_ngrams(batch.features.bare), FLAT) @ words
        for name, effect in zip(CIRCUMSTANCES, self.through_words, strict=True):
            if (given := batch.options.circumstances.get(name)) is not None:
                read = np.array([facts.circumstances.get(name, False) for facts in batch.facts])
                by_words += effect * (float(given) - read)
        return (
            by_words + _flags(batch.features.numeric, batch.situations) @ flags + self.linear.bias
        )

    def arrays(self) -> Arrays:
        own = self.linear.arrays("probation") | {"probation.through_words": self.through_words}
        return own | self.vocabulary.arrays("probation.vocabulary")

    @classmethod
    def restore(cls, file: ModelFile) -> "ProbationText":
        vocabulary = Vocabulary.restore(file, "probation.vocabulary")
        linear = Linear.restore(file, "probation", (len(vocabulary) + len(_FLAGS), 1))
        through_words = file.array("probation.through_words", np.float64, len(CIRCUMSTANCES))
        return cls(vocabulary, linear, through_words)


def _flags(numeric: Floats, situations: Sequence[Situation]) -> csr_array:
    provinces = np.array([each.conduct.province or "" for each in situations])[:, None]
    flags = np.hstack([numeric[:, _CIRCUMSTANCES], provinces == np.array(list(PROVINCES))])
    return csr_array(ProbationSvm.flag_scale * flags, dtype=np.float32)


def _ngrams(bare: Characters) -> Counts:
    kept = np.ones(len(bare.symbols), bool)
    for text, at in zip(bare.texts(), bare.bounds.tolist(), strict=False):
        end = 0
        while word := _ABOUT_PROBATION.search(text, end):
            start = max(end, text.rfind("。", end, word.start()) + 1)
            end = text.find("。", word.end()) + 1 or len(text)
            kept[at + start : at + end] = False
    return bare.where(kept).counts(ProbationSvm.longest_ngram)

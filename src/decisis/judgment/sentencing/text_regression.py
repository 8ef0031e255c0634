"""Ridge regressions from the facts' n-grams to what the additive model leaves unexplained."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from decisis.judgment.arrays import Floats
from decisis.judgment.facts.characters import Characters
from decisis.judgment.hyperparameters import TextRegression
from decisis.judgment.sentencing.bins import LOG_MONTHS, MONTHS, Bins
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.svm import Linear, fit_linear
from decisis.learning.vocabulary import Vocabulary
from decisis.text.counts import Counts

# The error in log months, and how much likelier than expected the term is to exceed a threshold.
COLUMNS = ("text residual", *(f"text over {months}" for months in TextRegression.thresholds))


@dataclass(frozen=True)
class TextModel:
    vocabulary: Vocabulary
    linear: Linear

    @classmethod
    def fit(
        cls, training: TrainingSet, terms: Bins, additive: Floats
    ) -> tuple["TextModel", Floats]:
        """The mean of the folds' models, and each case's out-of-fold COLUMNS."""
        limit, thresholds = TextRegression.max_residual, np.array(TextRegression.thresholds)
        residuals = (LOG_MONTHS[terms] - additive).clip(-limit, limit)
        expected = expit((additive[:, None] - np.log1p(thresholds + 0.5)) / TextRegression.scatter)
        targets = np.column_stack([residuals, (MONTHS[terms, None] > thresholds) - expected])
        vocabulary, rows = training.vectorised(_ngrams)
        held = training.held_out.T
        by_fold = -1, held.shape[1], len(COLUMNS)
        # All folds are fitted in one call, where a cost of 0 leaves a case out of a model.
        costs = TextRegression.cost * np.repeat(~held, len(COLUMNS), axis=1)
        targets = np.tile(targets, held.shape[1])
        folds = fit_linear(rows, targets, costs, hinge=False, seed=training.settings.seed)
        weights, bias = (part.reshape(by_fold).mean(axis=1) for part in (folds.weights, folds.bias))
        return cls(vocabulary, Linear(weights, bias[0])), folds.scores(rows).reshape(by_fold)[held]

    def predict(self, bare: Characters) -> Floats:
        return self.linear.scores(self.vocabulary.vectors(_ngrams(bare)))

    def arrays(self) -> Arrays:
        return self.linear.arrays("term", "ridge") | self.vocabulary.arrays("term.vocabulary")

    @classmethod
    def restore(cls, file: ModelFile) -> "TextModel":
        vocabulary = Vocabulary.restore(file, "term.vocabulary")
        shape = len(vocabulary), len(COLUMNS)
        return cls(vocabulary, Linear.restore(file, "term", shape, name="ridge"))


def _ngrams(bare: Characters) -> Counts:
    return bare.counts(TextRegression.longest_ngram)

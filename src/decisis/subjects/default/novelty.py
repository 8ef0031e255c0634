"""Novelty detection: whether a text is enough like the training documents to be labelled at all.

A recipe shares ordinary words with any large corpus, so known words prove nothing. The rule is
that for some label, evidence × plausibility must reach a threshold.

- Evidence is how far the text moves the label's logit, up or down, from that of an empty text.
- Plausibility is the text's similarity to the corpus or, if higher, the label's weighted
  probability. The first admits a decision on an unusual matter, the second a short description.

Evidence and similarity are in multiples of the median training document's.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.calibration import logistic
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.selection import Moments
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.training_set import TrainingSet


@dataclass(frozen=True)
class NoveltyDetector:
    mean_vector: NDArray[np.float32]
    medians: NDArray[np.float32]  # of similarity, and of a document's strongest evidence

    @classmethod
    def fit(cls, training: TrainingSet, evidence: NDArray[np.float32]) -> Self:
        """`evidence` is each candidate's logit less its bias, in the training documents."""
        mean, rows = np.zeros(len(training.vectorizer), np.float32), training.vectors
        if len(latent := training.latent_columns):
            mean[latent] = Moments.of(rows, np.ones(rows.shape[0], bool)).mean(latent)
            similarity = rows @ mean
        else:
            mean[training.columns] = training.moments[-1].mean(np.arange(len(training.columns)))
            similarity = training.rows @ mean[training.columns]
        # If no feature tells labels apart, the similarity is 0 and no text is refused.
        return cls(mean, np.median([similarity, np.abs(evidence).max(axis=1)], axis=1))

    def accepts(
        self, rows: csr_array, logits: NDArray[np.float32], bias: NDArray[np.float32]
    ) -> NDArray[np.bool_]:
        if not self.medians.all():  # no scale to measure by: all documents had the same labels
            return np.ones(len(logits), bool)
        median_similarity, median_evidence = self.medians
        similarity = rows @ self.mean_vector / median_similarity
        evidence = np.abs(logits - bias) / median_evidence
        probability = PARAMETERS.novelty_probability_weight * logistic(logits)
        score = (evidence * np.maximum(similarity[:, None], probability)).max(axis=1)
        return score >= PARAMETERS.novelty_threshold

    def arrays(self) -> Arrays:
        return {f"novelty.{name}": array for name, array in vars(self).items()}

    @classmethod
    def restore(cls, file: ModelFile, width: int) -> Self:
        return cls(
            file.array("novelty.mean_vector", np.float32, width),
            file.array("novelty.medians", np.float32, 2),
        )

"""Novelty detection: whether a text is enough like the training documents to be labelled at all.

A recipe shares ordinary words with any large corpus, so known words prove nothing. The rule is
that for some label, evidence × plausibility must reach a threshold.

- Evidence is how far the text moves the label's logit, up or down, from that of an empty text.
- Plausibility is the text's similarity to the corpus or, if higher, the label's weighted
  probability. The first admits a decision on an unusual matter, the second a short description.

Evidence and similarity are in multiples of the median training document's.

The prior gives any text a best label. So a model that has one asks instead how much of the text's
vector lies in the latent space.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.calibration import logistic
from decisis.learning.model_file import Arrays, ModelFile
from decisis.subjects.default.latent import LatentSpace
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.training_set import TrainingSet

SAMPLE = 1000  # documents
MAX_REFUSED = 0.02  # of the training documents; short ones vary more than judgments do


@dataclass(frozen=True)
class NoveltyDetector:
    mean_vector: NDArray[np.float32]
    medians: NDArray[np.float32]  # of similarity, and of a document's strongest evidence

    @classmethod
    def fit(cls, training: TrainingSet, evidence: NDArray[np.float32]) -> Self:
        """`evidence` is each candidate's logit less its bias, in the training documents."""
        mean = np.zeros(len(training.vectorizer), np.float32)
        mean[training.columns] = training.moments[-1].mean(np.arange(len(training.columns)))
        # If no feature tells labels apart, the similarity is 0 and no text is refused.
        similarity = training.rows @ mean[training.columns]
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


@dataclass(frozen=True)
class LatentNoveltyDetector:
    space: LatentSpace
    least_length: NDArray[np.float32]  # one number

    @classmethod
    def fit(cls, space: LatentSpace, vectors: csr_array) -> Self:
        lengths = _lengths(space, vectors[:: 1 + vectors.shape[0] // SAMPLE])
        low, median = np.quantile(lengths, [MAX_REFUSED, 0.5])
        # A small archive's own documents lie wholly in its space, which no new document does.
        median = min(median, PARAMETERS.usual_projection)
        return cls(space, np.array([min(low, PARAMETERS.min_projection * median)], np.float32))

    def accepts(self, rows: csr_array, logits: object, bias: object) -> NDArray[np.bool_]:
        return _lengths(self.space, rows) >= self.least_length

    def arrays(self) -> Arrays:
        return {"novelty.least_length": self.least_length}

    @classmethod
    def restore(cls, file: ModelFile, space: LatentSpace) -> Self:
        return cls(space, file.array("novelty.least_length", np.float32, 1))


def _lengths(space: LatentSpace, vectors: csr_array) -> NDArray[np.float32]:
    """The first direction is left out: it holds the common words, which any text has."""
    return np.linalg.norm(space.project(vectors)[:, 1:], axis=1)

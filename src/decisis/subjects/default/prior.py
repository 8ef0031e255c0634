"""Each label's probability from its description alone, before any example is seen.

1. A label scores a text by two cosines with its description: in TF-IDF, and in the latent space.
2. The archive's best matches show which other words go with the label. A ridge regression on them
   adds to the score (pseudo-relevance feedback).
3. A softmax makes the labels compete, and each label collects its descendants' shares.
"""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.model_file import Arrays, ModelFile
from decisis.subjects.default.descriptions import Descriptions
from decisis.subjects.default.latent import LatentSpace
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.examples import Truth
from decisis.subjects.hierarchy import Hierarchy
from decisis.subjects.sparse import compact, dense_product, restore_sparse, sparse_arrays

MAX_CELLS = 10_000_000  # documents × labels in the sample that the prior is fitted on
SHARPNESS_SAMPLE, SHARPNESS_STEPS = 300, 10  # documents, and steps of a bisection
MAX_SHARPNESS = 8.0  # per standard deviation; beyond it, noise would pass for certainty
TEMPERINGS = (1.0, 0.75, 0.5, 0.25, 0.0)
MIN_PROBABILITY = 1e-6


@dataclass(frozen=True)
class Prior:
    words: csr_array  # by feature and label
    latent: NDArray[np.float32]  # by latent dimension and label
    bias: NDArray[np.float32]
    implied: csr_array  # see `Hierarchy`

    @classmethod
    def fit(
        cls,
        rows: csr_array,
        directions: NDArray[np.float32],
        space: LatentSpace,
        descriptions: Descriptions,
        hierarchy: Hierarchy,
    ) -> Self:
        queries, labels = descriptions.in_context, len(hierarchy.depths)
        if (step := -(-len(directions) * labels // MAX_CELLS)) > 1:
            rows, directions = rows[::step], directions[::step]
        words, latent = compact(queries.T), space.directions(queries).T
        by_words, by_latent = dense_product(rows, words), directions @ latent
        of_words = PARAMETERS.prior_word_share / _spread(by_words)
        of_latent = (1 - PARAMETERS.prior_word_share) / _spread(by_latent)
        scores = of_words * by_words + of_latent * by_latent
        scale = 1 / _spread(scores)
        bias = PARAMETERS.narrower_bonus * np.log1p(descriptions.narrower.sum(axis=1))
        bias = (bias - PARAMETERS.prior_centring * scale * scores.mean(axis=0)).astype(np.float32)
        scores = scale * scores + bias
        first = cls(scale * of_words * words, scale * of_latent * latent, bias, hierarchy.implied)

        likely = first._shares(first._sharpness(scores, PARAMETERS.feedback_best_share) * scores)
        penalty = PARAMETERS.feedback_l2 * np.eye(len(space), dtype=np.float32)
        feedback = np.linalg.solve(directions.T @ directions + penalty, directions.T @ likely)
        feedback *= PARAMETERS.feedback_weight
        sharpness = first._sharpness(scores + directions @ feedback, PARAMETERS.prior_best_share)
        return replace(first, latent=first.latent + feedback)._scaled(sharpness)

    def tempered(self, vectors: csr_array, directions: NDArray[Any], truth: NDArray[Any]) -> Self:
        """Flattened as far as labelled documents show that the descriptions mislead.

        Names may be codes, or in another language than the texts.
        """
        step = 1 + len(truth) // SHARPNESS_SAMPLE
        scores, truth = self._scores(vectors[::step], directions[::step]), truth[::step]

        def likelihood(factor: float) -> float:
            chance = self._probabilities(factor * scores)
            logs = np.log(np.where(truth == Truth.YES, chance, 1 - chance))
            return logs[truth != Truth.UNKNOWN].sum() - PARAMETERS.tempering_l2 * (1 - factor) ** 2

        return self._scaled(max(TEMPERINGS, key=likelihood))

    def probabilities(self, vectors: csr_array, directions: NDArray[Any]) -> NDArray[np.float32]:
        return self._probabilities(self._scores(vectors, directions))

    def _scores(self, vectors: csr_array, directions: NDArray[Any]) -> NDArray[np.float32]:
        return dense_product(vectors, self.words) + directions @ self.latent + self.bias

    def _scaled(self, factor: float) -> Self:
        return replace(
            self, words=factor * self.words, latent=factor * self.latent, bias=factor * self.bias
        )

    def _probabilities(self, scores: NDArray[np.float32]) -> NDArray[np.float32]:
        """That a label is one of two draws from the shares, since a case often has two subjects."""
        shares = self._shares(scores)
        return (shares * (2 - shares)).clip(MIN_PROBABILITY, PARAMETERS.max_prior)

    def _shares(self, scores: NDArray[np.float32]) -> NDArray[np.float32]:
        shares = np.exp((scores - scores.max(axis=1, keepdims=True)).clip(-30))
        shares /= shares.sum(axis=1, keepdims=True)
        return shares if self.implied.nnz == len(self.bias) else shares @ self.implied

    def _sharpness(self, scores: NDArray[np.float32], best_share: float) -> float:
        """The factor at which a document's best label has `best_share` more than an even share."""
        scores, low, high = scores[:: 1 + len(scores) // SHARPNESS_SAMPLE], 0.0, MAX_SHARPNESS
        even = float(self._shares(0 * scores[:1]).max())
        for _ in range(SHARPNESS_STEPS):
            middle = (low + high) / 2
            best = self._shares(middle * scores).max(axis=1).mean()
            low, high = (middle, high) if best < even + best_share * (1 - even) else (low, middle)
        return high

    def arrays(self) -> Arrays:
        dense = {"prior.latent": self.latent, "prior.bias": self.bias}
        words, implied = (
            sparse_arrays(f"prior.{n}", getattr(self, n)) for n in ("words", "implied")
        )
        return dense | words | implied

    @classmethod
    def restore(cls, file: ModelFile, width: int, dimensions: int, labels: int) -> Self:
        return cls(
            restore_sparse(file, "prior.words", width, labels),
            file.array("prior.latent", np.float32, dimensions, labels),
            file.array("prior.bias", np.float32, labels),
            restore_sparse(file, "prior.implied", labels, labels),
        )


def _spread(scores: NDArray[np.float32]) -> float:
    return float(scores.std()) or 1.0

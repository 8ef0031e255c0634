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
from decisis.subjects.sparse import compact, dense_product, restore_sparse, sparse_arrays
from decisis.subjects.truth import Truth

MAX_CELLS = 10_000_000  # documents × labels in the sample that the prior is fitted on
SAMPLE = 300  # documents; enough to choose one factor on
SHARPENINGS = tuple(1.1**power for power in range(11))
TEMPERINGS = (1.0, 0.75, 0.5, 0.25, 0.125, 0.0)
MIN_PROBABILITY = 1e-6


@dataclass(frozen=True)
class Prior:
    """It scores the taxonomy's labels below the model's levels too, for their ancestors' sake."""

    words: csr_array  # by feature and description
    latent: NDArray[np.float32]  # by latent dimension and description
    bias: NDArray[np.float32]
    implied: csr_array  # by description and label

    @classmethod
    def fit(
        cls,
        rows: csr_array,
        directions: NDArray[np.float32],
        space: LatentSpace,
        descriptions: Descriptions,
    ) -> Self:
        """`directions` are those of the `rows`."""
        queries = descriptions.in_context
        if (step := -(-len(directions) * queries.shape[0] // MAX_CELLS)) > 1:
            rows, directions = rows[::step], directions[::step]
        words, latent = compact(queries.T), space.directions(queries).T
        by_words, by_latent = dense_product(rows, words), directions @ latent
        of_words = PARAMETERS.prior_word_share / _deviation(by_words)
        of_latent = (1 - PARAMETERS.prior_word_share) / _deviation(by_latent)
        scores = of_words * by_words + of_latent * by_latent
        scale = 1 / _deviation(scores)
        bias = -PARAMETERS.prior_centring * scale * scores.mean(axis=0)
        described = np.diff(queries.indptr) > 0
        bias[~described] = PARAMETERS.undescribed_score
        first = cls(
            scale * of_words * words, scale * of_latent * latent, bias, descriptions.implied
        )

        likely = _softmax(PARAMETERS.feedback_sharpness * (scale * scores + bias))
        labels = descriptions.implied.shape[1]
        likely[:, :labels] = likely @ descriptions.implied
        penalty = PARAMETERS.feedback_l2 * np.eye(len(space), dtype=np.float32)
        feedback = np.linalg.solve(directions.T @ directions + penalty, directions.T @ likely)
        feedback[:, ~described] = 0
        widened = (first.latent + PARAMETERS.feedback_weight * feedback).astype(np.float32)
        prior, step = replace(first, latent=widened), 1 + len(directions) // SAMPLE
        return prior._scaled(_sharpness(prior._scores(rows[::step], directions[::step])))

    def tempered(self, vectors: csr_array, directions: NDArray[Any], truth: NDArray[Any]) -> Self:
        """Flattened as far as labelled documents show that the descriptions mislead.

        Names may be codes, or in another language than the texts.
        """
        step = 1 + len(truth) // SAMPLE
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
        """That a label is among a few draws from the shares, since a case has several subjects."""
        missed = (1 - self._shares(scores)).clip(0) ** PARAMETERS.prior_draws
        return (1 - missed).clip(MIN_PROBABILITY, PARAMETERS.max_prior)

    def _shares(self, scores: NDArray[np.float32]) -> NDArray[np.float32]:
        """Poor matches count for less in a very broad label, which would else fit every text."""
        shares = _softmax(scores)
        if self.implied.nnz == len(self.bias) == self.implied.shape[1]:  # no hierarchy
            return shares
        good = csr_array(shares * (shares >= PARAMETERS.good_share)) @ self.implied
        of_poor = PARAMETERS.max_descendants / self.implied.sum(axis=0).clip(
            PARAMETERS.max_descendants
        )
        return of_poor * (shares @ self.implied) + (1 - of_poor) * good.toarray()

    def arrays(self) -> Arrays:
        dense = {"prior.latent": self.latent, "prior.bias": self.bias}
        words, implied = (
            sparse_arrays(f"prior.{n}", getattr(self, n)) for n in ("words", "implied")
        )
        return dense | words | implied

    @classmethod
    def restore(cls, file: ModelFile, width: int, dimensions: int, labels: int) -> Self:
        bias = file.array("prior.bias", np.float32, None)
        if len(bias) < labels:
            raise file.damaged("prior.bias")
        return cls(
            restore_sparse(file, "prior.words", width, len(bias)),
            file.array("prior.latent", np.float32, dimensions, len(bias)),
            bias,
            restore_sparse(file, "prior.implied", len(bias), labels),
        )


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """Clipped, since arithmetic on subnormal numbers is many times slower."""
    shares = np.exp((scores - scores.max(axis=1, keepdims=True)).clip(-30))
    return shares / shares.sum(axis=1, keepdims=True)


def _sharpness(scores: NDArray[np.float32]) -> float:
    """Higher where thousands of poor matches would together outweigh a text's best one."""
    for factor in SHARPENINGS:
        sharpness = factor * PARAMETERS.prior_sharpness
        if np.median(_softmax(sharpness * scores).max(axis=1)) >= PARAMETERS.min_best_share:
            break
    return sharpness


def _deviation(scores: NDArray[np.float32]) -> float:
    """The standard deviation without each text's best label, which among few would set it."""
    others = np.ones(scores.shape, bool)
    others[np.arange(len(scores)), scores.argmax(axis=1)] = scores.shape[1] == 1
    return float(scores.std(where=others)) or 1.0

"""The scorers that cover every label cheaply, and the shortlist of rare labels that they choose.

The prior gives each label a probability, and a ridge regression in the latent space learns from
the examples what the prior misses. A document's candidates are the common labels, and the few
others for which the sum of the two is highest.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.calibration import logit
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.sparse import row_range
from decisis.parallel.threads import in_threads
from decisis.subjects.default.latent import LatentSpace
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.prior import Prior
from decisis.subjects.default.training_set import TrainingSet
from decisis.subjects.examples import Examples
from decisis.subjects.sparse import row_parts
from decisis.subjects.truth import Truth


class Candidates(NamedTuple):
    """By document and candidate. The common labels come first, in the same order in every row."""

    labels: NDArray[np.int64]
    prior: NDArray[np.float32]  # logits
    ridge: NDArray[np.float32]


@dataclass(frozen=True)
class Shortlister:
    space: LatentSpace
    prior: Prior
    ridge: NDArray[np.float32]  # by latent dimension, then the intercept; and by label

    @classmethod
    def fit(cls, training: TrainingSet, examples: Examples, seed: int) -> tuple[Self, Candidates]:
        """Also returns the labelled rows' candidates, by ridges that were not fitted to them."""
        vectors, folds = training.vectors, training.folds
        space = LatentSpace.fit(vectors, training.latent_columns, seed)
        parts = in_threads(
            lambda p: space.directions(row_range(vectors, p)), row_parts(vectors.shape[0])
        )
        directions = np.vstack(list(parts))
        prior = Prior.fit(vectors, directions, space, training.descriptions)
        prior = prior.tempered(
            row_range(vectors, slice(len(folds))), directions[: len(folds)], examples.truth
        )
        inputs, splits = with_intercept(directions[: len(folds)]), training.in_split.shape[1]

        def probabilities(part: slice) -> NDArray[np.float32]:
            return prior.probabilities(row_range(vectors, part), directions[part])

        def products(part: slice) -> list[NDArray[np.float32]]:
            truth = examples.truth[part]
            missed = ((truth == Truth.YES) - probabilities(part)) * (truth != Truth.UNKNOWN)
            return [
                inputs[part][folds[part] == f].T @ missed[folds[part] == f] for f in range(splits)
            ]

        by_fold = np.zeros((splits, inputs.shape[1], len(examples.labels)), np.float32)
        for added in in_threads(products, row_parts(len(folds))):
            by_fold += added
        total = by_fold.sum(axis=0)
        ridges = [
            ridge_inverse(inputs[used]) @ (total - held_out)
            for used, held_out in zip(training.in_split.T, by_fold, strict=True)
        ]

        def held_out(part: slice) -> Candidates:
            first = probabilities(part)
            added = np.empty_like(first)
            for fold in np.unique(folds[part]):
                added[folds[part] == fold] = inputs[part][folds[part] == fold] @ ridges[fold]
            return _choose(first, added, training.common)

        found = zip(*in_threads(held_out, row_parts(len(folds))), strict=True)
        return cls(space, prior, ridges[-1]), Candidates(*map(np.vstack, found))

    def candidates(self, vectors: csr_array, common: NDArray[np.int64]) -> Candidates:
        directions = self.space.directions(vectors)
        added = with_intercept(directions) @ self.ridge
        return _choose(self.prior.probabilities(vectors, directions), added, common)

    def explainer(self, vector: csr_array) -> Callable[[int, float, float], NDArray[Any]]:
        """As `Scorer.explainer`; the function also takes the weights of the prior and the ridge.

        The prior's softmax is left out: it is the label's own score that the words explain.
        """
        words = self.prior.words[vector.indices].tocsc()
        places, axes = self.space.axes_of(vector)
        axes /= max(1e-9, float(np.linalg.norm(vector.data[places] @ axes)))

        def weights(label: int, of_prior: float, of_ridge: float) -> NDArray[Any]:
            found = of_prior * words[:, [label]].toarray()[:, 0]
            latent = of_prior * self.prior.latent[:, label] + of_ridge * self.ridge[:-1, label]
            found[places] += axes @ latent
            return found

        return weights

    def arrays(self) -> Arrays:
        return self.space.arrays() | self.prior.arrays() | {"ridge": self.ridge}

    @classmethod
    def restore(cls, file: ModelFile, width: int, labels: int) -> Self:
        space = LatentSpace.restore(file, width)
        prior = Prior.restore(file, width, len(space), labels)
        return cls(space, prior, file.array("ridge", np.float32, len(space) + 1, labels))


def with_intercept(directions: NDArray[Any]) -> NDArray[np.float32]:
    return np.c_[directions, np.full(len(directions), PARAMETERS.ridge_intercept, np.float32)]


def ridge_inverse(inputs: NDArray[np.float32], extra_l2: float = 0) -> NDArray[np.float32]:
    """Times `inputs.T @ targets`, it gives a ridge's weights. It is also their covariance."""
    gram = inputs.T @ inputs + (PARAMETERS.ridge_l2 + extra_l2) * np.eye(inputs.shape[1])
    return np.linalg.inv(gram).astype(np.float32)


def _choose(prior: NDArray[Any], ridge: NDArray[Any], common: NDArray[np.int64]) -> Candidates:
    size = min(PARAMETERS.shortlist, prior.shape[1] - len(common))
    unlikely = -(prior + ridge)
    unlikely[:, common] = np.inf
    rare = np.sort(np.argpartition(unlikely, max(0, size - 1), axis=1)[:, :size], axis=1)
    labels = np.c_[np.broadcast_to(common, (len(prior), len(common))), rare]
    chosen, added = (np.take_along_axis(scores, labels, axis=1) for scores in (prior, ridge))
    return Candidates(labels, logit(chosen), added)

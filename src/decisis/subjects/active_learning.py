"""Choosing which unlabelled documents to ask about, and taking verdicts in without training again.

Both rest on the default method's ridge regression in the latent space. A verdict on one document
informs all that lie near it. So the best question is a document whose labels are in doubt, among
many others that are in doubt too, and far from those that were asked already: the one that most
lowers their expected error (transductive experimental design; Yu, Bi and Tresp 2006).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from decisis.learning.calibration import logistic
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.shortlist import with_intercept

MIN_SCORE = 0.003  # stands for a label that was not among a document's candidates
CHOSEN_IN_TURN = 30  # questions; the later ones will be chosen anew before an editor gets to them
RIDGE_WEIGHT = 6.0  # in logits; about what the stacking gives the ridge on few examples


def doubts(scores: NDArray[Any], expected: NDArray[Any]) -> NDArray[Any]:
    """What a verdict on each label is worth, where so many documents are `expected` to have it.

    Each label so counts the same. Common ones get examples anyway, in the documents asked about.
    """
    return scores * (1 - scores) / (expected + 1)


@dataclass(frozen=True)
class Pool:
    """Documents as a model saw them. `trained_on` is how many labelled ones it had then."""

    scores: NDArray[np.float32]  # by document and label
    directions: NDArray[np.float32]  # by document and latent dimension
    trained_on: int

    def updated(self, rows: NDArray[Any], targets: NDArray[Any]) -> NDArray[np.float32]:
        """The scores after verdicts on `rows`. `targets` are 1, 0 or, where not asked, NaN."""
        inputs = with_intercept(self.directions)
        missed = np.nan_to_num(targets - self.scores[rows]).astype(np.float32)
        ridge = self._covariance(inputs[rows]) @ (inputs[rows].T @ missed)
        before = self.scores.clip(MIN_SCORE, 1 - MIN_SCORE)
        return logistic(np.log(before / (1 - before)) + RIDGE_WEIGHT * (inputs @ ridge))

    def questions(
        self, scores: NDArray[Any], asked: NDArray[np.bool_], waiting: NDArray[np.bool_]
    ) -> Iterator[tuple[int, int]]:
        """Yield each `waiting` row, best first, with the label that is most in doubt there.

        `scores` are the current ones. Each choice assumes that the earlier ones get answers.
        """
        by_label = doubts(scores, scores.sum(axis=0))
        doubt = by_label.sum(axis=1) * ~asked
        inputs = with_intercept(self.directions)
        errors = inputs.T @ (doubt[:, None] * inputs)
        reach = inputs @ self._covariance(inputs[asked])  # times an input, it is a covariance
        variance, gain = ((reach * other).sum(axis=1) for other in (inputs, reach @ errors))
        waiting = waiting.copy()
        for _ in range(min(CHOSEN_IN_TURN, int(waiting.sum()))):
            row = int(np.where(waiting, doubt * gain / (1 + variance), -np.inf).argmax())
            yield row, int(by_label[row].argmax())
            waiting[row] = False
            step = reach[row] / np.sqrt(1 + variance[row])  # a rank-one update of the covariance
            shared, weighted = inputs @ step, errors @ step
            gain += shared * (shared * (step @ weighted) - 2 * reach @ weighted)
            variance -= shared**2
            reach -= np.outer(shared, step)
        rest = np.argsort(-doubt * gain / (1 + variance), kind="stable")
        yield from ((row, int(by_label[row].argmax())) for row in rest[waiting[rest]].tolist())

    def _covariance(self, asked: NDArray[np.float32]) -> NDArray[np.float32]:
        """Of the ridge's weights. The training examples are taken to have been spread evenly."""
        penalty = PARAMETERS.ridge_l2 + self.trained_on / asked.shape[1]
        gram = asked.T @ asked + penalty * np.eye(asked.shape[1])
        return np.linalg.inv(gram).astype(np.float32)

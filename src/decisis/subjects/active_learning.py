"""Choosing which unlabelled documents to ask about, and taking verdicts in without training again.

Both rest on regression in the default method's latent space. A verdict on one document informs all
that lie near it. So the best question is a document among many whose labels are in doubt, and far
from those that were asked already: the one that most lowers their expected error (transductive
experimental design; Yu, Bi and Tresp 2006).

A document's own doubt does not count. The most doubtful are oddities, which teach little about the
others and give training a false idea of how common each label is.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from decisis.learning.calibration import fit_logistic, logistic, logit
from decisis.subjects.default.latent import unit_rows
from decisis.subjects.default.shortlist import ridge_inverse, with_intercept
from decisis.subjects.default.stacking import sample_pairs

MIN_SCORE = 0.003  # stands for a label that was not among a document's candidates
CHOSEN_IN_TURN = 30  # questions; the later ones will be chosen anew before an editor gets to them
SAMPLE = 1500  # documents, of those whose error is summed and of those that are labelled already
VERDICT_NOISE = 0.2  # below the ridge's penalty, which spreads the questions over the archive
MAX_LENGTH = 1.5  # of a projection, against the median; longer ones are mostly near-duplicates
WEIGHTS = (1.0, 8.0, 0.0)  # of the model's logit, the ridge and 1, until verdicts show better ones
WEIGHTS_L2 = 0.5  # light, since a vocabulary's words may say nothing about the texts
WEIGHTS_L2_PER_EXAMPLE = 0.2  # a model that had examples is calibrated already


def doubts(scores: NDArray[Any]) -> NDArray[Any]:
    """By document and label, the expected error, weighed halfway between micro- and macro-F1."""
    return scores * (1 - scores) / np.sqrt(scores.sum(axis=0) + 1)


@dataclass(frozen=True)
class Pool:
    """An even sample of the unlabelled documents, as a model saw them.

    The model had `trained_on` labelled ones, and `learnt` has the projections of some or all.
    """

    scores: NDArray[np.float32]  # by document and label
    projections: NDArray[np.float32]  # by document and latent dimension
    trained_on: int
    learnt: NDArray[np.float32]

    def updated(
        self, rows: NDArray[Any], targets: NDArray[Any], whole: NDArray[np.bool_]
    ) -> NDArray[np.float32]:
        """The scores after verdicts on `rows`. `targets` are 1, 0 or, where not asked, NaN.

        How far the model and the ridge are each trusted is fitted to the `whole` verdicts, each
        left out of the ridge in turn. Answers on one label say nothing about the others.
        """
        inputs = with_intercept(unit_rows(self.projections))
        before = self.scores.clip(MIN_SCORE, 1 - MIN_SCORE)
        logits, asked = logit(before), inputs[rows]
        missed = np.nan_to_num(targets - before[rows]).astype(np.float32)
        reach = asked @ self._ridge_inverse(asked)
        ridge, leverage = inputs @ (reach.T @ missed), (reach * asked).sum(axis=1, keepdims=True)
        left_out = (ridge[rows] - leverage * missed) / (1 - leverage)
        positive, known = targets == 1, ~np.isnan(targets) & whole[:, None]
        # The floor of the scores is above the limit for an easy pair, so it must not count as hard.
        rough = np.where(self.scores[rows] > 0, logits[rows], logits[rows] - 1)
        *cells, weights = sample_pairs(rough + WEIGHTS[1] * left_out, positive, known)
        signals = np.c_[logits[rows][*cells], left_out[*cells], np.ones(len(weights))]
        penalty = WEIGHTS_L2 + WEIGHTS_L2_PER_EXAMPLE * self.trained_on
        fitted = fit_logistic(signals, positive[*cells], WEIGHTS, penalty, weights).tolist()
        return logistic(fitted[0] * logits + fitted[1] * ridge + fitted[2])

    def questions(
        self, scores: NDArray[Any], asked: NDArray[np.bool_], waiting: NDArray[np.bool_]
    ) -> Iterator[tuple[int, int]]:
        """Yield each `waiting` row, best first, with the label that is most in doubt there.

        `scores` are the current ones. Each choice assumes that the earlier ones get answers.
        """
        by_label = doubts(scores)
        sample = np.flatnonzero(~asked)[:SAMPLE]
        doubt, points = by_label[sample].sum(axis=1), self._points(self.projections)
        known = np.vstack([points[asked], self._points(self.learnt)])[:SAMPLE]
        noisy = _kernel(known @ known.T) + VERDICT_NOISE * np.eye(len(known))
        whitening = np.linalg.inv(np.linalg.cholesky(noisy)).astype(np.float32)
        # Given the verdicts, two documents' covariance is their kernel less their rows' product.
        explained = _kernel(points @ known.T) @ whitening.T
        covariance = _kernel(points @ points[sample].T) - explained @ explained[sample].T
        variance = VERDICT_NOISE + _kernel((points**2).sum(axis=1)) - (explained**2).sum(axis=1)
        gain, waiting = covariance**2 @ doubt, waiting.copy()
        steps = np.zeros((len(points), CHOSEN_IN_TURN), np.float32)  # more of `explained`
        for turn in range(min(CHOSEN_IN_TURN, int(waiting.sum()))):
            row = int(np.where(waiting, gain / variance, -np.inf).argmax())
            yield row, int(by_label[row].argmax())
            waiting[row] = False
            step = _kernel(points @ points[row]) - explained @ explained[row] - steps @ steps[row]
            step /= np.sqrt(variance[row])
            weighted = doubt * step[sample]
            shared = covariance @ weighted - steps @ (weighted @ steps[sample])
            gain += step * (step * (weighted @ step[sample]) - 2 * shared)
            variance -= step**2
            steps[:, turn] = step
        rest = np.argsort(-gain / variance, kind="stable")
        yield from ((row, int(by_label[row].argmax())) for row in rest[waiting[rest]].tolist())

    def _points(self, projections: NDArray[np.float32]) -> NDArray[np.float32]:
        """A text with few of the archive's usual words has a short projection, and counts less."""
        usual = float(np.median(np.linalg.norm(self.projections, axis=1))) or 1.0
        lengths = np.linalg.norm(projections, axis=1, keepdims=True) / usual
        return with_intercept(unit_rows(projections)) * np.sqrt(lengths.clip(0, MAX_LENGTH))

    def _ridge_inverse(self, asked: NDArray[np.float32]) -> NDArray[np.float32]:
        """The examples that `learnt` lacks are taken to be spread evenly."""
        known = np.vstack([asked, with_intercept(unit_rows(self.learnt))])
        unseen = max(0, self.trained_on - len(self.learnt)) / known.shape[1]
        return ridge_inverse(known, unseen)


def _kernel(products: NDArray[np.float32]) -> NDArray[np.float32]:
    """The square favours close neighbours, and so small groups get a question of their own."""
    return products * (1 + products) / 2

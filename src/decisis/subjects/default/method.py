"""Training and running the default method."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from decisis.errors import InputError
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.sparse import row_range
from decisis.parallel.blas import serial_blas
from decisis.parallel.threads import in_threads
from decisis.subjects.default.calibrator import Calibrator
from decisis.subjects.default.ensemble import Ensemble
from decisis.subjects.default.label_shift import recent_shift, single_example_shift
from decisis.subjects.default.latent import LatentSpace
from decisis.subjects.default.novelty import LatentNoveltyDetector, NoveltyDetector
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.recovery import recover_labels
from decisis.subjects.default.scorer import Scorer
from decisis.subjects.default.stacking import Stacking
from decisis.subjects.default.thresholds import choose_thresholds, early_minimum
from decisis.subjects.default.vectorizer import Vectorizer
from decisis.subjects.examples import Examples
from decisis.subjects.features import Features
from decisis.subjects.method import Contributions, Scores
from decisis.subjects.sparse import row_parts, spread
from decisis.subjects.truth import Truth
from decisis.subjects.validation import FEW_EXAMPLES


@dataclass(frozen=True)
class DefaultMethod:
    vectorizer: Vectorizer
    scorer: Scorer
    calibrator: Calibrator
    novelty: NoveltyDetector | LatentNoveltyDetector
    allowed: NDArray[np.bool_]  # by area and label; the last row is for documents without an area
    thresholds: NDArray[np.float32]
    always_labels: bool
    max_reference_words: ClassVar[int | None] = PARAMETERS.max_reference_words
    uses_unlabelled: ClassVar[bool] = True

    @classmethod
    def fit(cls, examples: Examples, seed: int) -> tuple[Self, csr_array]:
        with serial_blas():
            return cls._stack(Ensemble.fit(examples, seed), examples)

    @classmethod
    def _stack(cls, ensemble: Ensemble, examples: Examples) -> tuple[Self, csr_array]:
        training, labels, base_scores = ensemble.training, ensemble.labels, ensemble.held_out
        if not (len(training.common) or training.descriptions.in_context.nnz):
            raise InputError(
                "There is nothing to learn: no document has a label, and no word of the "
                "taxonomy stands in the documents. Check that both are in one language.",
                "no-labels",
            )
        positive, original = examples.positive, examples.original
        truth = np.take_along_axis(examples.truth, labels, axis=1)
        by_split = np.stack([positive[rows].sum(axis=0) for rows in training.in_split.T])
        seen, totals = by_split[training.folds[:, None], labels], by_split[-1]
        used = (truth != Truth.UNKNOWN) & original[:, None]
        if not ensemble.shortlister:
            used &= _representative(truth, labels, seen, training.folds)
        fit = partial(
            Stacking.fit,
            base_scores,
            seen,
            sample_weight=used.astype(np.float32),
            with_prior=ensemble.shortlister is not None,
        )

        for_stacking, for_calibrator = recover_labels(
            lambda targets: fit(targets).logits(base_scores, seen),
            base_scores,
            truth,
            used,
            totals[labels],
        )
        stacking = fit(for_stacking)
        logits = stacking.logits(base_scores, seen)
        scorer = Scorer.merge(ensemble, stacking.weights(totals))
        early = len(examples.sample_groups) > len(examples)  # editors have only begun
        penalty = PARAMETERS.early_calibrator_l2 if early else PARAMETERS.calibrator_l2
        calibrator = Calibrator.fit(
            labels, logits, for_calibrator, used, training.common, len(totals), penalty
        )
        allowed = _labels_by_area(examples)
        probabilities = (
            calibrator.probabilities(labels, logits) * allowed[examples.areas[:, None], labels]
        )
        held_out = spread(labels, probabilities, len(totals))

        novelty: NoveltyDetector | LatentNoveltyDetector
        expected = [held_out[original]]
        if ensemble.shortlister:
            unlabelled = row_range(training.vectors, slice(len(labels), None))

            def guess(part: slice) -> csr_array:
                candidates, logits = scorer.logits(row_range(unlabelled, part))
                return spread(candidates, calibrator.probabilities(candidates, logits), len(totals))

            expected += in_threads(guess, row_parts(unlabelled.shape[0]))
            novelty = LatentNoveltyDetector.fit(ensemble.shortlister.space, training.vectors)
        else:
            novelty = NoveltyDetector.fit(training, logits - scorer.bias)
        counts = positive[original].sum(axis=0)
        shift = recent_shift(positive[original], examples.years[original])
        discount, least = PARAMETERS.rare_label_discount, None
        if ensemble.shortlister and early:
            discount, least = PARAMETERS.early_label_discount, early_minimum(len(totals))
            shift[:] = 0  # the queue's choice of documents says nothing of trends
        elif ensemble.shortlister:
            discount, shift = 1, shift + single_example_shift(counts)
        method = cls(
            training.vectorizer,
            scorer,
            replace(calibrator, shift=shift.astype(np.float32)),
            novelty,
            allowed,
            choose_thresholds(
                vstack(expected), np.where(counts < FEW_EXAMPLES, discount, 1), least
            ),
            always_labels=bool(
                positive.any(axis=1).all() and not (truth == Truth.PRESUMED_NO).any()
            ),
        )
        return method, held_out

    @property
    def space(self) -> LatentSpace | None:
        return self.scorer.shortlister.space if self.scorer.shortlister else None

    def vectors(self, counts: Features) -> csr_array:
        return self.vectorizer.vectors(counts)

    def scores(
        self, vectors: csr_array, areas: NDArray[np.int64]
    ) -> tuple[Scores, NDArray[np.bool_]]:
        labels, logits = self.scorer.logits(vectors)
        scores = np.zeros((len(labels), len(self.thresholds)), np.float32)
        np.put_along_axis(scores, labels, self.calibrator.probabilities(labels, logits), axis=1)
        long_enough = np.diff(vectors.indptr) >= PARAMETERS.min_features
        accepted = self.novelty.accepts(vectors, logits, self.scorer.bias[labels])
        return scores * self.allowed[areas], long_enough & accepted

    def in_vocabulary(self, counts: Features) -> NDArray[np.bool_]:
        return self.vectorizer.in_vocabulary(counts)

    def explainer(self, vector: csr_array, area: int) -> Contributions:
        return self.scorer.explainer(vector)

    def arrays(self) -> Arrays:
        parts = self.vectorizer, self.scorer, self.calibrator, self.novelty
        return {name: array for part in parts for name, array in part.arrays().items()} | {
            "allowed": self.allowed,
            "thresholds": self.thresholds,
            "always_labels": np.array([self.always_labels]),
        }

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        areas, labels = (len(file.header.labels[kind]) for kind in ("areas", "subjects"))
        vectorizer = Vectorizer.restore(file)
        scorer = Scorer.restore(file, len(vectorizer), labels)
        novelty: NoveltyDetector | LatentNoveltyDetector
        if scorer.shortlister:
            novelty = LatentNoveltyDetector.restore(file, scorer.shortlister.space)
        else:
            novelty = NoveltyDetector.restore(file, len(vectorizer))
        return cls(
            vectorizer,
            scorer,
            Calibrator.restore(file, labels),
            novelty,
            file.array("allowed", np.bool_, areas + 1, labels),
            file.array("thresholds", np.float32, labels),
            bool(file.array("always_labels", np.bool_, 1)[0]),
        )


def _representative(
    truth: NDArray[np.int8], labels: NDArray[np.int64], seen: NDArray[Any], folds: NDArray[Any]
) -> NDArray[np.bool_]:
    """The pairs of document and label whose held-out scores the calibration should learn from.

    A fold that was trained without any example of a label shows what the label's name alone
    is worth, so it normally counts. But if most positives are in such folds, as in a corpus
    of a few repeated texts, they would teach that examples are useless, and are left out.
    """
    positive = truth == Truth.YES
    rows, places = np.nonzero((truth != Truth.UNKNOWN) & ~positive)
    negatives = np.zeros((folds.max(initial=0) + 1, labels.max(initial=0) + 1), np.int64)
    np.add.at(negatives, (folds[rows], labels[rows, places]), 1)
    saw_both = (seen > 0) & (negatives.sum(axis=0) > negatives)[folds[:, None], labels]
    if 2 * np.count_nonzero(saw_both & positive) > np.count_nonzero(positive):
        return np.ones_like(saw_both)
    # A label left with negatives only would be calibrated as never applying.
    return saw_both & np.isin(labels, labels[saw_both & positive])


def _labels_by_area(examples: Examples) -> NDArray[np.bool_]:
    """An area allows the labels that it had in training, and those that it may lack by chance."""
    positive, has_area = examples.positive, examples.areas >= 0
    rate = positive[has_area].sum(axis=0) / max(1, has_area.sum())
    allowed = np.ones((len(examples.area_names) + 1, len(examples.labels)), bool)
    for area in range(len(examples.area_names)):
        rows = positive[examples.areas == area]
        allowed[area] = rows.any(axis=0) | (len(rows) * rate < PARAMETERS.min_expected_in_area)
    return allowed

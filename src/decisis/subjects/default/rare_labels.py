"""A small sparse SVM for each label outside the commonest.

It only has to tell the label's examples from the documents that have it on their shortlist, and
sees only the label's best features. So its cost does not grow with the corpus.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csc_array, csr_array

from decisis.learning.calibration import logistic
from decisis.learning.selection import Moments, explained_variance
from decisis.learning.simd import aligned_zeros, multiply
from decisis.learning.sparse import keep_columns, row_range, submatrix
from decisis.learning.svm import fit_block
from decisis.parallel.threads import in_threads
from decisis.progress import track
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.shortlist import Candidates
from decisis.subjects.default.training_set import TrainingSet
from decisis.subjects.default.weighting import class_costs, label_importance, unit_length
from decisis.subjects.examples import Examples
from decisis.subjects.sparse import compact
from decisis.subjects.truth import Truth


@dataclass(frozen=True)
class RareSvms:
    """Their scores are margins plus 1, so that a label without an SVM scores 0."""

    weights: csr_array  # by feature and label
    bias: NDArray[np.float32]

    @classmethod
    def none(cls, width: int, labels: int) -> Self:
        return cls(compact((width, labels)), np.zeros(labels, np.float32))

    @classmethod
    def fit(
        cls, training: TrainingSet, examples: Examples, candidates: Candidates, seed: int
    ) -> tuple[Self, NDArray[np.float32]]:
        """Also returns the candidates' held-out scores."""
        (documents, size), labels = candidates.labels.shape, len(examples.labels)
        held_out = np.zeros((documents, size), np.float32)
        enough = examples.positive.sum(axis=0) >= PARAMETERS.min_rare_examples
        rare = np.setdiff1d(np.flatnonzero(enough), training.common)
        if not len(rare):
            return cls.none(len(training.vectorizer), labels), held_out
        rows = row_range(training.vectors, slice(documents))
        overall = list(in_threads(lambda split: Moments.of(rows, split), training.in_split.T))
        by_label = np.argsort(candidates.labels.ravel(), kind="stable")
        bounds = np.searchsorted(candidates.labels.ravel()[by_label], np.arange(labels + 1))
        likelihood = (logistic(candidates.prior) + candidates.ridge).ravel()
        positives, bias = csc_array(examples.positive), np.zeros(labels, np.float32)

        def fit_label(label: int) -> tuple[NDArray[Any], ...]:
            cells = by_label[bounds[label] : bounds[label + 1]]
            listed = cells[np.argsort(-likelihood[cells], kind="stable")] // size
            yes = positives.indices[positives.indptr[label] : positives.indptr[label + 1]]
            truth = examples.truth[listed, label]
            no = listed[(truth == Truth.NO) | (truth == Truth.PRESUMED_NO)]
            no = no[: PARAMETERS.rare_negatives + 2 * len(yes)]
            members = np.union1d(listed, yes)
            has_label = np.isin(members, yes)
            used = training.in_split[members] & (has_label | np.isin(members, no))[:, None]
            columns, scales = _features(rows[yes], training.in_split[yes], overall)
            local = submatrix(rows, members, columns)
            costs = np.stack([class_costs(has_label, split) for split in used.T], axis=1)
            model = fit_block(
                local,
                np.broadcast_to(np.where(has_label, 1, -1)[:, None], used.shape),
                PARAMETERS.rare_svm_cost * costs,
                squared_scales=scales,
                epochs=PARAMETERS.svm_epochs,
                seed=seed,
            )
            margins, own = multiply(local, model.weights) + model.bias + 1, cells // size
            held_out.flat[cells] = margins[np.searchsorted(members, own), training.folds[own]]
            weights, bias[label] = (
                model.weights[:, len(overall) - 1],
                model.bias[len(overall) - 1] + 1,
            )
            kept = np.flatnonzero(weights)
            return weights[kept], columns[kept], np.full(len(kept), label)

        fitted = track(in_threads(fit_label, rare), "Training rare labels", len(rare))
        values, *cells = map(np.concatenate, zip(*fitted, strict=True))
        weights = coo_array((values, tuple(cells)), shape=(rows.shape[1], labels))
        return cls(compact(weights), bias), held_out


def _features(
    examples: csr_array, in_split: NDArray[np.bool_], overall: list[Moments]
) -> tuple[NDArray[Any], NDArray[np.float32]]:
    """The columns that any split selects, and a table of their squared scales in each split."""
    present = np.zeros(examples.shape[1], bool)
    present[examples.indices] = True
    columns = np.flatnonzero(present)
    examples = keep_columns(examples, columns, consume=True)
    scales = np.zeros((len(overall), len(columns)), np.float32)
    for split, corpus in enumerate(overall):
        own = Moments.of(examples, in_split[:, split])
        explained = explained_variance(own, Moments(corpus.rows, corpus.totals.take(columns, 0)))
        scales[split] = label_importance(explained * (own.sums > 0), PARAMETERS.rare_features)
        scales[split] *= unit_length(scales[split], own.squares, own.rows)
    kept = np.flatnonzero(scales.any(axis=0))
    table = aligned_zeros(len(kept))
    table[:, : len(overall)] = scales[:, kept].T
    return columns[kept], table

"""The base scorers of each label, trained on each fold and on the whole corpus.

- `svm` sees each feature scaled by how strongly ANOVA ties it to the label, and to labels at large.
- `rare_svm` takes its place for a label outside the commonest, and learns only from the shortlist.
- `name` looks for the words of the label's own name, and so helps where examples are few.
- `prior` and `ridge` are the shortlist's, where there is one.
"""

from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from numpy.typing import NDArray

from decisis.learning.selection import Moments, explained_variance
from decisis.learning.simd import SIMD_BATCH, aligned_zeros, multiply
from decisis.learning.sparse import row_range
from decisis.learning.svm import Linear, fit_block
from decisis.parallel.threads import in_threads
from decisis.progress import track
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.rare_labels import RareSvms
from decisis.subjects.default.shortlist import Shortlister
from decisis.subjects.default.training_set import TrainingSet
from decisis.subjects.default.weighting import class_costs, label_importance, unit_length
from decisis.subjects.examples import Examples
from decisis.subjects.sparse import dense_product, row_parts
from decisis.subjects.truth import Truth

SCORERS = ("svm", "rare_svm", "name", "prior", "ridge")
NO_EXAMPLES = -1  # the margin of an SVM that saw only negatives


@dataclass(frozen=True)
class Ensemble:
    training: TrainingSet
    labels: NDArray[np.int64]  # each document's candidates
    held_out: NDArray[np.float32]  # scores by scorer, document and candidate
    svms: Linear  # of the common labels
    rare_svms: RareSvms
    shortlister: Shortlister | None

    @classmethod
    def fit(cls, examples: Examples, seed: int) -> Self:
        training = TrainingSet.build(examples, seed)
        common = training.common
        svms, margins = _fit_svms(training, examples.truth[:, common], seed)
        if training.name_scores is not None:
            labels, zeros = np.broadcast_to(common, margins.shape), np.zeros_like(margins)
            held_out = np.stack([margins, zeros, training.name_scores, zeros, zeros])
            none = RareSvms.none(len(training.vectorizer), len(common))
            return cls(training, labels, held_out, svms, none, None)

        shortlister, candidates = Shortlister.fit(training, examples, seed)
        labels = candidates.labels
        rare_svms, rare_margins = RareSvms.fit(training, examples, candidates, seed)
        svm = np.full(labels.shape, NO_EXAMPLES, np.float32)
        svm[:, : len(common)] = margins

        def name_scores(part: slice) -> NDArray[np.float32]:
            scores = dense_product(row_range(training.vectors, part), training.names)
            return np.take_along_axis(scores + training.name_bias, labels[part], axis=1)

        names = np.vstack(list(in_threads(name_scores, row_parts(len(labels)))))
        held_out = np.stack([svm, rare_margins, names, candidates.prior, candidates.ridge])
        return cls(training, labels, held_out, svms, rare_svms, shortlister)


def _fit_svms(
    training: TrainingSet, truth: NDArray[np.int8], seed: int
) -> tuple[Linear, NDArray[np.float32]]:
    """The final SVM for each column of `truth`, and its held-out margins."""
    splits, labels = len(training.moments), range(truth.shape[1])
    final = Linear(
        np.empty((len(training.columns), len(labels)), np.float32),
        np.empty(len(labels), np.float32),
    )
    held_out = np.empty(truth.shape, np.float32)

    def fit_batch(batch: range) -> None:
        model = _fit_batch(training, truth[:, batch], seed)
        first_slots = splits * np.arange(len(batch))
        margins = multiply(training.rows, model.weights) + model.bias
        held_out[:, batch] = np.take_along_axis(margins, first_slots + training.folds[:, None], 1)
        final_slots, place = first_slots + splits - 1, slice(batch.start, batch.stop)
        final.weights[:, place], final.bias[place] = (
            model.weights[:, final_slots],
            model.bias[final_slots],
        )

    size = SIMD_BATCH // splits
    batches = [labels[first : first + size] for first in labels[::size]]
    list(track(in_threads(fit_batch, batches), "Training", len(batches)))
    return final, held_out


def _fit_batch(training: TrainingSet, truth: NDArray[np.int8], seed: int) -> Linear:
    """A slot of the SIMD batch for each label and split."""
    documents, width = training.rows.shape
    scales = np.zeros((SIMD_BATCH, width), np.float32)
    targets, costs = np.zeros((2, documents, SIMD_BATCH), np.float32)
    for slot, (cells, split) in enumerate(product(truth.T, range(len(training.moments)))):
        has_label, used = cells == Truth.YES, (cells != Truth.UNKNOWN) & training.in_split[:, split]
        positives, overall = Moments.of(training.rows, has_label & used), training.moments[split]
        explained = explained_variance(positives, overall) * (training.importance[split] > 0)
        scales[slot] = _feature_scales(training, split, explained, positives)
        targets[:, slot] = np.where(has_label, 1, -1)
        costs[:, slot] = PARAMETERS.svm_cost * class_costs(has_label, used)
    table, epochs = aligned_zeros(width), PARAMETERS.svm_epochs
    table[:] = scales.T
    return fit_block(training.rows, targets, costs, squared_scales=table, epochs=epochs, seed=seed)


def _feature_scales(
    training: TrainingSet, split: int, explained: NDArray[np.float32], positives: Moments
) -> NDArray[np.float32]:
    """Squared scales, in which the words and the opening each have their share of the length."""
    own, opening = PARAMETERS.own_importance_share, PARAMETERS.opening_share
    scales = own * label_importance(explained, PARAMETERS.features_per_label)
    scales += (1 - own) * training.importance[split]
    words = np.count_nonzero(training.columns < len(training.vectorizer.words))
    for part, share in (slice(words), 1 - opening), (slice(words, None), opening):
        scales[part] *= share * unit_length(scales[part], positives.squares[part], positives.rows)
    return scales

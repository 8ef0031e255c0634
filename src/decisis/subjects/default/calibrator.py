"""From logits to probabilities, taking the document's other labels into account.

One logistic regression, fitted on held-out logits, serves all labels.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from decisis.learning.calibration import fit_logistic, logistic
from decisis.learning.model_file import Arrays, ModelFile
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.stacking import sample_pairs
from decisis.subjects.sparse import (
    compact,
    dense_product,
    restore_sparse,
    row_parts,
    sparse_arrays,
    spread,
)

INPUTS = (
    "logit",
    "intercept",
    "clipped_logit",  # lets the curve have another slope in the middle than in the tails
    "best_other",  # the highest logit of the document's other labels
    "other_labels",  # the log of how many other labels the document is expected to have
    "cooccurrence",  # how well the label goes with the document's likely labels
    "lead",  # over the best other label
    "mean_logit",  # of all the document's labels
)
CLIP, WIDE_CLIP = 3, 6  # logits; beyond these a difference says nothing more
NO_OTHER_LABEL = -9  # the logit that stands in for a second label where the model has just one
MIN_OTHER_LABELS = 0.05  # added before taking the logarithm, to keep it finite
MIN_TARGET = 0.001  # a recovered label that is less likely does not count as co-occurring
MAX_DOCUMENTS = 10_000  # held in memory at once, with all their inputs


@dataclass(frozen=True)
class Calibrator:
    # At [a, b], the log of how much likelier label b is beside a than beside just any label.
    cooccurrence: csr_array
    coefficients: NDArray[np.float32]  # one for each of INPUTS
    shift: NDArray[np.float32]  # added to each label's final logit; see label_shift.py

    @classmethod
    def fit(
        cls,
        labels: NDArray[np.int64],
        logits: NDArray[np.float32],
        targets: NDArray[Any],
        sample_weight: NDArray[Any],
        common: NDArray[np.int64],
        width: int,
        l2_penalty: float,
    ) -> Self:
        """The first four are by document and candidate. There are `width` labels in all."""
        cooccurrence = _cooccurrence(spread(labels, targets, width, MIN_TARGET), common)
        sample = slice(None, None, 1 + len(logits) // MAX_DOCUMENTS)
        rows, places, weights = sample_pairs(logits[sample], targets[sample], sample_weight[sample])
        named = _inputs(labels[sample], logits[sample], cooccurrence)
        inputs = np.stack([named[name][rows, places] for name in INPUTS], axis=1)
        unchanged = [float(name == "logit") for name in INPUTS]
        fitted = fit_logistic(inputs, targets[sample][rows, places], unchanged, l2_penalty, weights)
        return cls(cooccurrence, fitted.astype(np.float32), np.zeros(width, np.float32))

    def probabilities(self, labels: NDArray[Any], logits: NDArray[np.float32]) -> NDArray[Any]:
        def calibrate(part: slice) -> NDArray[np.float32]:
            named = _inputs(labels[part], logits[part], self.cooccurrence)
            return np.sum([c * named[n] for n, c in zip(INPUTS, self.coefficients, strict=True)], 0)

        calibrated = np.vstack([calibrate(part) for part in row_parts(len(logits))])
        return logistic(
            np.minimum(calibrated, PARAMETERS.shrinkage * calibrated) + self.shift[labels]
        )

    def arrays(self) -> Arrays:
        cooccurrence = sparse_arrays("calibrator.cooccurrence", self.cooccurrence)
        shift = {"calibrator.shift": self.shift} if self.shift.any() else {}
        return cooccurrence | {"calibrator.coefficients": self.coefficients} | shift

    @classmethod
    def restore(cls, file: ModelFile, labels: int) -> Self:
        return cls(
            restore_sparse(file, "calibrator.cooccurrence", labels, labels),
            file.array("calibrator.coefficients", np.float32, len(INPUTS)),
            file.array("calibrator.shift", np.float32, labels)
            if "calibrator.shift" in file.arrays
            else np.zeros(labels, np.float32),
        )


def _cooccurrence(targets: csr_array, common: NDArray[np.int64]) -> csr_array:
    """Observed over expected counts of each pair, smoothed so that rare labels stay near 0.

    A pair that was never seen is kept only among the common labels, where that is telling.
    """
    together, examples = (targets.T @ targets).tocoo(), targets.sum(axis=0)
    among_common = [side.ravel() for side in np.meshgrid(common, common)]
    cells = tuple(map(np.concatenate, zip(together.coords, among_common, strict=True)))
    counts = np.r_[together.data, np.zeros(len(common) ** 2)]
    pairs = coo_array((counts, cells), shape=together.shape)
    pairs.sum_duplicates()
    a, b, counts = (values[pairs.row != pairs.col] for values in (*pairs.coords, pairs.data))
    base_rate = (np.bincount(b, counts, len(examples)) + 0.5) / (examples.sum() + 1)
    log_ratio = np.log((counts + 1) / (examples[a] * base_rate[b] + 1))
    return compact(coo_array((log_ratio, (a, b)), shape=together.shape))


def _inputs(
    labels: NDArray[Any], logits: NDArray[np.float32], cooccurrence: csr_array
) -> dict[str, NDArray[Any]]:
    probabilities = logistic(logits)
    ranked = np.sort(np.c_[logits, np.full(len(logits), NO_OTHER_LABEL, np.float32)], axis=1)
    highest, second = ranked[:, [-1]], ranked[:, [-2]]
    best_other = np.where(logits >= highest, second, highest).clip(-WIDE_CLIP, WIDE_CLIP)
    others = probabilities.sum(axis=1, keepdims=True) - probabilities
    likely = spread(labels, probabilities, cooccurrence.shape[0])
    return {
        "logit": logits,
        "intercept": np.ones_like(logits),
        "clipped_logit": logits.clip(-CLIP, CLIP),
        "best_other": best_other,
        "other_labels": np.log(others.clip(0) + MIN_OTHER_LABELS),
        "cooccurrence": np.take_along_axis(dense_product(likely, cooccurrence), labels, axis=1),
        "lead": (logits - best_other).clip(-CLIP, CLIP),
        "mean_logit": np.broadcast_to(logits.mean(axis=1, keepdims=True), logits.shape),
    }

"""The published recipe (subject paper, 3.3 to 3.5): ANOVA and a linear SVM per label and area."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array, hstack

from decisis.learning.calibration import logistic
from decisis.learning.metrics import rates
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.selection import Moments, best, explained_variance
from decisis.learning.simd import SIMD_BATCH, aligned_zeros, multiply
from decisis.learning.sparse import keep_columns
from decisis.learning.svm import fit_block
from decisis.learning.vocabulary import RAW, Vocabulary
from decisis.parallel.threads import in_threads
from decisis.progress import track
from decisis.subjects.examples import Examples
from decisis.subjects.features import Features, fit_word_vocabulary
from decisis.subjects.method import Contributions, Scores
from decisis.subjects.sparse import column_at, compact, dense_product, restore_sparse, sparse_arrays
from decisis.subjects.validation import GOOD_F1

FEATURES = 20_000  # for each label (3.3)
FOLDS = 3  # with the final model, four models a label, which divides a SIMD batch
EPOCHS = 15  # an upper limit; the descent stops once it has converged
SHIFTS = (0, 0.1, 0.2, 0.3, 0.4, 0.5)  # tried on a weak SVM's bias, to trade precision for recall
SHARPNESS = 3.0  # a score is the logistic function of this times the SVM's margin


@dataclass(frozen=True)
class PaperMethod:
    """One column of `weights` for each SVM; `svms[area, label]` is its number, or -1.

    A corpus without areas counts as one area. `area_svms` predict the area where it is missing.
    """

    vocabulary: Vocabulary
    weights: csr_array
    bias: NDArray[np.float32]
    svms: NDArray[np.int32]
    area_svms: NDArray[np.int32]
    always_labels = False
    space = None
    uses_unlabelled: ClassVar[bool] = False
    max_reference_words: ClassVar[int | None] = None

    @classmethod
    def fit(cls, examples: Examples, seed: int) -> tuple[Self, csr_array]:
        vocabulary = fit_word_vocabulary(examples.counts, examples.vocabulary_groups)
        rows = vocabulary.matrix(examples.counts, RAW)
        folds = examples.folds(FOLDS, seed)
        areas, area_count = examples.areas, len(examples.area_names)

        in_area = areas[:, None] == np.arange(area_count)
        in_any_area = np.broadcast_to(areas[:, None] >= 0, in_area.shape)
        area_weights, area_bias, area_margins = fit_svms(rows, in_area, in_any_area, folds, seed)
        areas = _fill_areas(areas, area_margins)

        positive, known = examples.positive, examples.known
        pairs = np.argwhere([positive[areas == a].any(axis=0) for a in range(max(1, area_count))])
        used = known[:, pairs[:, 1]] & (areas[:, None] == pairs[:, 0])  # 3.4: within the area
        weights, bias, margins = fit_svms(rows, positive[:, pairs[:, 1]], used, folds, seed)
        shifts = tune_weak(margins, positive[:, pairs[:, 1]], used & examples.original[:, None])
        bias, margins = bias + shifts, margins + shifts
        svms = np.full((max(1, area_count), len(examples.labels)), -1, np.int32)
        svms[pairs[:, 0], pairs[:, 1]] = np.arange(len(pairs))
        method = cls(
            vocabulary,
            compact(hstack([weights, area_weights], "csr")),
            np.concatenate([bias, area_bias]),
            svms,
            len(pairs) + np.arange(area_count, dtype=np.int32),
        )
        return method, csr_array(_scores(margins, svms[areas]))

    @property
    def thresholds(self) -> NDArray[np.float32]:
        return np.full(self.svms.shape[1], 0.5, np.float32)

    def vectors(self, counts: Features) -> csr_array:
        return self.vocabulary.vectors(counts, RAW)

    def scores(
        self, vectors: csr_array, areas: NDArray[np.int64]
    ) -> tuple[Scores, NDArray[np.bool_]]:
        margins, svms = self._margins(vectors, areas)
        return _scores(margins, svms), np.diff(vectors.indptr) > 0

    def in_vocabulary(self, counts: Features) -> NDArray[np.bool_]:
        words = self.vocabulary.columns(counts.features) >= 0
        return np.concatenate([words, np.zeros(len(counts.opening.features), bool)])

    def explainer(self, vector: csr_array, area: int) -> Contributions:
        svms = self._margins(vector, np.array([area]))[1][0]
        return lambda label: column_at(self.weights, vector.indices, svms[label])

    def _margins(self, rows: csr_array, areas: NDArray[np.int64]) -> tuple[NDArray[Any], ...]:
        """Every SVM's margin, and the number of the SVM for each document and label."""
        margins = dense_product(rows, self.weights) + self.bias
        return margins, self.svms[_fill_areas(areas, margins[:, self.area_svms])]

    def arrays(self) -> Arrays:
        return (
            self.vocabulary.arrays()
            | sparse_arrays("weights", self.weights)
            | {
                "bias": self.bias,
                "svms": self.svms + 1,  # stored indices are checked to be non-negative
                "area_svms": self.area_svms,
            }
        )

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        vocabulary, bias = Vocabulary.restore(file), file.array("bias", np.float32, None)
        areas, labels = (len(file.header.labels[kind]) for kind in ("areas", "subjects"))
        if not len(bias):
            raise file.damaged("weights")
        return cls(
            vocabulary,
            restore_sparse(file, "weights", len(vocabulary), len(bias)),
            bias,
            file.array("svms", np.int32, max(1, areas), labels, below=len(bias) + 1) - 1,
            file.array("area_svms", np.int32, areas, below=len(bias)),
        )


def fit_svms(
    rows: csr_array,
    positive: NDArray[np.bool_],
    used: NDArray[np.bool_],
    folds: NDArray[np.int64],
    seed: int,
) -> tuple[csc_array, NDArray[np.float32], NDArray[np.float32]]:
    """A balanced SVM for each column, on its best features: weights, bias and held-out margins."""
    trained_on = folds[:, None] != np.arange(FOLDS + 1)  # the last column is the final model
    per_batch = SIMD_BATCH // (FOLDS + 1)

    @lru_cache(2 * (FOLDS + 1))
    def moments(members: bytes) -> Moments:
        return Moments.of(rows, np.frombuffer(members, bool))

    def fit(first: int) -> tuple[Any, ...]:
        block = slice(first, first + per_batch)
        members = (used[:, block, None] & trained_on[:, None]).reshape(len(folds), -1)
        yes = positive[:, block].repeat(FOLDS + 1, axis=1) & members
        chosen = [
            best(explained_variance(Moments.of(rows, y), moments(m.tobytes())), FEATURES)
            for y, m in zip(yes.T, members.T, strict=True)
        ]
        columns = np.flatnonzero(np.bincount(np.concatenate(chosen), minlength=1))
        narrow, squared_scales = keep_columns(rows, columns), aligned_zeros(len(columns))
        for slot, features in enumerate(chosen):
            squared_scales[np.searchsorted(columns, features), slot] = 1
        in_class = np.where(yes, yes.sum(axis=0), (members & ~yes).sum(axis=0))
        costs = members * members.sum(axis=0) / np.maximum(2 * in_class, 1)  # balanced classes
        model = fit_block(
            narrow, 2 * yes - 1, costs, squared_scales=squared_scales, epochs=EPOCHS, seed=seed
        )
        margins = multiply(narrow, model.weights) + model.bias
        finals = np.arange(FOLDS, len(chosen), FOLDS + 1)
        kept = csc_array(model.weights[:, finals])
        return (
            csc_array(
                (kept.data, columns[kept.indices], kept.indptr), (rows.shape[1], len(finals))
            ),
            model.bias[finals],
            np.take_along_axis(margins, finals - FOLDS + folds[:, None], axis=1),
        )

    firsts = range(0, positive.shape[1], per_batch)
    empty = np.zeros((len(folds), 0), np.float32)  # a corpus without areas has no area SVM
    weights, bias, margins = zip(
        (csc_array((rows.shape[1], 0), dtype=np.float32), empty[0], empty),
        *track(in_threads(fit, firsts), "Training", len(firsts)),
        strict=True,
    )
    return hstack(weights, "csc"), np.concatenate(bias), np.hstack(margins)


def tune_weak(
    margins: NDArray[np.float32], positive: NDArray[np.bool_], used: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """A shift of each SVM's bias. Only those under 80% F1 are tuned (3.5), by one best shift."""

    def f1(svms: Any, shift: float) -> float:
        predicted, true = margins[:, svms] + shift > 0, positive[:, svms]
        return rates(*(int(m[used[:, svms]].sum()) for m in (predicted & true, predicted, true))).f1

    weak = np.array([f1(svm, 0) < GOOD_F1 for svm in range(margins.shape[1])])
    return weak * np.float32(max(SHIFTS, key=lambda shift: f1(weak, shift)))


def _fill_areas(areas: NDArray[np.int64], margins: NDArray[Any]) -> NDArray[np.int64]:
    return np.where(areas >= 0, areas, margins.argmax(axis=1) if margins.size else 0)


def _scores(margins: NDArray[np.float32], svms: NDArray[np.int32]) -> Scores:
    own = np.take_along_axis(margins, svms, axis=1)
    return (svms >= 0) * logistic(SHARPNESS * own)

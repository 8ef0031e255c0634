"""The stacked scorers as they are stored and run: from text vectors to the candidates' logits."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.sparse import keep_columns
from decisis.learning.svm import WEIGHT_TYPE, Linear
from decisis.subjects.default.ensemble import NO_EXAMPLES, Ensemble
from decisis.subjects.default.shortlist import Shortlister
from decisis.subjects.method import Contributions
from decisis.subjects.sparse import column_at, compact, dense_product, restore_sparse, sparse_arrays


@dataclass(frozen=True)
class Scorer:
    """A weighted sum of linear scorers is one linear model, here in a dense and a sparse part."""

    common: NDArray[np.int64]  # the labels that have dense weights
    columns: NDArray[np.int64]  # of the text vector, those that the dense weights read
    dense: Linear  # without a bias
    sparse: csr_array  # by feature and label
    bias: NDArray[np.float32]
    shortlister: Shortlister | None
    shortlist_weights: NDArray[np.float32]  # of the prior, and of the ridge; by label

    @classmethod
    def merge(cls, ensemble: Ensemble, weights: dict[str, NDArray[np.float32]]) -> Self:
        training, rare, common = ensemble.training, ensemble.rare_svms, ensemble.training.common
        svm_bias = np.full(len(rare.bias), NO_EXAMPLES, np.float32)
        svm_bias[common] = ensemble.svms.bias
        biases = {"svm": svm_bias, "rare_svm": rare.bias, "name": training.name_bias}
        sparse = training.names @ diags_array(weights["name"])
        sparse += rare.weights @ diags_array(weights["rare_svm"])
        used = training.importance[-1] > 0  # the other columns served only the folds
        dense = (ensemble.svms.weights[used] * weights["svm"][common]).astype(WEIGHT_TYPE)
        return cls(
            common,
            training.columns[used],
            Linear.without_bias(dense),
            compact(sparse),
            sum((weights[name] * bias for name, bias in biases.items()), weights["intercept"]),
            ensemble.shortlister,
            np.stack([weights["prior"], weights["ridge"]]),
        )

    def logits(self, vectors: csr_array) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Each document's candidate labels, and their logits."""
        logits = dense_product(vectors, self.sparse) + self.bias
        logits[:, self.common] += self.dense.scores(keep_columns(vectors, self.columns))
        if not self.shortlister:
            return np.broadcast_to(self.common, logits.shape), logits
        labels, *scores = self.shortlister.candidates(vectors, self.common)
        added = (self.shortlist_weights[:, labels] * scores).sum(axis=0)
        return labels, np.take_along_axis(logits, labels, axis=1) + added

    def explainer(self, vector: csr_array) -> Contributions:
        """For one text, a function from a label to each of its features' weights in the logit."""
        rows = self._dense_rows.take(vector.indices)
        places = np.flatnonzero(rows >= 0)
        rows = rows[places]
        shortlist = self.shortlister.explainer(vector) if self.shortlister else None

        def weights(label: int) -> NDArray[Any]:
            found = column_at(self.sparse, vector.indices, label)
            for column in np.flatnonzero(self.common == label):
                found[places] += self.dense.weights[:, column][rows]
            return (
                found + shortlist(label, *self.shortlist_weights[:, label]) if shortlist else found
            )

        return weights

    @cached_property
    def _dense_rows(self) -> NDArray[np.int32]:
        """For each column of the text vector, its row of the dense weights, or -1."""
        rows = np.full(self.sparse.shape[0], -1, np.int32)
        rows[self.columns] = np.arange(len(self.columns))
        return rows

    def arrays(self) -> Arrays:
        arrays = sparse_arrays("sparse", self.sparse) | {
            "common": self.common,
            "columns": self.columns,
            "weights": self.dense.weights,
            "bias": self.bias,
        }
        if self.shortlister:
            arrays |= self.shortlister.arrays() | {"shortlist_weights": self.shortlist_weights}
        return arrays

    @classmethod
    def restore(cls, file: ModelFile, width: int, labels: int) -> Self:
        common = file.array("common", np.int64, None, below=labels)
        columns = file.array("columns", np.int64, None, below=width)
        shortlister, weights = None, np.zeros((2, labels), np.float32)
        if "ridge" in file.arrays or len(common) < labels:
            shortlister = Shortlister.restore(file, width, labels)
            weights = file.array("shortlist_weights", np.float32, 2, labels)
        if not labels or (np.diff(common) <= 0).any() or np.bincount(columns).max(initial=0) > 1:
            raise file.damaged("columns")
        dense = file.array("weights", WEIGHT_TYPE, len(columns), len(common))
        return cls(
            common,
            columns,
            Linear.without_bias(dense),
            restore_sparse(file, "sparse", width, labels),
            file.array("bias", np.float32, labels),
            shortlister,
            weights,
        )

"""Latent semantic analysis: a few hundred directions along which an archive's words vary together.

It needs no labels, and lets a label's name or its few examples reach documents that use other
words for the same matter.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.sparse import keep_columns, row_range, submatrix
from decisis.learning.svm import WEIGHT_TYPE, Linear
from decisis.parallel.threads import in_threads
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.sparse import row_parts

ROUNDING_ERROR = 1e-5  # of the largest eigenvalue; a direction below it is noise


@dataclass(frozen=True)
class LatentSpace:
    columns: NDArray[np.int64]  # of the text vector, the commonest words and pairs
    axes: Linear

    @classmethod
    def fit(cls, rows: csr_array, columns: NDArray[np.int64], seed: int) -> Self:
        """A randomised SVD (Halko, Martinsson and Tropp 2011) of an even sample of the rows."""
        step = -(-rows.shape[0] // PARAMETERS.latent_documents)
        sample = submatrix(rows, np.arange(0, rows.shape[0], step), columns)
        transposed = sample.T.tocsr()
        shape = sample.shape[0], min(PARAMETERS.latent_dimensions, sample.shape[0])
        basis = np.random.default_rng(seed).standard_normal(shape, np.float32)
        for _ in range(PARAMETERS.latent_passes):
            basis = _orthonormal(_product(sample, _product(transposed, basis)))
        axes = _orthonormal(_product(transposed, basis)).astype(WEIGHT_TYPE)
        return cls(columns, Linear.without_bias(axes))

    def __len__(self) -> int:
        return len(self.axes.bias)

    def project(self, vectors: csr_array) -> NDArray[np.float32]:
        return self.axes.scores(keep_columns(vectors, self.columns))

    def directions(self, vectors: csr_array) -> NDArray[np.float32]:
        """Each row's projection, at unit length."""
        return unit_rows(self.project(vectors))

    def axes_of(self, vector: csr_array) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The places of those of a text's features that the space reads, and their weights."""
        places = np.flatnonzero(np.isin(vector.indices, self.columns, kind="table"))
        rows = keep_columns(vector, self.columns).indices
        return places, self.axes.weights[rows].astype(np.float32)

    def arrays(self) -> Arrays:
        return {"latent.columns": self.columns, "latent.axes": self.axes.weights}

    @classmethod
    def restore(cls, file: ModelFile, width: int) -> Self:
        columns = file.array("latent.columns", np.int64, None, below=width)
        axes = file.array("latent.axes", WEIGHT_TYPE, len(columns), None)
        if not axes.size or np.bincount(columns).max() > 1:
            raise file.damaged("latent.axes")
        return cls(columns, Linear.without_bias(axes))


def unit_rows(projections: NDArray[np.float32]) -> NDArray[np.float32]:
    return projections / np.linalg.norm(projections, axis=1, keepdims=True).clip(1e-9)


def _product(rows: csr_array, dense: NDArray[np.float32]) -> NDArray[np.float32]:
    linear = Linear.without_bias(dense)
    parts = row_parts(rows.shape[0])
    return np.vstack(list(in_threads(lambda part: linear.scores(row_range(rows, part)), parts)))


def _orthonormal(columns: NDArray[np.float32]) -> NDArray[np.float32]:
    """The left singular vectors, strongest first."""
    precise = columns.astype(np.float64)
    values, vectors = np.linalg.eigh(precise.T @ precise)
    kept = np.flatnonzero(values > ROUNDING_ERROR**2 * values[-1])[::-1]
    return (precise @ (vectors[:, kept] / np.sqrt(values[kept]))).astype(np.float32)

"""What `SubjectClassifier` asks of each method."""

from collections.abc import Callable
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.model_file import Arrays, ModelFile
from decisis.subjects.default.latent import LatentSpace
from decisis.subjects.examples import Examples
from decisis.subjects.features import Features

Scores = NDArray[np.float32]  # from 0 to 1; a row for each document and a column for each label
Contributions = Callable[[int], NDArray[Any]]


class Thresholds(Protocol):
    @property
    def thresholds(self) -> NDArray[np.float32]:
        """The least score at which each label is given."""

    @property
    def always_labels(self) -> bool:
        """Whether a document gets its best label even where that stays under its threshold."""


class Method(Thresholds, Protocol):
    max_reference_words: ClassVar[int | None]
    """How many words into a text law references are read; None is to its end."""

    uses_unlabelled: ClassVar[bool]
    """Whether it learns from unlabelled documents, and so can learn a label without examples."""

    @classmethod
    def fit(cls, examples: Examples, seed: int) -> tuple[Self, csr_array]:
        """Also returns each example's held-out scores. It may empty the lists of counts."""

    @classmethod
    def restore(cls, file: ModelFile) -> Self: ...

    def arrays(self) -> Arrays: ...

    @property
    def space(self) -> "LatentSpace | None":
        """The latent space, if it has learnt one."""

    def vectors(self, counts: Features) -> csr_array:
        """The texts as the method sees them, and as its latent space takes them."""

    def scores(
        self, vectors: csr_array, areas: NDArray[np.int64]
    ) -> tuple[Scores, NDArray[np.bool_]]:
        """Also says which texts are enough like the training documents to be labelled at all."""

    def in_vocabulary(self, counts: Features) -> NDArray[np.bool_]:
        """Which of one text's features, words first, have an entry in its vector."""

    def explainer(self, vector: csr_array, area: int) -> Contributions:
        """For one text, a function from a label to the weight of each entry of its vector."""

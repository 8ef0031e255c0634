"""A taxonomy's broader and narrower links between a model's labels, by column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.subjects.sparse import compact
from decisis.subjects.taxonomy.schema import Taxonomy


@dataclass(frozen=True)
class Hierarchy:
    ancestors: list[frozenset[int]]
    depths: NDArray[np.int64]

    @classmethod
    def of(cls, labels: Sequence[str], taxonomy: Taxonomy | None) -> Self:
        if not (taxonomy and taxonomy.is_hierarchy):
            return cls([frozenset()] * len(labels), np.ones(len(labels), np.int64))
        columns = {name: column for column, name in enumerate(labels)}
        ancestors = [taxonomy.ancestors(name) for name in labels]
        # A label that has an ancestor outside the model must be given for that one to be added.
        whole = [columns.keys() >= set(above) for above in ancestors]
        return cls(
            [frozenset(columns[name] for name in above if name in columns) for above in ancestors],
            np.where(whole, [taxonomy.depth(name) for name in labels], 1),
        )

    @cached_property
    def implied(self) -> csr_array:
        """A 1 in each label's row for itself and for each of its ancestors."""
        columns = [sorted({label, *above}) for label, above in enumerate(self.ancestors)]
        bounds = np.cumsum([0, *map(len, columns)])
        return compact(csr_array((np.ones(bounds[-1]), np.concatenate(columns), bounds)))

    def raised(self, values: NDArray[Any]) -> NDArray[Any]:
        """By document and label, with each label's value raised to its descendants' highest."""
        if not any(self.ancestors):
            return values
        rows, labels = np.nonzero(values)
        implied = self.implied[labels]
        repeats, raised = np.diff(implied.indptr), values.copy()
        cells = rows.repeat(repeats), implied.indices
        np.maximum.at(raised, cells, values[rows, labels].repeat(repeats))
        return raised

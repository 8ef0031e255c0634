"""Sets of labels as an indicator matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Labels:
    """`truth` has a row for each case and a column for each name."""

    names: list[str]
    truth: NDArray[np.bool_]

    @classmethod
    def of(cls, given: Sequence[Sequence[str]]) -> "Labels":
        columns = {name: i for i, name in enumerate(sorted({n for names in given for n in names}))}
        truth = np.zeros((len(given), len(columns)), bool)
        for row, names in zip(truth, given, strict=True):
            row[[columns[name] for name in names]] = True
        return cls(list(columns), truth)

    def accuracy(self, probabilities: NDArray[Any]) -> float:
        """The percentage of cases whose likeliest label is a true one."""
        best = probabilities.argmax(1)[:, None]
        return 100 * float(np.take_along_axis(self.truth, best, 1).mean())

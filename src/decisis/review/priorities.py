"""Active learning: ranking documents by how much an editor's verdict would add to training.

A verdict's value is the probability that it changes a label, divided by the label's number of
examples. Rare labels thus come first, as in the paper's iterative labelling (section 3.6).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from decisis.subjects.sparse import spread
from decisis.subjects.truth import Truth
from decisis.subjects.validation import ENOUGH_EXAMPLES

MIN_SCORE = 0.01  # lower scores count as zero, which keeps the matrix sparse
SMOOTHING = 5  # added to each label's examples, so that the rarest labels do not fill the queue
# The corpus is usually right, so the model's disagreement with its "no" or "yes" is discounted.
DOUBT_OF_NO, DOUBT_OF_YES = 0.3, 0.1


@dataclass(frozen=True)
class Priorities:
    """Matrices by document and place. `columns` give the label at each place, of a few for each
    document. `truth` holds `Truth` values, and `decided` marks verdicts.

    `predicted` are the labels that reach the model's thresholds, and so are ticked for the editor.
    """

    scores: NDArray[Any]
    truth: NDArray[np.int8]
    decided: NDArray[np.bool_]
    predicted: NDArray[np.bool_]
    columns: NDArray[np.int64]

    @cached_property
    def examples(self) -> NDArray[Any]:
        return self._by_label(self.truth == Truth.YES)

    @cached_property
    def change_probabilities(self) -> NDArray[Any]:
        """How likely a verdict on each document and label is to change the training data."""
        scores = np.where(self.scores < MIN_SCORE, 0, self.scores)
        given = self.truth == Truth.YES
        # A given label is doubted only as far as it scores below that label's other examples.
        mean_score = (self._by_label(self.scores * given) / np.maximum(1, self.examples))[
            self.columns
        ]
        change = np.where(self.truth == Truth.NO, DOUBT_OF_NO * scores, scores)
        change = np.where(given, DOUBT_OF_YES * np.maximum(0, mean_score - self.scores), change)
        return np.where(self.decided, 0, change)

    def reason(self, row: int, place: int) -> str:
        """Why the editor is asked. A label is "doubted" if the model contradicts the corpus."""
        truth = self.truth[row, place]
        if truth in (Truth.YES, Truth.NO):
            return "doubted" if (truth == Truth.YES) != self.predicted[row, place] else "routine"
        return unlabelled_reason(self.examples[self.columns[row, place]])

    def ranking(self) -> Iterator[tuple[int, int]]:
        """Yield (row, place) greedily: the best document, and the label that contributes most.

        Each pick adds its expected new examples to the counts, so later picks favour other labels.
        """
        examples = self.examples + float(SMOOTHING)
        waiting = np.logical_not(self.decided.all(axis=1))
        changes = spread(self.columns, self.change_probabilities, len(examples))
        while waiting.any():
            row = int(np.where(waiting, changes @ (1 / examples), -1).argmax())
            change, columns = self.change_probabilities[row], self.columns[row]
            place = int((change / examples[columns] if change.any() else self.scores[row]).argmax())
            new = self.predicted[row] & (self.truth[row] != Truth.YES) & ~self.decided[row]
            if new.any() and self.reason(row, place) == "routine":  # it arrives with a new tick
                place = int(np.where(new, self.scores[row], -1).argmax())
            yield row, place
            examples[columns] += change
            waiting[row] = False

    def _by_label(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(self.columns.ravel(), values.ravel())


def unlabelled_reason(examples: float) -> str:
    return "rare" if examples < ENOUGH_EXAMPLES else "uncertain"

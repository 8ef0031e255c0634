"""How well each label did on held-out training documents."""

from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.answers import FrozenModel
from decisis.learning.metrics import rates
from decisis.subjects.examples import Examples
from decisis.subjects.truth import Truth

# From the paper (3.5, 4.1): a usable label reaches this F1, which takes about so many examples.
GOOD_F1, FEW_EXAMPLES = 80, 20
ENOUGH_EXAMPLES = 50  # where its learning curve flattens
# Two labels are reported as confused if that explains so many mistakes, and such a share of them.
MIN_CONFUSIONS, CONFUSED_SHARE = 3, 0.25


class LabelValidation(FrozenModel):
    """Cross-validated figures in percent, over the documents where the label's truth is known.

    They are null where there was nothing to measure.
    """

    examples: int
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    confused_with: str | None = None  # the label that accounts for many of its mistakes

    @property
    def weak(self) -> bool:
        return (self.f1 or 0) < GOOD_F1 or self.examples < FEW_EXAMPLES


def validate(
    examples: Examples, predicted: csr_array
) -> tuple[dict[str, float], dict[str, LabelValidation]]:
    """Overall and per-label figures from held-out predictions.

    A handful of labelled documents in a large archive measures nothing, and gives no figures.
    """
    documents = len(examples) - examples.copies
    true, predicted = csr_array(examples.positive[:documents]), predicted[:documents]
    predicted.data &= examples.truth[predicted.tocoo().coords] != Truth.UNKNOWN
    predicted.eliminate_zeros()
    counts = np.stack([cells.sum(axis=0) for cells in (predicted * true, predicted, true)], axis=1)
    enough = true.nnz and documents >= min(FEW_EXAMPLES, examples.unlabelled)
    confused = [None if j < 0 else examples.labels[j] for j in _most_confused(true, predicted)]
    labels = {
        name: LabelValidation(examples=count[2], confused_with=other, **dict(rates(*count)))
        if enough and count[2]
        else LabelValidation(examples=count[2])
        for name, count, other in zip(examples.labels, counts.tolist(), confused, strict=True)
    }
    if not enough:
        return {}, labels
    overall = {
        "micro_f1": rates(*counts.sum(axis=0).tolist()).f1,
        "macro_f1": fmean(label.f1 for label in labels.values() if label.f1 is not None),
    }
    return overall, labels


def _most_confused(true: csr_array, predicted: csr_array) -> NDArray[np.int64]:
    """For each label, the one most often mistaken for it, either way; -1 if that is rare."""
    missed, wrong = ((a > b).astype(np.int32) for a, b in ((true, predicted), (predicted, true)))
    swapped = missed.T @ wrong
    swapped = csr_array(swapped + swapped.T)
    least = np.maximum(MIN_CONFUSIONS, CONFUSED_SHARE * (missed + wrong).sum(axis=0))
    return np.where(
        swapped.max(axis=1).toarray().ravel() >= least, np.ravel(swapped.argmax(axis=1)), -1
    )

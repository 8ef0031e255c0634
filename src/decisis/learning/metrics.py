"""Scores for sets of labels, in percent."""

from collections import Counter
from collections.abc import Sequence, Set
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from decisis.errors import InputError
from decisis.learning.answers import FrozenModel

CALIBRATION_BINS = 10


class Rates(FrozenModel):
    precision: float
    recall: float
    f1: float


class LabelRates(Rates):
    support: int
    predicted: int


class Scores(FrozenModel):
    """`accuracy` is the share of exact matches. `macro` averages the labels that are ever true."""

    accuracy: float
    micro: Rates
    macro: Rates
    labels: dict[str, LabelRates]


class Unused(FrozenModel):
    """A document that holds nothing to learn from or to score, and why."""

    id: str
    origin: str
    code: str
    cause: str


def count_causes(unused: Sequence[Unused]) -> str:
    causes = Counter(each.cause for each in unused).most_common()
    return ", ".join(f"{cause} ({count:,})" for cause, count in causes)


class Evaluation(FrozenModel):
    """Scores for each kind of label, and the task's further measures by name."""

    task: str
    documents: int
    scores: dict[str, Scores]
    measures: dict[str, float] = {}  # noqa: RUF012
    used: int | None = None  # whole judgments give several cases, which `documents` counts
    unused: list[Unused] = []  # noqa: RUF012


def rates(hits: int, predicted: int, true: int) -> Rates:
    """`hits` are the true positives, and `true` is the support."""
    return Rates(
        precision=100 * hits / max(1, predicted),
        recall=100 * hits / max(1, true),
        f1=200 * hits / max(1, predicted + true),
    )


def score_sets(predicted: Sequence[Set[str]], gold: Sequence[Set[str]]) -> Scores:
    if not gold:
        cause = "There is nothing to evaluate: the input holds no labelled record."
        raise InputError(cause, "no-labels")
    pairs = list(zip(predicted, gold, strict=True))
    hits = Counter(label for p, g in pairs for label in p & g)
    given = Counter(label for labels in predicted for label in labels)
    true = Counter(label for labels in gold for label in labels)
    labels = {
        name: LabelRates(
            **dict(rates(hits[name], given[name], true[name])),
            support=true[name],
            predicted=given[name],
        )
        for name in sorted(true | given, key=lambda name: (-true[name], name))
    }
    macro = {
        kind: fmean([getattr(labels[name], kind) for name in true] or [0])
        for kind in Rates.model_fields
    }
    return Scores(
        accuracy=100 * fmean(p == g for p, g in pairs),
        micro=rates(hits.total(), given.total(), true.total()),
        macro=Rates(**macro),
        labels=labels,
    )


def reliability(scores: ArrayLike, right: ArrayLike) -> list[tuple[float, float, int]]:
    """The reliability curve: mean score, share correct and count of each non-empty bin."""
    score, truth = np.asarray(scores, float), np.asarray(right, float)
    bins = np.minimum((score * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    groups = (bins == b for b in np.unique(bins))
    return [(score[g].mean(), truth[g].mean(), int(g.sum())) for g in groups]


def calibration_error(scores: ArrayLike, right: ArrayLike) -> float:
    """Expected calibration error, from 0 to 1."""
    bins = reliability(scores, right)
    return float(sum(abs(s - r) * n for s, r, n in bins) / max(1, sum(n for *_, n in bins)))

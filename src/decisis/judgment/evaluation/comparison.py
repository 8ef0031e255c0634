"""Two systems on the same cases, with a paired bootstrap of their difference."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.records import Document
from decisis.judgment.answers import Judgment
from decisis.judgment.evaluation.contest_format import ContestLists
from decisis.judgment.evaluation.other_systems import read_predictions
from decisis.judgment.evaluation.scoring import LabelSets, comparable, evaluate_answers, label_sets
from decisis.learning.answers import FrozenModel
from decisis.learning.metrics import Evaluation

RESAMPLES = 2000
MEASURES = ("accuracy", "macro_f1")


class Difference(FrozenModel):
    """Ours minus theirs in points, with its 95% interval and a two-sided p-value."""

    task: str
    measure: str
    ours: float
    theirs: float
    difference: float
    interval: tuple[float, float]
    p_value: float


class Comparison(FrozenModel):
    ours: Evaluation
    theirs: Evaluation
    resamples: int
    differences: list[Difference]


def compare(
    pairs: Iterable[tuple[Document, Judgment]], predictions: Path, lists: ContestLists | None = None
) -> Comparison:
    """Compare a model's answers, given with their cases, with another system's file."""
    ours = list(comparable(pairs))
    evaluation, cases = evaluate_answers(ours), [case for case, _ in ours]
    answers = read_predictions(predictions, [case.id for case in cases], lists)
    theirs = list(comparable(zip(cases, answers, strict=True)))
    their_sets = label_sets(theirs)
    differences = [
        difference
        for task, (predicted, gold) in label_sets(ours).items()
        for difference in paired_bootstrap(task, predicted, their_sets[task][0], gold)
    ]
    return Comparison(
        ours=evaluation,
        theirs=evaluate_answers(theirs),
        resamples=RESAMPLES,
        differences=differences,
    )


def paired_bootstrap(
    task: str, ours: LabelSets, theirs: LabelSets, gold: LabelSets
) -> list[Difference]:
    """Resample the cases, and score both systems on each resample.

    Cases that agree in both predictions and the truth form a group, and only the groups' sizes are
    drawn. The result is the same, and the cost does not grow with the number of cases.
    """
    groups = Counter(tuple(map(frozenset, sets)) for sets in zip(ours, theirs, gold, strict=True))
    counts = np.array(list(groups.values()))
    draws = np.random.default_rng(0).multinomial(len(gold), counts / len(gold), RESAMPLES)
    weights = np.vstack([counts, draws]).astype(float)  # row 0 is the observed sample
    *systems, truth = zip(*groups, strict=True)
    our_scores, their_scores = (_scores(predicted, truth, weights) for predicted in systems)
    differences = []
    for name, a, b in zip(MEASURES, our_scores, their_scores, strict=True):
        observed, resampled = a[0] - b[0], a[1:] - b[1:]
        tail_count = min((resampled <= 0).sum(), (resampled >= 0).sum())
        differences.append(
            Difference(
                task=task,
                measure=name,
                ours=a[0],
                theirs=b[0],
                difference=observed,
                interval=tuple(np.percentile(resampled, [2.5, 97.5])),
                p_value=min(1, 2 * (tail_count + 1) / (RESAMPLES + 1)),
            )
        )
    return differences


def _scores(
    predicted: LabelSets, gold: LabelSets, weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Accuracy and macro-F1 for each resample, which is a row of the groups' sizes."""
    labels = sorted(set().union(*gold))
    given, true = (np.array([[x in s for x in labels] for s in sets]) for sets in (predicted, gold))
    support = weights @ true
    f1 = 2 * (weights @ (given & true)) / np.maximum(support + weights @ given, 1)
    right = np.array([s == g for s, g in zip(predicted, gold, strict=True)])
    return 100 * np.array([weights @ right / weights.sum(1), f1.sum(1) / (support > 0).sum(1)])

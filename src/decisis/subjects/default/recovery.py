"""Recovering the labels that a taxonomy's rules missed (positive-unlabelled learning).

A subject phrase names one aspect of a case, so the other labels are only presumed not to apply.
Held-out scores tell which of these presumed negatives are likely positives. The stacking and the
calibrator then learn from those probabilities. Retraining the base scorers on them adds nothing.
"""

from collections.abc import Callable
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from decisis.learning.calibration import logistic
from decisis.subjects.default.ensemble import SCORERS
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.truth import Truth


def recover_labels(
    stacked_logits: Callable[[NDArray[Any]], NDArray[np.float32]],
    base_scores: NDArray[np.float32],
    truth: NDArray[np.int8],
    used: NDArray[np.bool_],
    examples: NDArray[Any],
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The probability that each label applies: targets for the stacking, and for the calibrator.

    `stacked_logits` fits the stacking to some targets. `examples` are each candidate's, in all.

    Repeated rounds improve the stacking but grow overconfident. So the calibrator, which sets the
    final scores, gets the first round's estimate, capped at even odds.
    """
    positive, presumed = truth == Truth.YES, truth == Truth.PRESUMED_NO
    if not presumed.any():
        return positive, positive
    from_rules = presumed.any(axis=1)
    labels_per_document = max(1, float(positive[from_rules].sum(axis=1).mean()))
    incompleteness = labels_per_document**-PARAMETERS.missed_odds_decay
    # Editors reject a rare label's best candidates, and never see the examples that the model
    # misses. Calibrated on those rejections alone, the label would never be given again. So here
    # they are uncertain too, in proportion to the share of the corpus that rules labelled.
    rare = examples < PARAMETERS.fully_reviewed_below
    rejected = ~positive & used & rare
    uncertain = np.where(presumed, 1, rejected * from_rules.mean()).astype(np.float32)

    def expected(logits: NDArray[np.float32]) -> NDArray[np.float32]:
        missed = logistic(logits + log(incompleteness * PARAMETERS.missed_odds))
        return positive + uncertain * missed

    name_scores = base_scores[SCORERS.index("name")]
    first = stacked_logits(positive) + PARAMETERS.recovery_name_weight * name_scores
    targets = expected(first)
    for _ in range(PARAMETERS.recovery_rounds - 1):
        targets = expected(stacked_logits(targets))
    odds = incompleteness * logistic(first)
    return targets, positive + uncertain * odds / (1 + odds)

"""The bins of a distribution over sentences, and the estimate and interval that are read from one.

The estimate maximises a utility that peaks at the true sentence. So when probability moves towards
longer terms in the sense of likelihood ratios, the estimate never gets shorter (Karlin and Rubin's
monotone decision theorem).
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.records import Term
from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.evaluation.contest import months_score
from decisis.judgment.hyperparameters import Distribution
from decisis.judgment.terms import (
    DEATH_MONTHS,
    LIFE_MONTHS,
    LONGEST_MONTHS,
    TERM_LABELS,
    term_label,
)

Bins = NDArray[np.int64]  # indices into TERMS

# Courts count short terms in months, and long ones in half or whole years.
FIXED = (*range(24), *range(24, 48, 2), *range(48, 180, 6), *range(180, LONGEST_MONTHS + 1, 12))
TERMS = (*map(Term, FIXED), Term(life=True), Term(death=True))
LIFE, DEATH = len(FIXED), len(FIXED) + 1
MONTHS = np.array([*FIXED, LIFE_MONTHS, DEATH_MONTHS])
LOG_MONTHS = np.log1p(MONTHS)
WIDTHS = np.gradient(LOG_MONTHS)
CLASSES = np.array([TERM_LABELS.index(term_label(term)) for term in TERMS])
FIFTEEN_YEARS = FIXED.index(180)  # the longest fixed term for one offence (article 45)

# Rows are the true bin and columns the predicted one. Closeness is the contest's score, with half
# marks for death in place of life or the reverse, and for a longest term in place of either.
_SAME_CLASS = (CLASSES[:, None] == CLASSES).astype(float)
_CLOSENESS = _SAME_CLASS * (MONTHS > LONGEST_MONTHS) / 2
_CLOSENESS[LIFE:, FIFTEEN_YEARS:LIFE] = 0.5
_CLOSENESS[:LIFE, :LIFE] = [[months_score(said, true) for said in FIXED] for true in FIXED]


@cache
def bin_of(term: Term) -> int:
    """The nearest bin within the term's own class."""
    if term.death or term.life:
        return DEATH if term.death else LIFE
    other_class = TERM_LABELS.index(term_label(term)) != CLASSES
    return int(np.where(other_class, np.inf, np.abs(MONTHS - min(term.months, 999))).argmin())


def nearest(months: int) -> int:
    return bin_of(Term(months))


def best_bins(probabilities: Floats, overall: Floats, candidates: Flags) -> Bins:
    """The candidate that is expected to lie nearest to the true one, and in its class.

    `overall` is the distribution of all training cases, which tells how rare each class is.
    """
    commonness = len(TERM_LABELS) * overall @ _SAME_CLASS
    reward = Distribution.class_reward * commonness**-Distribution.rarity_power
    utility = probabilities @ (_CLOSENESS + reward * _SAME_CLASS)
    return np.where(candidates & (probabilities > 0), utility, -1).argmax(axis=1)


def class_probabilities(probabilities: Floats, bins: Bins) -> Floats:
    """The probability of the class of term that each case's bin lies in."""
    return (probabilities * _SAME_CLASS[bins]).sum(axis=1)


def interval(probabilities: Floats, tail: float | Floats) -> tuple[Bins, Bins]:
    """The bins that leave out at most `tail` of the probability on either side."""
    cumulative = probabilities.cumsum(axis=1)
    return (cumulative > tail).argmax(axis=1), (cumulative >= 1 - tail).argmax(axis=1)

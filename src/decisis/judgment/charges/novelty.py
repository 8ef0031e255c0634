"""Novelty detection: the probability that a case is about an offence that the model has seen.

A calibrator that has met only known charges makes the least bad of them look likely. A case of an
unseen offence shows in a low top score, and in descriptions that speak for what the model lacks.
"""

import re

import numpy as np
from scipy.special import expit

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.hyperparameters import Novelty
from decisis.judgment.law.names import resolve

_INDICTMENT = re.compile("(?:已构成|行为构成|应当?以)([\u4e00-\u9fff、]{2,35}?)罪")


def known_offence(scores: Floats, known: Floats, unseen: Floats, later: Flags) -> Floats:
    """From the SVMs' scores, and the descriptions' probabilities of known and unseen offences.

    `later` marks the cases from after the training cases' time.
    """
    bias = np.where(later, Novelty.later_bias, Novelty.bias)
    odds = (unseen.max(axis=1, initial=0) + Novelty.floor) / (known.sum(axis=1) + Novelty.floor)
    return expit(bias + Novelty.score_weight * scores.max(axis=1) - np.log(odds))


def indicted(text: str) -> list[str]:
    """The offences that the facts say were charged, by their official names."""
    found = map(resolve, _INDICTMENT.findall(text))
    return [names[0] for names in found if len(names) == 1]

"""The probability that the court goes below the tier, on a ground that the facts leave out."""

import numpy as np
from scipy.special import expit, logit

from decisis.judgment.arrays import Floats
from decisis.judgment.hyperparameters import Mitigation
from decisis.judgment.sentencing.bins import LOG_MONTHS, Bins
from decisis.judgment.sentencing.lawful_bins import LawfulBins
from decisis.learning.calibration import fit_logistic

COLUMNS = ("bias", "logit of the distribution's share", "log minimum")


def fit_mitigation(probabilities: Floats, lawful: LawfulBins, terms: Bins) -> Floats:
    """The distribution knows no sharp minimum, so its share below one needs calibrating."""
    possible, went_below = lawful.below.any(axis=1), lawful.below[np.arange(len(terms)), terms]
    rows = _features(probabilities, lawful)[possible]
    return fit_logistic(rows, went_below[possible], Mitigation.prior, Mitigation.l2_penalty)


def mitigation(weights: Floats, probabilities: Floats, lawful: LawfulBins) -> Floats:
    return expit(_features(probabilities, lawful) @ weights)


def _features(probabilities: Floats, lawful: LawfulBins) -> Floats:
    share = logit(lawful.share_below(probabilities).clip(0.001, Mitigation.max_share))
    return np.column_stack([np.ones(len(share)), share, LOG_MONTHS[lawful.allowed.argmax(axis=1)]])

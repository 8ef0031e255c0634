"""Whether a text is about a crime at all: a linear SVM made from the model-written texts.

Each n-gram is scaled by how much it favours either class, as in NBSVM (Wang and Manning 2012).
"""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from decisis.judgment.charges.written_texts import BY_COUNT, COMMONNESS, count_texts, written_texts
from decisis.judgment.facts.masking import MASK
from decisis.learning.svm import fit_block
from decisis.learning.vocabulary import Vocabulary
from decisis.text.counts import Counts

THRESHOLD = 0.5  # a text with a lower probability is no criminal matter
COST = 2.0  # the SVM's C
CHARACTER_WEIGHT = 0.6  # beside a pair's: a single 骗 or 打 is as much at home in a civil dispute
SMOOTHING = 0.001  # added to the share of a class's texts that have an n-gram
# From the SVM's margin to a logit. The boundary lies a little towards the crimes, since real cases
# are far beyond it and civil questions come close.
BOUNDARY, SLOPE = 0.12, 8.0


def criminal_probability(ngrams: Counts) -> NDArray[np.float32]:
    """For each text, from its `Features.charge_ngrams`. One with no known word fails."""
    vocabulary, weights, bias = _model()
    margins = vocabulary.vectors(ngrams, BY_COUNT) @ weights + bias
    return expit(SLOPE * (margins - BOUNDARY)).astype(np.float32)


@cache
def _model() -> tuple[Vocabulary, NDArray[np.float32], float]:
    written = written_texts()
    crimes = [text for each in written.descriptions for text in each.accounts]
    # Half lose the word for the accused, or the model would rely on it and ignore the conduct.
    crimes[::2] = [text.replace("被告人", MASK) for text in crimes[::2]]
    crimes += written.boilerplate
    # A question may say no more than the name of the offence.
    common = [each for each in written.descriptions if each.commonness >= COMMONNESS["common"]]
    crimes += [f"{each.offence}\n{each.hallmarks}" for each in common]
    counts, vocabulary = count_texts(crimes + written.not_crimes, CHARACTER_WEIGHT)
    is_crime = np.arange(len(counts)) < len(crimes)
    present = vocabulary.vectors(counts).sign()
    rarity = 1 + np.log(len(counts) / (1 + present.sum(axis=0)))
    in_crimes, in_others = (present[rows].mean(axis=0) for rows in (is_crime, ~is_crime))
    leaning = np.abs(np.log((in_crimes + SMOOTHING) / (in_others + SMOOTHING)))
    weights = vocabulary.weights * rarity * np.sqrt(leaning)
    vocabulary = replace(vocabulary, weights=weights.astype(np.float32))
    # Both classes weigh the same, however many texts each has.
    costs = COST / 2 / np.where(is_crime, is_crime.mean(), 1 - is_crime.mean())
    targets = np.where(is_crime, 1, -1)
    svm = fit_block(vocabulary.vectors(counts, BY_COUNT), targets[:, None], costs[:, None])
    return vocabulary, svm.weights[:, 0].astype(np.float32), float(svm.bias[0])

"""A sentence from the tier and the guidelines alone, and what those tell the trained model."""

from collections.abc import Sequence
from math import log1p

import numpy as np
from scipy.special import softmax

from decisis.judgment.arrays import Floats
from decisis.judgment.hyperparameters import FromLaw
from decisis.judgment.law.assessment import Assessment
from decisis.judgment.output import Batch, Output
from decisis.judgment.sentencing import bins
from decisis.judgment.sentencing.lawful_bins import LawfulBins
from decisis.judgment.sentencing.terms import Forecast, give_terms

_MINIMA = (36, 60, 84, 120)  # the months at which the statute's tiers begin
_NO_TERM = 0.1  # months where the law leaves no custody, since 0 means that there is no figure
# In log months, or as the probability of a tier that begins there. None can shorten the term.
COLUMNS = ("guideline", "tier minimum", "tier maximum", *(f"tier from {n}" for n in _MINIMA))


class LawSentence(Output):
    """For the cases that no earlier output has sentenced."""

    def answer(self, batch: Batch) -> None:
        if not (rows := [row for row, _, answer in batch.answered() if "term" not in answer]):
            return
        assessments = [batch.assessments[row] for row in rows]
        lawful = LawfulBins.of(assessments)
        centres = lawful.clip(np.log1p(list(map(_likely_months, assessments))))
        distances = np.abs(bins.LOG_MONTHS - centres[:, None])
        probabilities = softmax(np.log(bins.WIDTHS) - distances / FromLaw.scale, axis=1)
        nearest = distances == distances.min(axis=1, keepdims=True)
        forecast = Forecast(probabilities, lawful, bins.WIDTHS, FromLaw.tail, estimates=nearest)
        give_terms(batch, rows, forecast, "law")
        # The law tells only whether life and death are possible.
        for row, allowed in zip(rows, lawful.allowed, strict=True):
            term = batch.answers[row]["term"]
            for outcome, column in (("life", bins.LIFE), ("death", bins.DEATH)):
                term[outcome] = None if allowed[column] else 0.0


def law_features(assessments: Sequence[Assessment | None]) -> Floats:
    """COLUMNS. Those of tiers are averages over the possible ones, for the gravest charge."""
    rows = np.zeros((len(assessments), len(COLUMNS)), np.float32)
    for row, assessment in zip(rows, assessments, strict=True):
        for count in assessment.counts if assessment else ():
            values = [log1p(_likely_months(assessment)), *[0.0] * (len(COLUMNS) - 1)]
            for possible, limits in zip(count.selection.tiers, count.by_tier, strict=True):
                own = (
                    log1p(limits.least),
                    log1p(limits.heaviest),
                    *(limits.least >= n for n in _MINIMA),
                )
                for column, value in enumerate(own, 1):
                    values[column] += possible.weight * value
            np.maximum(row, values, out=row)
    return rows


def _likely_months(assessment: Assessment | None) -> float:
    """The guidelines' figure for each charge, combined as courts usually combine sentences."""
    counts = assessment.counts if assessment else []
    each = [c.guideline.likely if c.guideline else c.limits.least or _NO_TERM for c in counts]
    gravest = max(each, default=0)
    return gravest + FromLaw.further_charges * (sum(each) - gravest)

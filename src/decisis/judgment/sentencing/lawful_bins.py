"""The bins of a distribution over sentences that the law allows in each case."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.law.assessment import Assessment
from decisis.judgment.law.limits import ANYTHING, LONGEST_SINGLE_TERM, SHORTEST_TERM
from decisis.judgment.sentencing import bins
from decisis.judgment.terms import LONGEST_MONTHS

_TINY = 1e-12  # keeps every lawful bin possible, however unlikely the model finds the whole tier


@dataclass(frozen=True)
class LawfulBins:
    """For each case, the bins that its facts allow and those below them.

    `further` are those below that one more ground would open. `likely` are the allowed ones less
    exemption from a tier of imprisonment, which is too rare to be the estimate.
    """

    allowed: Flags
    below: Flags
    further: Flags
    likely: Flags

    @classmethod
    def of(cls, assessments: Sequence[Assessment | None]) -> "LawfulBins":
        limits = [
            (*a.lawful, (lower := a.further).start, lower.stop, a.limits.least)
            if a and (a.counts or a.unknown)
            else (*ANYTHING, 0, 0, 0)
            for a in assessments
        ]
        least, most, life, death, start, stop, minimum = np.array(limits).T[..., None]
        up_to_most = np.hstack([bins.MONTHS[: bins.LIFE] <= most, life, death]).astype(bool)
        # Even where the tier has no fixed term, a mitigated one keeps to the general maximum.
        too_long = (np.maximum(most, LONGEST_SINGLE_TERM) < bins.MONTHS) & (
            bins.MONTHS <= LONGEST_MONTHS
        )
        allowed = up_to_most & (least <= bins.MONTHS)
        below = (stop > bins.MONTHS) & (start < stop) & ~too_long
        likely = where_any(allowed & ((bins.MONTHS > 0) | (minimum < SHORTEST_TERM)), allowed)
        return cls(allowed, below, where_any(below & (start <= bins.MONTHS), below), likely)

    def clip(self, log_months: Floats) -> Floats:
        allowed = np.where(self.allowed, bins.LOG_MONTHS, np.nan)
        return np.clip(log_months, np.nanmin(allowed, axis=1), np.nanmax(allowed, axis=1))

    def share_below(self, probabilities: Floats) -> Floats:
        return (restricted(probabilities, self.allowed | self.below) * self.below).sum(axis=1)


def restricted(probabilities: Floats, allowed: Flags) -> Floats:
    kept = (probabilities + _TINY) * allowed
    return kept / np.maximum(kept.sum(axis=1, keepdims=True), _TINY)


def where_any(preferred: Flags, otherwise: Flags) -> Flags:
    """For each case, its `preferred` bins if it has any."""
    return np.where(preferred.any(axis=1, keepdims=True), preferred, otherwise)

"""Sentence priors: how courts have sentenced each charge, whatever the facts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.hyperparameters import Priors
from decisis.judgment.law.ranges import widest_limits
from decisis.judgment.sentencing.bins import LOG_MONTHS, MONTHS, TERMS, Bins
from decisis.judgment.terms import LIFE_MONTHS

# All but the last two describe a case's gravest charge. Terms are in log months.
COLUMNS = (
    *("prior median", "prior mean", "prior range", "prior of no term", "prior log cases"),
    *("prior 10%", "prior 90%", "statutory minimum", "statutory maximum"),
    *("combined mean", "charge count"),
)


def statutory_weights(charges: list[str]) -> NDArray[np.float32]:
    """For each charge, 1 at the bins within its statutory range and little elsewhere."""
    weights = np.ones((len(charges), len(TERMS)), np.float32)
    for row, charge in zip(weights, charges, strict=True):
        if allowed := widest_limits(charge):
            row[allowed.least > MONTHS] = Priors.below_minimum
            too_long = (allowed.most < MONTHS) & (MONTHS < LIFE_MONTHS)
            row[too_long | (allowed.heaviest < MONTHS)] = Priors.above_maximum
    return weights


@dataclass(frozen=True)
class SentencePriors:
    """Both arrays have a row for each charge and a column for each bin."""

    counts: NDArray[np.float32]
    statutory: NDArray[np.float32]

    @classmethod
    def fit(cls, charges: Flags, terms: Bins, statutory: NDArray[np.float32]) -> "SentencePriors":
        """A sentence for n charges says little of each, so it counts as 1/n² of a case."""
        counts = np.zeros(statutory.shape, np.float32)
        cases, columns = np.nonzero(charges)
        np.add.at(counts, (columns, terms[cases]), charges.sum(axis=1)[cases] ** -2.0)
        return cls(counts, statutory)

    @cached_property
    def overall(self) -> Floats:
        """The distribution of all sentences."""
        counts = self.counts.sum(axis=0, dtype=float) + 0.5
        return counts / counts.sum()

    def gravest(self, charges: Flags) -> NDArray[np.int64]:
        """Of each case's charges, the one with the longest sentences."""
        return np.where(charges, self._by_charge["prior mean"], -1).argmax(axis=1)

    def log_ratios(self, charges: Flags) -> Floats:
        """How much likelier each bin is for a case's gravest charge than overall."""
        return self._log_ratios[self.gravest(charges)]

    def columns(self, charges: Flags) -> dict[str, Floats]:
        gravest = self.gravest(charges)
        return {name: values[gravest] for name, values in self._by_charge.items()} | {
            "combined mean": np.log1p(charges @ np.expm1(self._by_charge["prior mean"])),
            "charge count": charges.sum(axis=1),
        }

    def _smoothed(self, imaginary_cases: float) -> Floats:
        prior = self.overall * self.statutory
        counts = self.counts + imaginary_cases * prior / prior.sum(axis=1, keepdims=True)
        return counts / counts.sum(axis=1, keepdims=True)

    @cached_property
    def _log_ratios(self) -> Floats:
        return np.log(self._smoothed(Priors.cases_for_distribution) / self.overall)

    @cached_property
    def _by_charge(self) -> dict[str, Floats]:
        shares, within = self._smoothed(Priors.cases_for_quantiles), self.statutory == 1
        cumulative = shares.cumsum(axis=1)
        low, median, high = (LOG_MONTHS[(cumulative >= q).argmax(axis=1)] for q in (0.1, 0.5, 0.9))
        return {
            "prior median": median,
            "prior mean": shares @ LOG_MONTHS,
            "prior range": high - low,
            "prior of no term": shares[:, 0],
            "prior log cases": np.log1p(self.counts.sum(axis=1)),
            "prior 10%": low,
            "prior 90%": high,
            "statutory minimum": within.argmax(axis=1),
            "statutory maximum": len(TERMS) - within[:, ::-1].argmax(axis=1),
        }

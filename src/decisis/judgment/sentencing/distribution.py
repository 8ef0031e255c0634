"""A log-linear model from a point estimate to the probability of every bin.

A bin's log-probability falls with its distance from the estimate, rises where the charge's prior
favours it, and steps up or down at the thresholds where sentences bunch. Distance is convex, and a
monotone column's steps all have one sign. So raising the estimate, or such a column, shifts the
whole distribution one way in likelihood ratio.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.hyperparameters import Distribution
from decisis.judgment.sentencing.bins import LIFE, LOG_MONTHS, MONTHS, TERMS, Bins, interval
from decisis.judgment.sentencing.features import COLUMNS, DIRECTIONS
from decisis.judgment.sentencing.lawful_bins import LawfulBins, restricted
from decisis.judgment.sentencing.optimiser import minimise
from decisis.learning.model_file import Arrays, ModelFile

# The columns that tell how closely sentences gather round the estimate. None is a monotone one,
# which a user could override.
_SHARPNESS = [
    *("recommended low", "recommended high", "length", "text residual", "text over 0"),
    *("prior mean", "prior range", "prior of no term", "prior log cases", "charge count"),
]
_RAMPS = np.array(Distribution.ramp_starts)
_ABOVE = (np.array(Distribution.thresholds)[:, None] < MONTHS).astype(np.float32)


@dataclass(frozen=True)
class Cases:
    """What a distribution depends on. All but `overall` have a row for each case."""

    features: Floats
    estimates: Floats  # in log months
    charges: Flags
    prior_log_ratios: Floats
    overall: Floats


@dataclass(frozen=True)
class _Design:
    distances: Floats  # of each bin from the estimate
    log_overall: Floats
    prior_log_ratios: Floats
    for_sharpness: Floats
    for_steps: Floats

    def logits(self, weights: Floats) -> tuple[Floats, Floats]:
        """Also each case's sharpness, which is the factor on its distances."""
        ends = np.cumsum([len(TERMS), 1, self.for_sharpness.shape[1]])
        of_bins, of_prior, of_sharpness, of_steps = np.split(weights, ends)
        sharpness = np.exp(np.clip(self.for_sharpness @ of_sharpness, -4, 4))
        logits = self.for_steps @ of_steps.reshape(-1, len(_ABOVE)) @ _ABOVE
        prior = self.log_overall + of_bins + of_prior * self.prior_log_ratios
        logits += prior - sharpness[:, None] * self.distances
        return logits, sharpness


@dataclass(frozen=True)
class DistributionModel:
    scaler: Floats  # each column's mean and deviation
    weights: Floats  # of the bins, the prior, the sharpness and the steps, in that order
    tail: float  # the probability that an interval leaves out on either side

    @classmethod
    def fit(cls, cases: Cases, terms: Bins, lawful: LawfulBins) -> "DistributionModel":
        """By penalised maximum likelihood. Intervals will be read from the `lawful` bins."""
        mean, deviation = (f(cases.features, axis=0, dtype=float) for f in (np.mean, np.std))
        scaler = np.stack([mean, np.maximum(deviation, 0.2)])  # or a rare flag would be huge
        design = _Design(
            *(part.astype(np.float32) for part in vars(_design(cases, scaler)).values())
        )
        signs, penalty = _constraints(cases.charges.shape[1])
        true = np.arange(len(terms)), terms

        def loss(weights: Floats) -> tuple[float, Floats]:
            logits, sharpness = design.logits(weights.astype(np.float32))
            errors = softmax(logits, axis=1)
            log_loss = -np.log(errors[true] + 1e-30).sum(dtype=float)
            errors[true] -= 1
            gradient = [
                errors.sum(axis=0),
                [np.vdot(errors, design.prior_log_ratios)],
                -(np.einsum("ij,ij->i", errors, design.distances) * sharpness)
                @ design.for_sharpness,
                (design.for_steps.T @ (errors @ _ABOVE.T)).ravel(),
            ]
            return log_loss + penalty @ weights**2 / 2, np.concatenate(gradient) + penalty * weights

        model = cls(scaler, minimise(loss, signs), 0)
        return replace(model, tail=_tail(restricted(model.predict(cases), lawful.allowed), terms))

    def predict(self, cases: Cases) -> Floats:
        logits, _ = _design(cases, self.scaler).logits(self.weights)
        return softmax(logits, axis=1)

    def arrays(self) -> Arrays:
        return {f"distribution.{name}": np.atleast_1d(part) for name, part in vars(self).items()}

    @classmethod
    def restore(cls, file: ModelFile, charges: int) -> "DistributionModel":
        _, deviations = scaler = file.array("distribution.scaler", np.float64, 2, len(COLUMNS))
        if (deviations <= 0).any():
            raise file.damaged("distribution.scaler")
        weights = file.array("distribution.weights", np.float64, len(_constraints(charges)[0]))
        return cls(scaler, weights, file.array("distribution.tail", np.float64, 1, below=1).item())


def _design(cases: Cases, scaler: Floats) -> _Design:
    (mean, deviation), estimates = scaler, cases.estimates[:, None]
    scaled = np.clip((cases.features - mean) / deviation, -5, 5)
    sharpness = scaled[:, [COLUMNS[name] for name in _SHARPNESS]]
    # Subtracting the first three makes the ramps 0 for a typical term, of about half a year.
    ramps = np.clip((estimates - _RAMPS) / Distribution.ramp_width, 0, 1) - (_RAMPS < 2)
    steps = [scaled, Distribution.ramp_scale * ramps, Distribution.charge_scale * cases.charges]
    return _Design(
        np.sqrt((estimates - LOG_MONTHS) ** 2 + Distribution.smoothing**2),
        np.log(cases.overall),
        cases.prior_log_ratios,
        np.column_stack([np.ones(len(scaled)), sharpness, cases.charges / 2]),
        np.hstack(steps),
    )


def _constraints(charges: int) -> tuple[Floats, Floats]:
    """The sign that each weight keeps, or 0, and its L2 penalty."""
    before_steps = len(TERMS) + 1 + (1 + len(_SHARPNESS) + charges)
    steps = np.repeat([*DIRECTIONS.values(), *[1] * len(_RAMPS), *[0] * charges], len(_ABOVE))
    penalties = [Distribution.l2_penalty, Distribution.step_penalty]
    return np.pad(steps, (before_steps, 0)), np.repeat(penalties, [before_steps, len(steps)])


def _tail(probabilities: Floats, terms: Bins) -> float:
    """The largest tail at which intervals can be expected to hold enough of new fixed terms."""
    for tail in np.arange(0.2, 0.01, -0.0025):
        low, high = interval(probabilities, tail)
        covered = ((low <= terms) & (terms <= high))[terms < LIFE]
        n = len(covered)
        if covered.sum() >= Distribution.coverage * n + Distribution.optimism * n**0.5:
            break
    return float(tail)

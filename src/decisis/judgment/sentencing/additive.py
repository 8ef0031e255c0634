"""An additive model of log months, by charge, amounts and circumstances, as guidelines reckon.

Trees alone would credit the effect of a large amount to the wording that comes with it, and then
hardly respond when only the amount changes. So this is fitted first, and the rest corrects it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.facts.numeric_features import COLUMNS, DIRECTIONS
from decisis.judgment.facts.reading import AMOUNTS
from decisis.judgment.hyperparameters import Additive
from decisis.judgment.sentencing.optimiser import minimise
from decisis.languages.zh.circumstances import CIRCUMSTANCES
from decisis.learning.model_file import Arrays, ModelFile

# The design matrix's columns, each with the sign that its weight keeps and its penalty.
_SLOPES = [f"{amount} slope {n}" for amount in AMOUNTS for n in range(Additive.segments)]
_INTERCEPTS = [*(f"no {amount}" for amount in AMOUNTS), "bias", "log charge count", "dates"]
DESIGN = {
    **dict.fromkeys(_SLOPES, (1, Additive.slope_penalty)),
    **dict.fromkeys(_INTERCEPTS, (0, Additive.intercept_penalty)),
    **{name: (DIRECTIONS[name], Additive.circumstance_penalty) for name in CIRCUMSTANCES},
    "guideline": (1, Additive.intercept_penalty),
}
_AMOUNT_COLUMNS = [COLUMNS[name] for name in AMOUNTS]


@dataclass(frozen=True)
class AdditiveModel:
    """`weights` has a row for each charge. `knots` has each log amount's low, median and high."""

    knots: Floats
    weights: Floats

    def predict(
        self, numeric: Floats, guideline: Floats, charges: Flags, gravest: NDArray[np.int64]
    ) -> Floats:
        """How far each case's log months lie above the median of its gravest charge."""
        return np.einsum(
            "ij,ij->i", _design(numeric, guideline, self.knots, charges), self.weights[gravest]
        )

    @classmethod
    def fit(
        cls,
        knots: Floats,
        numeric: Floats,
        guideline: Floats,
        charges: Flags,
        gravest: NDArray[np.int64],
        y: Floats,
    ) -> "AdditiveModel":
        """Each charge's weights are drawn towards a shared row, which is the last while fitting."""
        design, (cases, count) = _design(numeric, guideline, knots, charges), charges.shape
        ones = np.ones(cases, np.float32)
        cases_of = csr_array((ones, (gravest, np.arange(cases))), (count, cases))
        signs, penalties = np.array(list(DESIGN.values())).T
        slopes, delta = slice(len(_SLOPES)), Additive.huber_delta

        def loss(flat: Floats) -> tuple[float, Floats]:
            weights = flat.reshape(count + 1, -1)
            differences = weights - weights[-1]
            differences[-1] = weights[-1]
            huber = np.sqrt(1 + (differences / delta) ** 2)
            total = delta**2 * (penalties * huber).sum()
            gradient = penalties * differences / huber
            gradient[-1] -= gradient[:-1].sum(axis=0)

            errors = np.einsum("ij,ij->i", design, weights.astype(np.float32)[gravest]) - y
            sizes = np.sqrt(errors**2 + Additive.smoothing**2)
            total += Additive.case_weight * np.log1p(sizes / Additive.outlier).sum()
            by_case = Additive.case_weight * errors / sizes / (Additive.outlier + sizes)
            gradient[:-1] += (cases_of * by_case.astype(np.float32)) @ design

            bends = np.diff(weights[:, slopes].reshape(count + 1, -1, Additive.segments))
            total += Additive.curvature_penalty * (bends**2).sum() / 2
            by_slope = np.diff(bends, prepend=0, append=0).reshape(count + 1, -1)
            gradient[:, slopes] -= Additive.curvature_penalty * by_slope
            return total, gradient.ravel()

        return cls(knots, minimise(loss, np.tile(signs, count + 1)).reshape(count + 1, -1)[:-1])

    def arrays(self) -> Arrays:
        return {"additive.knots": self.knots, "additive.weights": self.weights}

    @classmethod
    def restore(cls, file: ModelFile, charges: int) -> "AdditiveModel":
        low, _, high = knots = file.array("additive.knots", np.float64, 3, len(AMOUNTS))
        if (high <= low).any():
            raise file.damaged("additive.knots")
        return cls(knots, file.array("additive.weights", np.float64, charges, len(DESIGN)))


def knots_of(numeric: Floats) -> Floats:
    stated = (column[column > 0] for column in numeric[:, _AMOUNT_COLUMNS].T)
    knots = np.array([np.quantile(s if len(s) else [1.0], [0.005, 0.5, 0.995]) for s in stated]).T
    knots[-1] += 0.5  # so that the range has a width even if all amounts are the same
    return knots.astype(float)


def _design(numeric: Floats, guideline: Floats, knots: Floats, charges: Flags) -> Floats:
    """In the order of DESIGN. Slopes are 0 at the median, which stands in for a missing amount."""
    low, median, high = knots
    stated = numeric[:, _AMOUNT_COLUMNS] > 0
    amounts = np.vstack([median, np.where(stated, numeric[:, _AMOUNT_COLUMNS], median)])
    positions = (amounts - low) / (high - low) * Additive.segments
    segments = np.clip(positions[..., None] - np.arange(Additive.segments), 0, 1)
    slopes = (segments[1:] - segments[0]).reshape(len(stated), -1)
    bias, dates = np.ones(len(stated)), numeric[:, COLUMNS["dates"]] - 1
    circumstances = numeric[:, [COLUMNS[name] for name in CIRCUMSTANCES]]
    columns = [slopes, ~stated, bias, np.log(charges.sum(axis=1)), dates, circumstances, guideline]
    return np.column_stack(columns).astype(np.float32)

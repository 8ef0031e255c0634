"""What the law says about a choice between likely charges."""

from datetime import date

import numpy as np

from decisis.judgment.arrays import Floats
from decisis.judgment.charges.labels import Charge, ChargeLabels
from decisis.judgment.facts.reading import AMOUNTS, Facts
from decisis.judgment.hyperparameters import Decision
from decisis.judgment.law.assessment import possible_tiers
from decisis.judgment.law.conduct import Inquiry
from decisis.judgment.law.conversions import conversion_of, conversions
from decisis.judgment.law.criteria import version_on
from decisis.judgment.output import Batch


def weigh_by_law(ranked: list[Charge], probabilities: Floats, batch: Batch, row: int) -> None:
    """Shift probability among the likely charges, to those whose elements the facts complete.

    A driver who kills at 45 mg/100 ml commits no drunk driving, but may commit 交通肇事.
    """
    likely = [c for c in ranked if c.offence and probabilities[c.column] >= Decision.compared]
    if len(likely) < 2:
        return
    columns, factors = [charge.column for charge in likely], []
    for charge in likely:
        found = possible_tiers(charge.offence or "", batch.situations[row], batch.law.provinces)
        unstated = found.missing and batch.facts[row].formal
        factors.append(
            Decision.below_threshold if found.no_offence else Decision.unstated if unstated else 1
        )
    # Odds, since a case may have several charges and their probabilities need not sum to 1.
    before = probabilities[columns].clip(max=0.999)
    odds = before / (1 - before) * factors / np.average(factors, weights=before)
    probabilities[columns] = odds / (1 + odds)
    ranked.sort(key=lambda charge: -probabilities[charge.column])


def weigh_by_conversion(probabilities: Floats, labels: ChargeLabels, batch: Batch) -> None:
    """Move probability to the offence that the law makes of the facts.

    Where that one is asserted already, the other may be a count of its own, and stays.
    """
    for offence in conversions():
        own = probabilities[:, labels.columns[offence]]
        for row in np.flatnonzero(own >= Decision.compared).tolist():
            situation = batch.situations[row]
            if found := conversion_of(offence, Inquiry(situation.conduct), situation.oldest):
                graver = probabilities[:, labels.columns[found.becomes]]
                if graver[row] < Decision.further_label:
                    move_probability(own, graver, row, Decision.by_conversion)


def move_probability(source: Floats, target: Floats, row: int, share: float) -> None:
    """From one charge's column to another's, which stays below 1."""
    moved = share * source[row]
    source[row] -= moved
    target[row] += moved * (1 - target[row])


def share_one_sum(first: Charge, second: Charge, facts: Facts) -> bool:
    """Money that was embezzled was not also misappropriated: two such charges need two sums."""
    measure, other = (c.offence and version_on(c.offence, date.max).amount for c in (first, second))
    unit = AMOUNTS.get(measure or "") if measure == other else None
    return sum(quantity.unit == unit for quantity in facts.quantities) == 1

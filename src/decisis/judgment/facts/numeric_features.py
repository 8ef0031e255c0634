"""A case's amounts and circumstances as a row of numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from decisis.judgment.facts.overrides import drug_share
from decisis.judgment.facts.reading import AMOUNTS, Facts
from decisis.judgment.settings import CaseOptions
from decisis.languages.zh.circumstances import CIRCUMSTANCES

AGGRAVATING = frozenset(
    {
        *("recidivism", "prior_record", "principal", "death", "serious_injury", "disability"),
        *("flight", "home_entry", "weapon", "repeated", "huge_amount", "especially_huge_amount"),
        *("serious", "especially_serious", "ringleader", "cruel_means", "drug_reoffending"),
        "recent_release",
    }
)
MITIGATING = frozenset(
    {
        *("surrender", "confession", "guilty_plea", "remorse", "meritorious_service"),
        *("first_offence", "attempt", "preparation", "discontinuation", "accessory", "coerced"),
        *("restitution", "compensation", "forgiveness", "settlement", "victim_fault"),
        *("excessive_defence", "minor", "elderly", "diminished_capacity", "deaf_or_blind", "petty"),
        *("pregnant", "major_meritorious_service", "excessive_necessity", "mitigated"),
        *("exempted", "elderly_at_trial"),
    }
)
_LOGARITHMIC = {
    **dict.fromkeys((*AMOUNTS, "largest money", "largest drugs"), 1),
    **dict.fromkeys(("recommended low", "recommended high", "length", "sums", "dates"), 0),
}
DIRECTIONS = {
    **_LOGARITHMIC,
    "year": 0,
    **{name: (name in AGGRAVATING) - (name in MITIGATING) for name in CIRCUMSTANCES},
}
"""The columns: 1 where more can only lengthen the term, -1 where it can only shorten it."""

COLUMNS = {name: column for column, name in enumerate(DIRECTIONS)}
_GIVEN_ZERO = 1e-6  # stands for an amount of 0, since 0 means that none is stated
_TYPICAL_LENGTH = 250  # characters


def numeric_features(
    cases: Sequence[Facts], lengths: NDArray[np.int64], options: CaseOptions
) -> NDArray[np.float32]:
    """The `options` replace what the facts say. What is missing is 0."""
    rows = np.zeros((len(cases), len(COLUMNS)))
    for row, facts, length in zip(rows, cases, lengths.tolist(), strict=True):
        # A layperson's few words, or none, do not mean a simple case as a court's few words do.
        length = length if facts.formal else max(length, _TYPICAL_LENGTH)
        given = facts.circumstances | options.circumstances | {"length": length}
        for name, value in (_numbers(facts, options) | given).items():
            if name in COLUMNS:  # the others only select the tier
                row[COLUMNS[name]] = value
    logarithmic = [COLUMNS[name] for name in _LOGARITHMIC]
    rows[:, logarithmic] = np.log1p(rows[:, logarithmic])
    return rows.astype(np.float32)


def _numbers(facts: Facts, options: CaseOptions) -> dict[str, float]:
    given = {name: max(value, _GIVEN_ZERO) for name, value in options.amounts.items()}
    year = options.date.year if options.date else facts.year or 0
    numbers = {**facts.amounts, **given, "year": year, "dates": facts.text.count("月")}
    for name in ("money", "drugs"):
        if (total := facts.totals.get(name)) and total.value:
            # A total that the user gives scales its parts.
            largest = max(part.value for part in total.parts)
            numbers[f"largest {name}"] = largest * (numbers[name] / total.value)
        elif name in given:
            numbers[f"largest {name}"] = given[name]
    if "drugs" in numbers:
        numbers["drugs"] *= drug_share(facts, options)
    numbers["sums"] = sum(quantity.unit == AMOUNTS["money"] for quantity in facts.quantities)
    if advice := facts.recommendation:
        numbers["recommended low"], numbers["recommended high"] = advice.low or 0, advice.high or 0
    return numbers


def median_and_last_year(rows: NDArray[np.float32]) -> NDArray[np.int64]:
    """Zeros if no case has a year. The very latest are typing errors, or the ends of leases."""
    years = rows[:, COLUMNS["year"]]
    years = years[years > 0] if years.any() else years
    return np.quantile(years, [0.5, 0.997], method="higher").astype(np.int64)


def fill_years(rows: NDArray[np.float32], median: int, last: int) -> NDArray[np.float32]:
    """Undated facts get the training cases' median year, and later ones their last."""
    filled, years = rows.copy(), rows[:, COLUMNS["year"]]
    filled[:, COLUMNS["year"]] = np.where(years > 0, np.minimum(years, last), median)
    return filled

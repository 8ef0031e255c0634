"""Why a particular answer deserves less trust."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from decisis.judgment import hyperparameters
from decisis.judgment.arrays import Floats
from decisis.judgment.facts.numeric_features import COLUMNS, median_and_last_year
from decisis.judgment.law.names import resolve
from decisis.judgment.law.ranges import KNOWN_UNTIL
from decisis.judgment.output import Batch, Fields, Output
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile

LIMITED_AMOUNTS = {"money": "CNY", "drugs": "g of heroin or its equivalent"}
_TOLERANCE = 1.0001  # amounts come back from single-precision logarithms


@dataclass(frozen=True)
class Warnings(Output):
    # Each charge's largest amounts in training, with 0 for one that its cases seldom state.
    amount_limits: Floats = field(default_factory=lambda: np.zeros((0, len(LIMITED_AMOUNTS))))
    last_year: int = 0  # of the training cases

    @classmethod
    def fit(cls, training: TrainingSet) -> Self:
        amounts = _amounts(training.numeric)
        limits = np.zeros((len(training.charges.names), len(LIMITED_AMOUNTS)))
        for charge, column in np.ndindex(limits.shape):
            own = amounts[training.charges.truth[:, charge], column]
            if (own > 0).mean() >= hyperparameters.Warnings.min_stated:
                # Rounded up to one figure, so that the model reveals no case's own amount.
                step = 10 ** np.floor(np.log10(own.max()))
                limits[charge, column] = np.ceil(own.max() / _TOLERANCE / step) * step
        return cls(limits, int(median_and_last_year(training.numeric)[1]))

    def answer(self, batch: Batch) -> None:
        for row, answer in enumerate(batch.answers):
            found = list(_about_the_defendants(answer))
            if "reason_code" not in answer:
                found += [*_about_the_charges(batch, row), *self._about_the_date(batch, row)]
            elif not found:
                continue
            answer["warnings"] = [{"code": code, "message": message} for code, message in found]
        limits = np.where(self.amount_limits > 0, self.amount_limits, np.inf)
        above = _amounts(batch.features.numeric)[:, None] > limits * _TOLERANCE
        charges = batch.trained_charges(len(limits))[..., None]
        for row, column, amount in np.argwhere(charges & above).tolist():
            if "reason_code" not in (answer := batch.answers[row]):
                charge = next(c.label for c in batch.charges[row] if c.column == column)
                limit = f"{limits[column, amount]:,.10g} {list(LIMITED_AMOUNTS.values())[amount]}"
                message = (
                    f"No training case of {charge} involves more than {limit}, "
                    "so the sentence within the tier is extrapolated."
                )
                answer["warnings"].append({"code": "large-amount", "message": message})

    def _about_the_date(self, batch: Batch, row: int) -> Iterator[tuple[str, str]]:
        year = batch.options.date.year if batch.options.date else batch.facts[row].year or 0
        if 0 < self.last_year < year:
            message = f"The facts reach {year}, and the training cases end in {self.last_year}."
            yield "after-training", f"{message} Practice may have changed."
        until = batch.ranges.until
        last = min(until.get(c.offence or c.label, KNOWN_UNTIL) for c in batch.charges[row])
        if year > last:
            message = f"The facts reach {year}, and the law is known only until {last}."
            yield "after-law", f"{message} Check the law in force."

    def arrays(self) -> Arrays:
        return {"amount_limits": self.amount_limits, "last_year": np.array([self.last_year])}

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        shape = len(file.header.labels["charges"]), len(LIMITED_AMOUNTS)
        limits = file.array("amount_limits", np.float64, *shape)
        return cls(limits, file.array("last_year", np.int64, 1, below=10_000).item())


def _about_the_defendants(answer: Fields) -> Iterator[tuple[str, str]]:
    if len(names := answer.get("defendants", ())) > 1 and not answer["defendant"]:
        message = f"The facts name several defendants ({', '.join(names)})."
        yield "several-defendants", f"{message} Name one for their own prediction."


def _about_the_charges(batch: Batch, row: int) -> Iterator[tuple[str, str]]:
    answer, limits = batch.answers[row], hyperparameters.Warnings
    if answer["charges"][0]["score"] < limits.uncertain and not batch.options.charges:
        message = "The charge is uncertain. See the less likely ones too."
        yield "uncertain", message
    if answer["term"]["source"] == "law":
        message = "The months come from the statutory tier and the sentencing guidelines."
        yield "from-law", f"{message} No decided case of this charge was used."
    for charge in batch.charges[row]:
        if 0 < (cases := answer["support"][charge.label]) < limits.few_cases:
            message = (
                f"Only {cases} of the training cases support {charge.label}, so trust it less."
            )
            yield "few-cases", message
        if not (resolve(charge.label) or charge.label in batch.ranges.own):
            message = f"The tables of the law lack {charge.label}, so no maximum was applied."
            yield "no-range", message


def _amounts(numeric: Floats) -> Floats:
    return np.expm1(numeric[:, [COLUMNS[name] for name in LIMITED_AMOUNTS]], dtype=float)

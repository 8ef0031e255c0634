"""The size of the fine, supposing that there is one. A recorded 0 often means "not recorded"."""

from dataclasses import dataclass
from math import exp
from typing import Self

import numpy as np

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.facts import numeric_features
from decisis.judgment.hyperparameters import Fines, Training
from decisis.judgment.law.fines import fine_limits
from decisis.judgment.law.general_part import Effect
from decisis.judgment.output import Batch, Fields, Output
from decisis.judgment.sentencing import features
from decisis.judgment.terms import LIFE_MONTHS
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.trees import Trees, fit_trees
from decisis.parallel.threads import in_threads

COLUMNS = (*features.COLUMNS, "typical fine")


@dataclass(frozen=True)
class FineModel(Output):
    """Without `trees`, too few fines were recorded to predict any. Fines are in log yuan."""

    typical: Floats  # each charge's mean, or 0 where courts seldom impose one
    trees: Trees | None
    margins: Floats  # from an estimate to the ends of its 80% interval

    @classmethod
    def fit(cls, training: TrainingSet) -> Self:
        charges = training.charges.truth
        logs = np.log(np.maximum([case.fine or 0.0 for case in training.cases], 1))
        times, cases = charges[logs > 0].sum(axis=0), charges.sum(axis=0)
        usual = times >= np.maximum(Fines.min_charge_cases, Fines.min_charge_share * cases)
        used = (logs > 0) & charges[:, usual].any(axis=1)
        if used.sum() < Fines.min_cases:
            return cls(np.zeros(0), None, np.zeros(0))
        typical = usual * (logs @ charges + logs[used].mean()) / (times + 1)
        start, logs = (charges[used] * typical).max(axis=1), logs[used]
        rows = np.column_stack([training.sentence_features[used], start])

        def fit_fold(held: Flags) -> tuple[Trees, Floats]:
            trees = fit_trees(
                rows[~held],
                logs[~held],
                start=start[~held],
                seed=training.settings.seed,
                monotone_constraints=[numeric_features.DIRECTIONS.get(n, 0) for n in COLUMNS],
                **Fines.boosting,
            )
            return trees, logs[held] - trees.scores(rows[held]) - start[held]

        folds = np.arange(len(logs)) % Training.folds == np.arange(Training.folds)[:, None]
        members, errors = zip(*in_threads(fit_fold, folds), strict=True)
        low, high = np.quantile(np.concatenate(errors), [0.1, 0.9])
        return cls(typical, Trees.mean(members), np.array([min(low, 0), max(high, 0)], float))

    def answer(self, batch: Batch) -> None:
        estimates = self._estimates(batch)
        for row, _, answer in batch.answered():
            fined = estimates[row] and _allows_a_fine(batch, row)
            answer["fine"] = self._lawful(estimates[row], batch, row) if fined else None

    def _estimates(self, batch: Batch) -> list[float]:
        """In yuan, and 0 where no fine is usual."""
        if not self.trees:
            return [0.0] * len(batch.answers)
        start = (batch.trained_charges(len(self.typical)) * self.typical).max(axis=1)
        logs = self.trees.scores(np.column_stack([batch.sentence_features, start])) + start
        return (np.exp(np.clip(logs, 0, 30)) * (start > 0)).tolist()

    def _lawful(self, yuan: float, batch: Batch, row: int) -> Fields:
        """The estimate suits the estimated sentence, and the interval any in the sentence's."""
        found, term = batch.assessments[row], batch.answers[row]["term"]
        counts = found.counts if found and not found.unknown else []
        months, low, high = (
            LIFE_MONTHS if n is None else n
            for n in (term["months"], *(term["interval"] or (None, None)))
        )
        amount = _within(yuan, *fine_limits(counts, batch.situations[row], (months, months)))
        limits = fine_limits(counts, batch.situations[row], (low, high))
        start, end = (_within(amount * exp(margin), *limits) for margin in self.margins.tolist())
        return {"amount": amount, "interval": (min(start, amount), max(end, amount))}

    def arrays(self) -> Arrays:
        own = {"fine.typical": self.typical, "fine.margins": self.margins}
        return own | self.trees.arrays("fine.trees") if self.trees else {}

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        if "fine.typical" not in file.arrays:
            return cls(np.zeros(0), None, np.zeros(0))
        return cls(
            file.array("fine.typical", np.float64, len(file.header.labels["charges"])),
            Trees.restore(file, "fine.trees", len(COLUMNS)),
            file.array("fine.margins", np.float64, 2),
        )


def _allows_a_fine(batch: Batch, row: int) -> bool:
    found, own = batch.assessments[row], batch.ranges.own
    assert found
    if all(count.rule(Effect.MUST_EXEMPT) for count in found.counts) and not found.unknown:
        return False
    return bool(found.unknown) or any(
        own[c.offence].fine
        if c.offence in own
        else any(p.tier.fine != "no" for p in c.selection.tiers)
        for c in found.counts
    )


def _within(yuan: float, least: float, most: float) -> int:
    """To two figures, unless a limit is reached."""
    return round(max(min(float(f"{yuan:.2g}"), most), least))

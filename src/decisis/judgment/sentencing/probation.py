"""The probability that the sentence is suspended (缓刑), where the training cases record that."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from decisis.judgment.answers import DIGITS
from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.hyperparameters import Plea, ProbationTrees
from decisis.judgment.law.assessment import LONGEST_SUSPENDED
from decisis.judgment.output import Batch, Output
from decisis.judgment.sentencing import bins, features
from decisis.judgment.sentencing.probation_text import ProbationText
from decisis.judgment.training_set import TrainingSet
from decisis.learning.calibration import fit_logistic
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.trees import Trees, fit_trees
from decisis.parallel.threads import in_threads

# 1 where more can only make probation likelier, which is where it can only shorten the term.
DIRECTIONS = {name: -way for name, way in features.DIRECTIONS.items()} | {"probation score": 1}
_START = [list(DIRECTIONS).index(name) for name in ("probation score", "additive estimate")]
_SUSPENDABLE = (bins.MONTHS > 0) & (bins.MONTHS <= LONGEST_SUSPENDED)


@dataclass(frozen=True)
class Learnt:
    """Trees correct a logistic regression, and `calibration` scales their sum."""

    text: ProbationText
    start: Floats  # an intercept, and the weights of the _START columns
    trees: Trees
    calibration: Floats  # an intercept, a slope, and the logit that a recommendation adds
    charges: Flags  # those with enough cases that record probation

    def probabilities(self, batch: Batch) -> Floats:
        rows = np.column_stack([batch.sentence_features, self.text.scores(batch)])
        logits = _start(rows) @ self.start + self.trees.scores(rows)
        advised = [facts.probation_recommended for facts in batch.facts]
        return expit(np.column_stack([np.ones(len(rows)), logits, advised]) @ self.calibration)


@dataclass(frozen=True)
class ProbationModel(Output):
    learnt: Learnt | None

    @classmethod
    def fit(cls, training: TrainingSet) -> Self:
        known = np.array([case.probation is not None for case in training.cases])
        granted = np.array([bool(case.probation) for case in training.cases])
        if min(granted.sum(), (known & ~granted).sum()) < ProbationTrees.min_of_each:
            return cls(None)
        text, scores = ProbationText.fit(training, granted, known)
        rows = np.column_stack([training.sentence_features, scores])[known]
        granted, folds = granted[known], training.held_out[:, known]
        start = fit_logistic(_start(rows), granted, ProbationTrees.prior, ProbationTrees.l2_penalty)
        start[1:] = max(start[1], 0), min(start[2], 0)
        logits = _start(rows) @ start

        def fit_fold(held: Flags) -> Trees:
            held = held & ~held.all()  # the cases that record probation may all share a fold
            return fit_trees(
                rows[~held],
                granted[~held],
                start=logits[~held],
                seed=training.settings.seed,
                monotone_constraints=list(DIRECTIONS.values()),
                **ProbationTrees.boosting,
            )

        members = list(in_threads(fit_fold, folds))
        for held, trees in zip(folds, members, strict=True):
            logits[held] += trees.scores(rows[held])
        calibration = _calibration(logits, granted, training.probation_recommended[known])
        charges = training.charges.truth[known].sum(axis=0) >= ProbationTrees.min_charge_cases
        return cls(Learnt(text, start, Trees.mean(members), calibration, charges))

    def answer(self, batch: Batch) -> None:
        if not self.learnt:
            return
        taught = batch.trained_charges(len(self.learnt.charges)) @ self.learnt.charges
        probabilities = self.learnt.probabilities(batch)
        for row, _, answer in batch.answered():
            if not answer["probation"]["eligible"]:
                answer["probation"]["score"] = 0.0
            elif taught[row] and answer["term"]["source"] != "law":
                score = probabilities[row]
                if agreed := batch.agreement(row):
                    score += Plea.followed * (agreed.probation - score)
                score = min(score, batch.any_terms[row] @ _SUSPENDABLE)
                answer["probation"]["score"] = round(float(score), DIGITS)

    def arrays(self) -> Arrays:
        if not (learnt := self.learnt):
            return {}
        own = {f"probation.{n}": getattr(learnt, n) for n in ("start", "calibration", "charges")}
        return own | learnt.text.arrays() | learnt.trees.arrays("probation.trees")

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        if "probation.start" not in file.arrays:
            return cls(None)
        return cls(
            Learnt(
                ProbationText.restore(file),
                file.array("probation.start", np.float64, 3),
                Trees.restore(file, "probation.trees", len(DIRECTIONS)),
                file.array("probation.calibration", np.float64, 3),
                file.array("probation.charges", bool, len(file.header.labels["charges"])),
            )
        )


def _start(rows: Floats) -> Floats:
    return np.column_stack([np.ones(len(rows)), rows[:, _START]])


def _calibration(logits: Floats, granted: Flags, recommended: Flags) -> Floats:
    """A recommendation is fitted last, so that its absence says nothing."""
    signals, penalty = np.column_stack([np.ones(len(logits)), logits]), ProbationTrees.l2_penalty
    scale = fit_logistic(signals, granted, (0, 1), penalty).clip((-np.inf, 0))
    signals = np.column_stack([signals @ scale, recommended])
    added = fit_logistic(signals, granted, (1, ProbationTrees.recommended), (1e9, penalty))[1]
    return np.append(scale, max(added, 0))

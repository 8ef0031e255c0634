"""The kind of penalty: 管制, 拘役, a fixed term, a fine alone, and so on.

The term's distribution nearly decides it, so the two cannot disagree. What is learnt is how each
charge's courts divide the lengths that several kinds share: no custody, and six months.
"""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from decisis.corpus.records import Penalty
from decisis.judgment.answers import DIGITS
from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.hyperparameters import PenaltyKinds
from decisis.judgment.law.limits import LONGEST_DETENTION
from decisis.judgment.law.penalties import KINDS, WITHOUT_CUSTODY, lawful_penalties
from decisis.judgment.output import Batch, Output
from decisis.judgment.sentencing import bins
from decisis.judgment.terms import DEATH_MONTHS, LIFE_MONTHS
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile

# The bands are no custody, under six months, six months, longer fixed terms, life and death.
_BANDS = np.digitize(
    bins.MONTHS, [1, LONGEST_DETENTION, LONGEST_DETENTION + 1, LIFE_MONTHS, DEATH_MONTHS]
)
_CUSTODY = (Penalty.DETENTION, Penalty.FIXED_TERM)
_POSSIBLE = np.array(
    [
        [kind in kinds for kind in KINDS]
        for kinds in (WITHOUT_CUSTODY, *[_CUSTODY] * 3, (Penalty.LIFE,), (Penalty.DEATH,))
    ]
)
# Under six months it is detention, and above a fixed term, unless the law bars that kind.
_USUAL = _POSSIBLE * 1.0
_USUAL[1, KINDS.index(Penalty.FIXED_TERM)] = _USUAL[3, KINDS.index(Penalty.DETENTION)] = 1e-6
_SHARED = (_USUAL == 1).sum(axis=1, keepdims=True) > 1
_UNKNOWN = (None,) * len(KINDS)


@dataclass(frozen=True)
class PenaltyModel(Output):
    """`counts` are by charge, band and kind. They are empty if too few cases record the kind."""

    counts: Floats = field(default_factory=lambda: np.zeros((0, *_POSSIBLE.shape), np.float32))

    @classmethod
    def fit(cls, training: TrainingSet) -> Self:
        counts = np.zeros((len(training.charges.names), *_POSSIBLE.shape), np.float32)
        for case, charges in zip(training.cases, training.charges.truth, strict=True):
            kind = Penalty.DEATH if case.penalty is Penalty.SUSPENDED_DEATH else case.penalty
            if case.term and kind in KINDS:
                counts[charges, _BANDS[bins.bin_of(case.term)], KINDS.index(kind)] += 1
        return cls(counts) if counts.sum() >= PenaltyKinds.min_cases else cls()

    def answer(self, batch: Batch) -> None:
        by_charge = np.tensordot(batch.trained_charges(len(self.counts)), self.counts, 1)
        taught = np.any(by_charge, axis=(1, 2))
        lawful = {row: lawful_penalties(a) for row, a in enumerate(batch.assessments) if a}
        rows = [r for r in lawful if taught[r] and batch.answers[r]["term"]["source"] != "law"]
        allowed = np.array([[kind in lawful[row] for kind in KINDS] for row in rows])
        terms = np.array([batch.lawful_terms[row] for row in rows])
        table = self._probabilities(by_charge[rows], allowed, terms).tolist() if rows else []
        scores = dict(zip(rows, table, strict=True))
        for row, kinds in lawful.items():
            own = scores.get(row, _UNKNOWN)
            batch.answers[row]["penalties"] = [
                {"label": kind.value, "score": own[KINDS.index(kind)]} for kind in kinds
            ]

    def _probabilities(self, counts: Floats, allowed: Flags, terms: Floats) -> Floats:
        """Of each kind, from each case's charges' `counts` and its distribution over the bins."""
        overall = self.counts.sum(axis=0) + 1
        overall = PenaltyKinds.prior_cases * overall / (overall * _POSSIBLE).sum(1, keepdims=True)
        shares = _USUAL * np.where(_SHARED, counts + overall, 1) * allowed[:, None]
        shares /= np.maximum(shares.sum(axis=2, keepdims=True), 1e-12)
        bands = terms @ np.eye(len(_POSSIBLE))[_BANDS]
        chances = np.einsum("cb,cbk->ck", bands, shares)
        return (chances / chances.sum(axis=1, keepdims=True)).round(DIGITS)

    def arrays(self) -> Arrays:
        return {"penalties": self.counts} if len(self.counts) else {}

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        if "penalties" not in file.arrays:
            return cls()
        shape = len(file.header.labels["charges"]), *_POSSIBLE.shape
        return cls(file.array("penalties", np.float32, *shape, below=2**31))

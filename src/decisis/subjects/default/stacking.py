"""Combining a label's base scores into one logit, by logistic regression on held-out scores."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from decisis.learning.calibration import fit_logistic
from decisis.subjects.default.ensemble import NO_EXAMPLES, SCORERS
from decisis.subjects.default.parameters import PARAMETERS

MAX_PAIRS = 2_000_000  # of document and label; ample for a dozen coefficients, and 0.6 GB


@dataclass(frozen=True)
class Stacking:
    """Most labels have too few examples for weights of their own. So one regression serves all,
    in which each weight is a linear function of the log of the label's number of examples.
    """

    constant: NDArray[np.float32]  # for each of SCORERS, and then the intercept
    per_size: NDArray[np.float32]

    @classmethod
    def fit(
        cls,
        base_scores: NDArray[np.float32],
        examples: NDArray[Any],
        targets: NDArray[Any],
        sample_weight: NDArray[Any],
        with_prior: bool = False,
    ) -> Self:
        """`targets` are true or false, or probabilities, by document and candidate.

        `examples` are how many the base scorers of each candidate were trained on.
        """
        svm, penalties = PARAMETERS.svm_prior, [PARAMETERS.stacking_l2] * 2
        initial = {"svm": svm}
        if with_prior:
            early = PARAMETERS.svm_prior_halves_at / (len(targets) + PARAMETERS.svm_prior_halves_at)
            svm *= 1 - early
            initial = {"svm": svm, "intercept": -svm * NO_EXAMPLES}
            initial |= {"prior": 1, "ridge": PARAMETERS.ridge_prior}
            penalties = [PARAMETERS.prior_stacking_l2, early * PARAMETERS.early_size_l2]
        step = 1 + targets.size // MAX_PAIRS
        base_scores, examples, targets = base_scores[:, ::step], examples[::step], targets[::step]
        sample_weight = step * sample_weight[::step]
        start = np.array([initial.get(name, 0) for name in (*SCORERS, "intercept")])
        rough_logits = PARAMETERS.logit_per_margin * base_scores[SCORERS.index("svm")]
        if with_prior:
            unfitted = np.einsum("sdc,s->dc", base_scores, start[:-1]) + start[-1]
            rough_logits = np.maximum(rough_logits, unfitted)
        rows, labels, weights = sample_pairs(rough_logits, targets, sample_weight)
        inputs = np.c_[base_scores[:, rows, labels].T, np.ones(len(rows))]
        fitted = fit_logistic(
            np.c_[inputs, inputs * _size(examples[rows, labels])[:, None]],
            targets[rows, labels],
            np.r_[start, np.zeros(len(start))],
            np.repeat(penalties, len(start)),
            weights,
        )
        return cls(*fitted.astype(np.float32).reshape(2, -1))

    def weights(self, examples: NDArray[Any]) -> dict[str, NDArray[np.float32]]:
        """By scorer, and the "intercept", for labels with so many examples."""
        parts = zip((*SCORERS, "intercept"), self.constant, self.per_size, strict=True)
        size = _size(examples)
        return {name: constant + slope * size for name, constant, slope in parts}

    def logits(self, base_scores: NDArray[Any], examples: NDArray[Any]) -> NDArray[np.float32]:
        weights = self.weights(examples)
        weighted = (
            weights[name] * scores for name, scores in zip(SCORERS, base_scores, strict=True)
        )
        return sum(weighted, weights["intercept"])


def _size(examples: NDArray[Any]) -> NDArray[np.float32]:
    return np.log1p(examples, dtype=np.float32) - PARAMETERS.typical_log_examples


def sample_pairs(
    logits: NDArray[Any], targets: NDArray[Any], sample_weight: NDArray[Any]
) -> tuple[NDArray[Any], ...]:
    """Rows, labels and weights to fit on: all hard pairs, and a reweighted sample of easy ones."""
    one_in = PARAMETERS.easy_negative_one_in
    hard = (targets > 0.5) | (logits > PARAMETERS.easy_negative_logit)
    drawn = np.random.default_rng(0).integers(one_in, size=logits.shape, dtype="u1") == 0
    rows, labels = np.nonzero((sample_weight > 0) & (hard | drawn))
    return rows, labels, sample_weight[rows, labels] * np.where(hard[rows, labels], 1, one_in)

"""From SVM scores to probabilities, by one small model that all labels share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_softmax

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.hyperparameters import Calibration
from decisis.learning.calibration import fit_logistic
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.trees import Trees, fit_trees


def column_names(signals: Sequence[str]) -> list[str]:
    """A lead is how far a value is ahead of the best of the case's other candidates."""
    own = ["bias", "score", "score lead", "log softmax", "log cases", "score by cases", "top score"]
    own += [name for signal in signals for name in (signal, f"{signal} lead")]
    return own + ["log description", "log description by cases", "log length"] * (
        "description" in signals
    )


@dataclass(frozen=True)
class Candidates:
    """Each case's likeliest `labels`, and a row of `features` for each of those."""

    labels: NDArray[np.int64]
    features: NDArray[np.float32]
    columns: list[str]
    label_count: int

    @classmethod
    def of(
        cls, scores: Floats, signals: Mapping[str, Floats], support: Floats, lengths: Floats
    ) -> "Candidates":
        """`signals` are further evidence from 0 to 1, for each case and label like `scores`.

        They help to choose the candidates too. `support` counts each label's cases,
        and `lengths` each case's n-grams: a long text has more room for a further charge.
        """
        ranking = scores + sum(signals.values()) / 2
        if "description" in signals:  # which also tells the unlikely from the impossible
            described = np.log(signals["description"] + Calibration.least_probability)
            ranking += Calibration.description_in_ranking * described
        labels = np.argsort(-ranking, kind="stable")[:, : Calibration.candidates]
        score, log_cases = np.take_along_axis(scores, labels, 1), np.log1p(support)[labels]
        columns = {
            "bias": np.ones_like(score),
            "score": score,
            "score lead": _lead(score),
            "log softmax": log_softmax(Calibration.softmax_scale * score, axis=1),
            "log cases": log_cases,
            "score by cases": log_cases * score,
            "top score": np.broadcast_to(score.max(axis=1, keepdims=True), score.shape),
        }
        for name, table in signals.items():
            values = np.take_along_axis(table, labels, 1)
            columns |= {name: np.sqrt(values), f"{name} lead": _lead(values)}
        if "description" in signals:
            logs = np.take_along_axis(described, labels, 1)
            columns |= {"log description": logs, "log description by cases": logs * log_cases}
            columns["log length"] = np.broadcast_to(np.log1p(lengths)[:, None] - 5, score.shape)
        names = column_names(list(signals))
        features = np.stack([columns[name] for name in names], 2, dtype=np.float32)
        return cls(labels, features.reshape(labels.size, -1), names, len(support))


def _lead(values: Floats) -> Floats:
    ordered = np.sort(values, axis=1)
    best, second = ordered[:, -1:], ordered[:, -2:][:, :1]
    return values - np.where(values == best, second, best)


@dataclass(frozen=True)
class Calibrator:
    """A logistic regression, which needs few cases, and trees that correct it if there are many."""

    weights: NDArray[np.float64]
    trees: Trees

    @classmethod
    def fit(cls, candidates: Candidates, truth: Flags, seed: int) -> "Calibrator":
        rows, right = candidates.features, np.take_along_axis(truth, candidates.labels, 1).ravel()
        prior = [Calibration.prior.get(name, 0.0) for name in candidates.columns]
        weights = fit_logistic(rows, right, prior, Calibration.l2_penalty)
        trees = fit_trees(rows, right, start=rows @ weights, seed=seed, **Calibration.boosting)
        return cls(weights, trees)

    def probabilities(self, candidates: Candidates) -> NDArray[np.float32]:
        """For each case and label; 0 for those that were no candidates."""
        labels, rows = candidates.labels, candidates.features
        table = np.zeros((len(labels), candidates.label_count), np.float32)
        probabilities = expit(rows @ self.weights + self.trees.scores(rows))
        np.put_along_axis(table, labels, probabilities.reshape(labels.shape), 1)
        return table

    def arrays(self, prefix: str) -> Arrays:
        return {f"{prefix}.weights": self.weights, **self.trees.arrays(prefix)}

    @classmethod
    def restore(cls, file: ModelFile, prefix: str, signals: Sequence[str]) -> "Calibrator":
        width = len(column_names(signals))
        weights = file.array(f"{prefix}.weights", np.float64, width)
        return cls(weights, Trees.restore(file, prefix, width))

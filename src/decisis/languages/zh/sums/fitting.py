"""Fitting the classifier of sums. After a change to examples.txt or cues.csv, run this module."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import log_softmax
from sklearn.feature_extraction.text import CountVectorizer

from decisis.languages.findings import Purpose, Quantity, Role
from decisis.languages.zh.purposes import PAID, TAKEN
from decisis.languages.zh.quantities import scan_quantities
from decisis.languages.zh.sums.classifier import WEIGHTS, Weights
from decisis.languages.zh.sums.features import contexts, cues
from decisis.languages.zh.units import ALL_MONEY
from decisis.parallel.blas import serial_blas
from decisis.text.normalising import clean

EXAMPLES = Path(__file__).with_name("examples.txt")
C = 2.0  # the inverse of the L2 penalty
SHARED = 2.0  # the scale of the tied weights, which are so penalised less than the others
SMALLEST = 15  # hundredths; most weights are smaller, and dropping them saves time

Table = NDArray[np.float64]

_LABEL = re.compile(r"\[([^]]*)\]")


class Example(NamedTuple):
    """Normalised text, and the right labels of its sums."""

    text: str
    sums: list[Quantity]  # from `scan_quantities`
    purposes: list[Purpose]
    roles: list[Role]


def read_examples(path: Path = EXAMPLES) -> Iterator[Example]:
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                yield _example(clean(line))
            except ValueError as error:
                raise ValueError(f"{path.name}, line {number}: {error}") from None


def _example(line: str) -> Example:
    text = _LABEL.sub("", line)
    labels = [label.partition(" ") for label in _LABEL.findall(line)]
    sums = [q for q in scan_quantities(text, brief=True) if q.unit in ALL_MONEY]
    if len(sums) != len(labels):
        raise ValueError(f"{len(sums)} sums, but {len(labels)} labels. Give each sum one.")
    purposes = [Purpose(purpose) for purpose, _, _ in labels]
    return Example(text, sums, purposes, [Role(role or Role.AMOUNT) for _, _, role in labels])


def _masked(example: Example) -> str:
    """Without its verbs of taking and paying, so that a sum with an unknown verb still counts."""
    text = example.text
    if Purpose.BACKGROUND not in example.purposes:
        for word, cue, end in cues().backwards(text):
            if cue.suggests in (TAKEN, PAID) and cue.part.endswith("verb"):
                text = text[: end - len(word)] + "×" * len(word) + text[end:]
    return text


@serial_blas()
def fit(examples: Iterable[Example]) -> Weights:
    """One regression for the purposes and one for the roles, on the same features."""
    rows: list[list[str]] = []
    purposes: list[str] = []
    roles: list[str] = []
    for example in examples:
        for text in dict.fromkeys([example.text, _masked(example)]):
            rows += [found.features for found in contexts(text, example.sums, example.purposes)]
            purposes += map(str, example.purposes)
            roles += map(str, example.roles)
    vectoriser = CountVectorizer(analyzer=list)
    matrix = vectoriser.fit_transform(rows).astype(float)
    names = vectoriser.get_feature_names_out().tolist()
    weights: Weights = {}
    for labels in purposes, roles:
        classes = sorted(set(labels))
        fitted = _regress(matrix, names, classes, labels)
        for feature, row in zip(names, (100 * fitted).round().astype(int).tolist(), strict=True):
            for label, weight in zip(classes, row, strict=True):
                if abs(weight) >= SMALLEST or feature == "bias":
                    weights.setdefault(feature, {})[label] = weight
    return weights


def _regress(matrix: csr_matrix, names: list[str], classes: list[str], labels: list[str]) -> Table:
    """Multinomial logistic regression with tied weights, which scikit-learn lacks.

    Besides its own weights, a feature "position|kind" adds a weight of the position to the class
    that the kind suggests. So how far the nearest verb outweighs a noun is learnt from all kinds.
    """
    suggests = {cue.kind: cue.suggests for cue in cues().meanings.values()}
    positions, _, kinds = zip(*[name.partition("|") for name in names], strict=True)
    suggested = SHARED * (
        np.array([suggests.get(kind, kind) for kind in kinds])[:, None] == classes
    )
    position = np.unique(positions, return_inverse=True)[1]
    truth = np.array(labels)[:, None] == classes
    size = suggested.size

    def weights(x: Table) -> Table:
        return x[:size].reshape(suggested.shape) + x[size:][position, None] * suggested

    def loss(x: Table) -> tuple[float, Table]:
        logs = log_softmax(matrix @ weights(x), axis=1)
        slope = matrix.T @ (np.exp(logs) - truth)
        slopes = np.append(slope, np.bincount(position, (slope * suggested).sum(axis=1)))
        return x @ x / (2 * C) - logs[truth].sum(), x / C + slopes

    start = np.zeros(size + position.max() + 1)
    return weights(minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-12).x)


if __name__ == "__main__":
    lines = [
        json.dumps({feature: row}, ensure_ascii=False, separators=(",", ":"))[1:-1]
        for feature, row in sorted(fit(read_examples()).items())
    ]
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")

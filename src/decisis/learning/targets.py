"""Labels given apart from the texts, as scikit-learn's `y`, and predictions in the same form."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.reading.cells import is_missing, parse_list
from decisis.corpus.reading.hugging_face import with_class_names
from decisis.corpus.records import Document, Unreadable, readable
from decisis.corpus.writing.frames import Answers
from decisis.errors import InputError
from decisis.learning.answers import Scored

_NOT_LABELS = "`y` must hold labels. A judgment model takes further cases as `validation`."

Key = Callable[[str], Hashable]  # the same for all spellings of a label


@dataclass(frozen=True)
class TargetForm:
    """The `classes` as `y` had them, and their `names` as labels.

    `commonest` is the index of the commonest class, and None where `y` was a matrix.
    """

    classes: NDArray[Any]
    names: list[str]
    commonest: int | None = None

    def probabilities(self, table: NDArray[Any], labels: Sequence[str], key: Key) -> NDArray[Any]:
        """From a column for each of a model's `labels` to one for each class."""
        columns = {key(label): column for column, label in reversed(list(enumerate(labels)))}
        padded = np.pad(table, ((0, 0), (0, 1)))  # a class without examples has a column of 0
        table = padded[:, [columns.get(key(name), -1) for name in self.names]]
        if self.commonest is None:
            return table
        table[~table.any(axis=1)] = 1
        return table / table.sum(axis=1, keepdims=True)

    def encode(self, ranked: Sequence[tuple[list[Scored], list[Scored]]], key: Key) -> NDArray[Any]:
        """From each answer's labels and runners-up."""
        columns = {key(name): column for column, name in enumerate(self.names)}

        def known(labels: list[Scored]) -> list[int]:
            return [columns[k] for scored in labels if (k := key(scored.label)) in columns]

        if self.commonest is not None:
            return self.classes[
                [[*known(given + more), self.commonest][0] for given, more in ranked]
            ]
        matrix = np.zeros((len(ranked), len(self.names)), np.int64)
        for row, (given, _) in zip(matrix, ranked, strict=True):
            row[known(given)] = 1
        return matrix


class Predictions(Answers[Any]):
    """Answers that NumPy, and so each of scikit-learn's metrics, reads in the form of `y`."""

    form: TargetForm
    key: Key

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        list(readable(answer for answer in self if isinstance(answer, Unreadable)))  # raises
        return np.asarray(self.form.encode([a.ranked() for a in self], self.key), dtype)


def read_targets(y: Any) -> tuple[list[Any], TargetForm | None]:
    """Each text's labels as a cell would hold them, and the form if scikit-learn knows it."""
    names = getattr(y, "columns", None)
    if isinstance(y, str | PathLike):
        raise InputError(_NOT_LABELS)
    if hasattr(y, "toarray"):
        y = y.toarray()
    entries = list(np.asarray(y) if len(getattr(y, "shape", ())) == 2 else y)
    if any(isinstance(entry, Document | Mapping | PathLike) for entry in entries):
        raise InputError(_NOT_LABELS)
    entries = [
        list(e) if isinstance(e, Iterable) and not isinstance(e, str) else e for e in entries
    ]
    cells = _with_class_names(entries, getattr(y, "features", None))
    if cells == entries and _is_indicator_matrix(entries):
        classes = np.arange(len(entries[0])) if names is None else np.array(list(names))
        form = TargetForm(classes, list(map(str, classes)))
        return [[n for n, on in zip(form.names, row, strict=True) if on] for row in entries], form
    if any(isinstance(cell, list) or is_missing(cell) for cell in cells):
        return cells, None
    parsed = list(map(parse_list, cells))
    if {len(labels) for labels in parsed} != {1}:
        return cells, None
    classes, first, counts = np.unique(entries, return_index=True, return_counts=True)
    return cells, TargetForm(classes, [parsed[at][0] for at in first], int(counts.argmax()))


def _is_indicator_matrix(entries: list[Any]) -> bool:
    if not all(isinstance(e, list) and all(value in (0, 1) for value in e) for e in entries):
        return False
    widths = set(map(len, entries))
    return len(widths) == 1 and min(widths) > 1


def _with_class_names(entries: list[Any], feature: Any) -> list[Any]:
    """A column of a Hugging Face data set knows its classes' names."""
    names = getattr(getattr(feature, "feature", feature), "names", None)
    if not names:
        return entries
    return [with_class_names({"y": entry}, {"y": names})["y"] for entry in entries]

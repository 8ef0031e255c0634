"""The usual linear baseline for judgments: TF-IDF of words, and one-vs-rest SVMs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from decisis.corpus.records import Case, Document, chunks
from decisis.errors import InputError
from decisis.judgment import single_label
from decisis.judgment.groups import case_groups
from decisis.judgment.method import Summary
from decisis.judgment.networks.words import Words, require_spaces, spaced, word_counts
from decisis.judgment.settings import JudgmentSettings
from decisis.judgment.single_label import (
    TASKS,
    Outcome,
    Probabilities,
    SingleLabelMethod,
    TermMedians,
)
from decisis.learning.indicators import Labels
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.svm import Linear, fit_linear
from decisis.learning.vocabulary import Vocabulary
from decisis.text.counts import Counts

EPOCHS = 30  # the most passes that the solver makes
SOFTMAX_SCALE = 4  # for turning margins into scores that sum to 1; they are not calibrated


@dataclass(frozen=True)
class WordSvm:
    vocabulary: Vocabulary
    linear: Linear

    @classmethod
    def fit(cls, counts: Sequence[Counts], y: NDArray[np.bool_], seed: int) -> Self:
        """`y` is an indicator matrix: a row for each text and a column for each label."""
        vocabulary = Vocabulary.fit(counts, groups=case_groups(counts))
        if not len(vocabulary):
            cause = "No word occurs in several cases, so there is nothing to learn from."
            raise InputError(cause, "too-few")
        rows = vocabulary.matrix(counts)
        targets = np.where(y, np.int8(1), np.int8(-1))
        return cls(vocabulary, fit_linear(rows, targets, epochs=EPOCHS, seed=seed))

    def arrays(self) -> Arrays:
        return self.linear.arrays("svm") | self.vocabulary.arrays("svm.words")

    @classmethod
    def restore(cls, file: ModelFile, labels: int) -> Self:
        vocabulary = Vocabulary.restore(file, "svm.words")
        return cls(vocabulary, Linear.restore(file, "svm", (len(vocabulary), labels)))


@dataclass(frozen=True)
class SvmMethod(SingleLabelMethod):
    """One `WordSvm` for all three tasks: its columns are the articles, charges, then terms."""

    svm: WordSvm
    labels: dict[str, list[str]]
    months: dict[str, int]
    segmented: bool

    @classmethod
    def fit(
        cls, cases: Iterable[Case], validation: Sequence[Case], settings: JudgmentSettings
    ) -> Self:
        medians, counts = TermMedians(), []
        outcomes: list[Outcome] = []
        for chunk in chunks(medians.collect(cases)):
            counts.append(_counts(chunk, settings.segmented))
            outcomes += map(single_label.labels_by_task, chunk)
        if settings.segmented:
            require_spaces(np.concatenate([np.diff(chunk.bounds) for chunk in counts]))
        by_task = [Labels.of(given) for given in zip(*outcomes, strict=True)]
        svm = WordSvm.fit(counts, np.hstack([task.truth for task in by_task]), settings.seed)
        labels = {name: task.names for name, task in zip(TASKS, by_task, strict=True)}
        return cls(svm, labels, medians.months(), settings.segmented)

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        labels = single_label.stored_labels(file)
        if not all(labels.values()):
            raise file.damaged("its labels")
        svm = WordSvm.restore(file, sum(map(len, labels.values())))
        segmented = JudgmentSettings.parse(file.header.settings).segmented
        return cls(svm, labels, TermMedians.restore(file), segmented)

    def summary(self) -> Summary:
        return Summary(single_label.header_labels(self.labels), details={"months": self.months})

    def arrays(self) -> Arrays:
        return self.svm.arrays()

    def _scored(self, documents: Sequence[Document]) -> tuple[Probabilities, NDArray[Any]]:
        rows = self.svm.vocabulary.vectors(_counts(documents, self.segmented))
        ends = np.cumsum([len(self.labels[task]) for task in TASKS])
        margins = np.split(self.svm.linear.scores(rows), ends[:-1], axis=1)
        scores = {t: softmax(SOFTMAX_SCALE * m, 1) for t, m in zip(TASKS, margins, strict=True)}
        return scores, np.diff(rows.indptr)


def _counts(documents: Sequence[Document], segmented: bool) -> Counts:
    return word_counts(Words.of([spaced(d.text, segmented) for d in documents]).hashes)

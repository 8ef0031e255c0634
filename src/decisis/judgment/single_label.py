"""Labels and answers for the SVM and the networks, which predict one label for each task."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median_low
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import NonNegativeInt, TypeAdapter

from decisis.corpus.records import Case, Document, Term
from decisis.errors import InputError
from decisis.judgment.answers import DIGITS, Judgment, ReasonCode, RunnersUp, TermAnswer
from decisis.judgment.settings import JudgmentOptions
from decisis.judgment.terms import CAPITAL, term_label
from decisis.languages.zh.words import han_share
from decisis.learning.answers import Scored
from decisis.learning.model_file import ModelFile

TASKS = ("article", "charge", "term")
RUNNERS_UP = 2  # further articles and charges listed after the best
OPENING = 200  # characters searched for Chinese first, which spares most texts a full scan
REASONS = {
    "not-chinese": "The text is not in Chinese.",
    "unfamiliar": "The model knows none of the text's words. "
    "If it was trained on segmented text, put spaces between them.",
}
Outcome = tuple[tuple[str, ...], ...]  # a case's true labels for each task
Probabilities = dict[str, NDArray[np.float32]]  # by task, with a column for each of its labels


def labels_by_task(case: Case) -> Outcome:
    return case.articles, case.charges, (term_label(case.term or Term()),)


def header_labels(labels: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """With the keys that a model file's header uses: "articles", "charges" and "terms"."""
    return {f"{task}s": labels[task] for task in TASKS}


def stored_labels(file: ModelFile) -> dict[str, list[str]]:
    return {task: file.header.labels[f"{task}s"] for task in TASKS}


class TermMedians:
    """The median months of each class of term in training, given as that class's months."""

    def __init__(self) -> None:
        self._months: dict[str, list[int]] = defaultdict(list)

    def collect(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Pass the cases on while collecting their terms, since they can be read only once."""
        for case in cases:
            if case.term and (label := term_label(case.term)) != CAPITAL:
                self._months[label].append(case.term.months)
            yield case

    def months(self) -> dict[str, int]:
        return {label: median_low(months) for label, months in sorted(self._months.items())}

    @staticmethod
    def restore(file: ModelFile) -> dict[str, int]:
        return TypeAdapter(dict[str, NonNegativeInt]).validate_python(file.header.details["months"])


class SingleLabelMethod(ABC):
    """How the SVM and the networks answer, given their probabilities."""

    labels: dict[str, list[str]]  # by task
    months: dict[str, int]  # of each class of term

    @abstractmethod
    def _scored(self, documents: Sequence[Document]) -> tuple[Probabilities, NDArray[Any]]:
        """Each task's probabilities, and how many of each text's words are known."""

    @property
    def charges(self) -> list[str]:
        return self.labels["charge"]

    def charge_probabilities(self, documents: Sequence[Document]) -> NDArray[Any]:
        probabilities, known_words = self._scored(documents)
        declined = map(_why_declined, documents, known_words)
        return probabilities["charge"] * [[code is None] for code in declined]

    def answer(self, documents: Sequence[Document], options: JudgmentOptions) -> list[Judgment]:
        if asked := list(options.model_dump(exclude_defaults=True, exclude={"law"})):
            cause = f'"{asked[0]}" needs a model of the default method. Train one, or leave it out.'
            raise InputError(cause, "bad-setting", asked[0])
        probabilities, known_words = self._scored(documents)
        ranked = (_ranked(probabilities[task], self.labels[task]) for task in TASKS)
        answers = list(map(self._judgment, documents, known_words, *ranked))
        if not options.law:
            return answers
        from decisis.judgment.lawful_classes import kept_to_the_law

        classes, scores = self.labels["term"], probabilities["term"].tolist()
        terms = [dict(zip(classes, row, strict=True)) for row in scores]
        return kept_to_the_law(documents, answers, terms, self.months)

    def _judgment(self, document: Document, known_words: int, *ranked: list[Scored]) -> Judgment:
        if code := _why_declined(document, known_words):
            return _abstention(document, code)
        articles, charges, (term, *_) = ranked
        return Judgment(
            id=document.id,
            articles=articles[:1],
            charges=charges[:1],
            term=TermAnswer(label=term.label, score=term.score, months=self.months.get(term.label)),
            runners_up=RunnersUp(articles=articles[1:], charges=charges[1:]),
        )


def _why_declined(document: Document, known_words: int) -> ReasonCode | None:
    if not (han_share(document.text[:OPENING]) or han_share(document.text)):
        return "not-chinese"
    return None if known_words else "unfamiliar"


def _abstention(document: Document, code: ReasonCode) -> Judgment:
    return Judgment(
        id=document.id, articles=[], charges=[], term=None, reason=REASONS[code], reason_code=code
    )


def _ranked(probabilities: NDArray[Any], labels: Sequence[str]) -> list[list[Scored]]:
    columns = np.argsort(-probabilities, kind="stable")[:, : 1 + RUNNERS_UP]
    scores = np.take_along_axis(probabilities, columns, 1).astype(float).round(DIGITS)
    return [
        [Scored(label=labels[c], score=s) for c, s in zip(row, values, strict=True)]
        for row, values in zip(columns.tolist(), scores.tolist(), strict=True)
    ]

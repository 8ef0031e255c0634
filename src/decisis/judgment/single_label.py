"""Labels and answers for the SVM and the networks, which predict one label for each task."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median_low
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import NonNegativeInt, TypeAdapter

from decisis.corpus.records import Case, Document, Term
from decisis.errors import InputError
from decisis.judgment.answers import Judgment, ReasonCode, RunnersUp, TermAnswer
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


def build_answers(
    documents: Sequence[Document],
    probabilities: Mapping[str, NDArray[Any]],
    labels: Mapping[str, Sequence[str]],
    months: Mapping[str, int],
    known_words: NDArray[Any],
    options: JudgmentOptions,
) -> list[Judgment]:
    """An answer for each document, or an abstention if its count of `known_words` is zero."""
    if asked := list(options.model_dump(exclude_defaults=True, exclude={"law"})):
        cause = f'"{asked[0]}" needs a model of the default method. Train one, or leave it out.'
        raise InputError(cause, "bad-setting", asked[0])
    ranked = zip(*(_ranked(probabilities[task], labels[task]) for task in TASKS), strict=True)
    answers = []
    for document, known, (articles, charges, terms) in zip(
        documents, known_words, ranked, strict=True
    ):
        if code := _why_declined(document, known):
            answer = _abstention(document, code)
        else:
            label = terms[0].label
            answer = Judgment(
                id=document.id,
                articles=articles[:1],
                charges=charges[:1],
                term=TermAnswer(label=label, score=terms[0].score, months=months.get(label)),
                runners_up=RunnersUp(articles=articles[1:], charges=charges[1:]),
            )
        answers.append(answer)
    if not options.law:
        return answers
    from decisis.judgment.lawful_classes import kept_to_the_law

    terms = [dict(zip(labels["term"], row, strict=True)) for row in probabilities["term"].tolist()]
    return kept_to_the_law(documents, answers, terms, months)


def charge_probabilities(
    documents: Sequence[Document],
    probabilities: Mapping[str, NDArray[Any]],
    known_words: NDArray[Any],
) -> NDArray[Any]:
    declined = map(_why_declined, documents, known_words)
    return probabilities["charge"] * [[code is None] for code in declined]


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
    scores = np.take_along_axis(probabilities, columns, 1).astype(float).round(4)
    return [
        [Scored(label=labels[c], score=s) for c, s in zip(row, values, strict=True)]
        for row, values in zip(columns.tolist(), scores.tolist(), strict=True)
    ]

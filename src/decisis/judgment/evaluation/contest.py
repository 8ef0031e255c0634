"""The CAIL2018 contest: its three scores, and its answer format, in which labels are numbers."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

from decisis.corpus.reading.cases import charge_name
from decisis.corpus.reading.decoding import decode
from decisis.corpus.records import Case, Term
from decisis.errors import InputError
from decisis.judgment.answers import Judgment, TermAnswer
from decisis.judgment.law.names import offence_key
from decisis.judgment.terms import CAPITAL
from decisis.learning.answers import FrozenModel
from decisis.learning.metrics import score_sets

CHARGES, ARTICLES = 202, 183  # the lengths of the contest's lists
LIFE, DEATH = -1, -2  # the contest's codes in place of months
NO_TERM = -3  # ours, for an abstention: it matches no true term


def months_score(predicted: float | None, true: int) -> float:
    """From 1, less 0.2 for each 0.2 of error in log months. Death and life must match exactly."""
    if predicted is None or min(predicted, true) < 0:
        return float(predicted == true)
    distance = abs(math.log1p(predicted) - math.log1p(true))
    return 1 - bisect_left((0.2, 0.4, 0.6, 0.8, 1.0), distance) / 5


def label_score(predicted: Sequence[Set[str]], gold: Sequence[Set[str]], classes: int) -> float:
    """The mean of micro- and macro-F1, where a class never true and never predicted scores 100."""
    scores = score_sets(predicted, gold)
    seen = [rates.f1 for rates in scores.labels.values()]
    return (scores.micro.f1 + fmean(seen + [100.0] * (classes - len(seen)))) / 2


def contest_scores(answered: Sequence[tuple[Case, Judgment]]) -> dict[str, float]:
    cases, answers = zip(*answered, strict=True)
    charges = [{s.label for s in a.charges} for a in answers], [set(c.charges) for c in cases]
    articles = [{s.label for s in a.articles} for a in answers], [set(c.articles) for c in cases]
    terms = [
        months_score(predicted_months(a.term), _true_months(c.term)) for c, a in answered if c.term
    ]
    scores = {
        "contest_charges": label_score(*charges, CHARGES),
        "contest_articles": label_score(*articles, ARTICLES),
    }
    return scores | {"contest_term": 100 * fmean(terms)} if terms else scores


def predicted_months(term: TermAnswer | None) -> int:
    """Months, or the contest's code. A model with one class for death and life answers LIFE."""
    if term and term.label == CAPITAL:
        return DEATH if (term.death or 0) > (term.life or 0) else LIFE
    return NO_TERM if term is None or term.months is None else term.months


def _true_months(term: Term) -> int:
    return DEATH if term.death else LIFE if term.life else term.months


class ContestAnswer(FrozenModel):
    accusation: list[int]
    articles: list[int]
    imprisonment: int

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump()


@dataclass(frozen=True)
class LabelList:
    """One of the contest's two lists. A label's number is its line in the file, from 1."""

    path: Path
    numbers: Mapping[str, int]

    @classmethod
    def read(cls, path: Path) -> "LabelList":
        try:
            lines = decode(path.read_bytes(), None).splitlines()
        except (OSError, ValueError) as error:
            cause = f"{path}: cannot be read. The contest's accu.txt and law.txt are needed."
            code = "missing-file" if isinstance(error, OSError) else "bad-encoding"
            raise InputError(cause, code, "contest", "Name their folder with {}.") from error
        return cls(path, {charge_name(line): n for n, line in enumerate(lines, 1) if line.strip()})

    def to_numbers(self, labels: Sequence[str]) -> list[int]:
        if missing := [label for label in labels if not self._number(label)]:
            cause = f'{self.path} does not list "{missing[0]}", which the model predicts.'
            raise InputError(cause, "bad-value")
        return list(map(self._number, labels))

    def listed(self, labels: Sequence[str]) -> list[str]:
        return list(filter(self._number, labels))

    def _number(self, label: str) -> int:
        """Or 0. A label may be listed under another name of its offence, and 133-1 under 133."""
        names = (label, label.partition("-")[0], offence_key(label))
        return next(filter(None, map(self._by_any_name.get, names)), 0)

    @cached_property
    def _by_any_name(self) -> dict[str, int]:
        return {offence_key(name): n for name, n in self.numbers.items()} | dict(self.numbers)

    def to_names(self, numbers: Sequence[int]) -> list[str]:
        names = {number: name for name, number in self.numbers.items() if number in numbers}
        if missing := [number for number in numbers if number not in names]:
            raise ValueError(f"{self.path} has no line {missing[0]}")
        return [names[number] for number in numbers]


@dataclass(frozen=True)
class ContestLists:
    charges: LabelList
    articles: LabelList

    @classmethod
    def read(cls, folder: Path) -> "ContestLists":
        return cls(LabelList.read(folder / "accu.txt"), LabelList.read(folder / "law.txt"))

    def answer(self, judgment: Judgment) -> ContestAnswer:
        """An offence that the model knows only from the law is left out if the lists lack it."""
        charges = [scored.label for scored in judgment.charges]
        articles = [scored.label for scored in judgment.articles]
        if 0 in judgment.support.values():
            charges, articles = self.charges.listed(charges), self.articles.listed(articles)
        return ContestAnswer(
            accusation=self.charges.to_numbers(charges),
            articles=self.articles.to_numbers(articles),
            imprisonment=predicted_months(judgment.term),
        )

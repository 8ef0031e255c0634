"""The CAIL2018 contest's answer format, in which labels are numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from decisis.corpus.reading.cases import charge_name
from decisis.corpus.reading.decoding import decode
from decisis.errors import InputError
from decisis.judgment.answers import Judgment
from decisis.judgment.evaluation.contest import predicted_months
from decisis.judgment.law.names import offence_key
from decisis.learning.answers import FrozenModel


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

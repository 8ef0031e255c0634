"""The filter that research on CAIL2018 applies before training (judgment paper, section 4.1).

It keeps the first-instance cases that have one charge and one article, both of them frequent.
"""

import hashlib
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import Any

from decisis.corpus.records import Case, Document, Term
from decisis.errors import InputError
from decisis.judgment.terms import term_label
from decisis.learning.answers import FrozenModel

TRAIN, VALID, TEST = "train", "valid", "test"
SECOND_INSTANCE = "二审"  # facts that contain this word count as an appeal
PAPER_RUNS = 5  # the paper reports the mean of five
# The numbers of cases and labels in the paper's Table 1 and, for validation, its section 4.1.
PAPER_COUNTS: dict[str, dict[str, int]] = {
    "CAIL-small": {
        **{TRAIN: 101_685, VALID: 12_787, TEST: 26_766},
        **{"articles": 103, "charges": 119, "terms": 11},
    },
    "CAIL-big": {TRAIN: 1_588_894, TEST: 185_228, "articles": 118, "charges": 130, "terms": 11},
}


def require_judgment(document: Document) -> Case:
    """Check that the document is a case with articles, charges and a term."""
    if isinstance(document, Case) and document.articles and document.charges and document.term:
        return document
    raise InputError(
        f"{document.origin or document.id}: the judgment is missing or incomplete. Each case needs "
        '"relevant_articles", "accusation" and "imprisonment", flat or under "meta".',
        "no-labels",
    )


class SplitCounts(FrozenModel):
    """A split's cases, by outcome. A dropped case counts under the first rule that it breaks.

    `duplicates` are kept cases whose facts are also in an earlier split. They are not dropped.
    """

    read: int = 0
    second_instance: int = 0
    several_labels: int = 0
    rare_label: int = 0
    kept: int = 0
    duplicates: int = 0


class FilterReport(FrozenModel):
    """`labels` counts the articles, charges and terms of the training cases that are kept."""

    min_count: int | None
    splits: dict[str, SplitCounts]
    labels: dict[str, int]


@dataclass
class CaseFilter:
    """Call `training` first, which finds the frequent labels. Without `min_count`, all are kept."""

    min_count: int | None
    _frequencies: Counter[tuple[str, str]] = field(default_factory=Counter)
    _counts: dict[str, Counter[str]] = field(default_factory=dict)
    _labels: dict[str, set[str]] = field(default_factory=dict)
    _first_split: dict[bytes, str] = field(default_factory=dict)

    def training(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Labels are counted before any case is returned, so the cases go to a temporary file."""
        cases = self._drop_appeals_and_multilabel(TRAIN, cases)
        if self.min_count is None:
            return self._drop_rare(TRAIN, cases)
        spool, count = TemporaryFile(), 0  # noqa: SIM115
        for case in cases:
            self._frequencies.update(_labels(case))
            pickle.dump(case, spool)
            count += 1

        def read_back() -> Iterator[Case]:
            with spool:
                spool.seek(0)
                yield from (pickle.load(spool) for _ in range(count))

        return self._drop_rare(TRAIN, read_back())

    def held_out(self, split: str, cases: Iterable[Case]) -> Iterator[Case]:
        return self._drop_rare(split, self._drop_appeals_and_multilabel(split, cases))

    def report(self) -> FilterReport:
        return FilterReport(
            min_count=self.min_count,
            splits={split: SplitCounts(**counts) for split, counts in self._counts.items()},
            labels={kind: len(labels) for kind, labels in self._labels.items()},
        )

    def _drop_appeals_and_multilabel(self, split: str, cases: Iterable[Case]) -> Iterator[Case]:
        for case in cases:
            counts = self._counts.setdefault(split, Counter())
            counts["read"] += 1
            if self.min_count and SECOND_INSTANCE in case.text:
                counts["second_instance"] += 1
            elif self.min_count and not len(case.articles) == len(case.charges) == 1:
                counts["several_labels"] += 1
            else:
                yield case

    def _drop_rare(self, split: str, cases: Iterable[Case]) -> Iterator[Case]:
        for case in cases:
            counts = self._counts[split]
            if self.min_count and min(self._frequencies[x] for x in _labels(case)) < self.min_count:
                counts["rare_label"] += 1
                continue
            counts["kept"] += 1
            counts["duplicates"] += self._first_split.setdefault(_text_hash(case), split) != split
            if split == TRAIN:
                for kind, label in (*_labels(case), ("terms", term_label(case.term or Term()))):
                    self._labels.setdefault(kind, set()).add(label)
            yield case
        if split in self._counts and not self._counts[split]["kept"]:
            cause = (
                f"The filter leaves no {split} case: none is of first instance with one article "
                f"and one charge that {self.min_count} training cases have."
            )
            raise InputError(cause, "too-few", "min_count", "Lower {}.")


def _labels(case: Case) -> list[tuple[str, str]]:
    return [*(("articles", a) for a in case.articles), *(("charges", c) for c in case.charges)]


def _text_hash(case: Case) -> bytes:
    unspaced = "".join(case.text.split()).encode("utf-8", "surrogatepass")
    return hashlib.blake2b(unspaced, digest_size=12).digest()


def case_row(case: Case) -> dict[str, Any]:
    """The case as a record of CAIL2018's JSON Lines files, plus its id."""
    term = case.term or Term()
    fine = int(case.fine) if case.fine is not None and case.fine % 1 == 0 else case.fine
    return {
        "id": case.id,
        "fact": case.text,
        "meta": {
            "relevant_articles": [int(a) if _is_plain_number(a) else a for a in case.articles],
            "accusation": list(case.charges),
            "punish_of_money": fine,
            "criminals": list(case.defendants),
            "term_of_imprisonment": {
                "death_penalty": term.death,
                "imprisonment": term.months,
                "life_imprisonment": term.life,
            },
        },
    }


def _is_plain_number(article: str) -> bool:
    return article.isdecimal() and str(int(article)) == article

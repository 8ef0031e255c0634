"""A whole Chinese court document as `extract` reports it."""

import datetime
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from decisis.corpus.records import Penalty
from decisis.judgment.law.cited import articles_for
from decisis.languages.zh.documents.records import Area, CourtDocument, Kind, Outcome, Section
from decisis.learning.answers import FrozenModel
from decisis.references.criminal_law import cited_articles


class Sentence(FrozenModel):
    """`months` and `days` are the penalty's own length; `months` is None for life and death.

    No probation is 0 months, and None is probation of an unreadable length; likewise the `fine`.
    `penalty` is None where the sentence is unreadable, and `months` with it.
    """

    penalty: Penalty | None
    months: int | None
    days: int
    probation_months: int | None
    fine: int | float | None


class Count(Sentence):
    charge: str


class DefendantOutcome(Sentence):
    """The sentence to serve. It is `combined` if it joins several `counts` or an earlier sentence.

    `articles` are of the Criminal Law's special part.
    """

    defendant: str
    charges: list[str]
    articles: list[str]
    counts: list[Count]
    combined: bool
    earlier_sentence: bool


class Part(FrozenModel):
    name: Section
    start: int
    end: int


class ExtractedJudgment(FrozenModel):
    """`instance` is 1 or 2, and None for a retrial or a prosecutor's document.

    Offsets count the given text. `reviews` are the numbers of the decisions under appeal, and
    `general_articles` those of the Criminal Law's general part that the verdict rests on, for all
    defendants together.
    """

    kind: Kind
    area: Area
    court: str | None
    number: str | None
    date: datetime.date | None
    instance: int | None
    retrial: bool
    reviews: list[str]
    general_articles: list[str]
    facts: list[tuple[int, int]]
    parts: list[Part]
    outcomes: list[DefendantOutcome]

    @classmethod
    def of(cls, read: CourtDocument) -> "ExtractedJudgment":
        return cls(
            **asdict(read.heading),
            date=read.date,
            reviews=read.below,
            general_articles=list(cited_articles(read.basis)[1]),
            facts=read.facts,
            parts=[Part(name=part.section, start=part.start, end=part.end) for part in read.parts],
            outcomes=[_outcome(outcome, read) for outcome in read.outcomes],
        )

    def rows(self) -> Iterator[dict[str, Any]]:
        """One for each defendant, or a single one for a document without a verdict."""
        document = self.model_dump(mode="json", exclude={"facts", "parts", "outcomes"})
        columns = ("defendant", "charges", "articles", *Sentence.model_fields, "combined")
        for own in [outcome.model_dump(mode="json") for outcome in self.outcomes] or [{}]:
            yield document | {name: own.get(name) for name in (*columns, "earlier_sentence")}


def _outcome(outcome: Outcome, read: CourtDocument) -> DefendantOutcome:
    return DefendantOutcome(
        **asdict(outcome.sentence),
        defendant=outcome.defendant,
        charges=list(outcome.counts),
        articles=articles_for(list(outcome.counts), read.basis, read.charges),
        counts=[Count(charge=charge, **asdict(own)) for charge, own in outcome.counts.items()],
        combined=outcome.earlier_sentence or len(outcome.counts) > 1,
        earlier_sentence=outcome.earlier_sentence,
    )

"""What is read from a court's or a prosecutor's document."""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

from decisis.corpus.records import Penalty, Term
from decisis.text.normalising import Span

Kind = Literal["judgment", "ruling", "indictment", "other"]
Area = Literal["criminal", "civil", "administrative", "enforcement"]


class Section(StrEnum):
    HEADING = "heading"
    PARTIES = "parties"  # with their records
    PROCEDURE = "procedure"
    ACCUSATION = "accusation"
    CLAIM = "claim"  # for damages, in an attached civil action
    DEFENCE = "defence"
    FINDINGS = "findings"
    EVIDENCE = "evidence"
    DECISION_BELOW = "decision-below"  # the lower court's reasons and verdict, and the appeal
    REASONS = "reasons"
    VERDICT = "verdict"
    CLOSING = "closing"  # the notice of appeal, the judges and the date
    APPENDIX = "appendix"


FACTUAL = frozenset(
    {Section.ACCUSATION, Section.CLAIM, Section.DEFENCE, Section.FINDINGS, Section.EVIDENCE}
)


@dataclass(frozen=True, slots=True)
class Part:
    section: Section
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Heading:
    """`instance` is 1 or 2, and None for a retrial (再审) or where nothing tells it."""

    kind: Kind
    area: Area
    court: str | None = None
    number: str | None = None
    instance: int | None = None
    retrial: bool = False


@dataclass(frozen=True, slots=True)
class Sentence:
    """`months` and `days` are the penalty's own length; `months` is None for life and death,
    and where the `penalty` is unreadable.

    `probation_months` is None where probation was granted and its length is masked or mistyped,
    and `fine` likewise.
    """

    penalty: Penalty | None = None
    months: int | None = None
    days: int = 0
    probation_months: int | None = 0
    fine: float | None = 0

    def as_labels(self) -> dict[str, Any]:
        """The fields of a `Case`, whose term counts custody alone. Empty if it is unreadable."""
        if not self.penalty:
            return {}
        custody = self.penalty in (Penalty.DETENTION, Penalty.FIXED_TERM)
        death = self.penalty in (Penalty.DEATH, Penalty.SUSPENDED_DEATH)
        term = Term((self.months or 0) * custody, death, self.penalty is Penalty.LIFE)
        probation = self.probation_months
        return {"term": term, "penalty": self.penalty, "probation": probation, "fine": self.fine}


UNREADABLE = Sentence(probation_months=None, fine=None)


@dataclass(frozen=True, slots=True)
class Outcome:
    """One defendant's. `sentence` is the one to serve, and `counts` give each charge's own.

    With `earlier_sentence`, the sentence to serve takes in one from an earlier case.
    """

    defendant: str
    counts: dict[str, Sentence]
    sentence: Sentence
    earlier_sentence: bool = False

    @property
    def for_these_charges(self) -> Sentence:
        """Without an earlier case's sentence. Several charges then have none of their own."""
        if not self.earlier_sentence:
            return self.sentence
        return next(iter(self.counts.values())) if len(self.counts) == 1 else Sentence()


@dataclass(frozen=True, slots=True)
class CourtDocument:
    """Offsets count the text as given.

    `records` are the passages about the defendants' births and earlier convictions. `below` are
    the numbers of the decisions under appeal, and `basis` is the citation that leads the verdict.
    """

    heading: Heading
    date: datetime.date | None
    parts: list[Part]
    facts: list[Span]
    records: list[Span]
    below: list[str]
    basis: str
    outcomes: list[Outcome]

    @property
    def charges(self) -> set[str]:
        """Of all the defendants."""
        return {charge for outcome in self.outcomes for charge in outcome.counts}

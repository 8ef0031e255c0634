"""The records that readers produce and models accept."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self, TypeVar

from decisis.errors import InputError, Problem, SettingName, keyword

HEADING = ("court", "date", "citation", "title")


class Source(StrEnum):
    """Where a label came from. Later members outrank earlier ones."""

    RULE = "rule"
    GIVEN = "given"
    EDITOR = "editor"

    @property
    def rank(self) -> int:
        return list(Source).index(self)


@dataclass(frozen=True, slots=True)
class Label:
    """A statement that a subject applies to a document or, with `applies` false, does not."""

    name: str
    source: Source = Source.GIVEN
    applies: bool = True


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what is known about it.

    If `complete`, a subject that is missing from `labels` does not apply; otherwise it is unknown.
    `origin` names the file and row, for messages. `court`, `date` and `citation` are as given.
    They travel into answers, with `title` and the `columns` that the user chose to keep.
    `year` stands in for `date` in training.
    """

    id: str
    text: str
    labels: tuple[Label, ...] = ()
    complete: bool = False
    area: str | None = None
    subject: str | None = None
    language: str | None = None
    origin: str = ""
    court: str | None = field(default=None, kw_only=True)
    date: str | None = field(default=None, kw_only=True)
    year: str | None = field(default=None, kw_only=True)
    citation: str | None = field(default=None, kw_only=True)
    title: str | None = field(default=None, kw_only=True)
    columns: tuple[tuple[str, str], ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        if not all(isinstance(label, Label) for label in self.labels):
            raise InputError(
                "A Document's labels are Label records. For plain names, give a dict in its "
                'place: {"text": "...", "labels": ["a", "b"]}.',
                "bad-value",
            )

    @property
    def metadata(self) -> dict[str, str]:
        """What is known of the document and is passed on with its answer."""
        heading = {name: value for name in HEADING if (value := getattr(self, name))}
        return heading | dict(self.columns)

    def with_metadata(self, metadata: Mapping[str, str]) -> Self:
        heading: dict[str, Any] = {name: metadata.get(name) for name in HEADING}
        columns = tuple(item for item in metadata.items() if item[0] not in HEADING)
        return replace(self, columns=columns, **heading)

    @property
    def labels_by_name(self) -> dict[str, Label]:
        """One label for each subject: the last one from the highest-ranking source."""
        ranked = sorted(self.labels, key=lambda label: label.source.rank)
        return {label.name: label for label in ranked}

    @property
    def label_names(self) -> list[str]:
        """The subjects that apply."""
        return [name for name, label in self.labels_by_name.items() if label.applies]


class Penalty(StrEnum):
    """The principal penalty of a criminal judgment, or why there is none."""

    ACQUITTED = "acquitted"
    NOT_LIABLE = "not-liable"
    EXEMPT = "exempt"  # 免予刑事处罚
    FINE = "fine"  # alone
    DEPRIVATION = "deprivation"  # of political rights, alone
    SURVEILLANCE = "surveillance"  # 管制
    DETENTION = "detention"  # 拘役
    FIXED_TERM = "fixed-term"
    LIFE = "life"
    SUSPENDED_DEATH = "suspended-death"
    DEATH = "death"


@dataclass(frozen=True, slots=True)
class Term:
    """A prison sentence. `months` is ignored if `death` or `life` is set."""

    months: int = 0
    death: bool = False
    life: bool = False


@dataclass(frozen=True, slots=True)
class Case(Document):
    """The facts of a criminal case, as `text`, with the court's judgment where it is known.

    `probation` is in months: 0 where it was not granted, and None where the record is silent.
    `numbers` are the case's own and those of the decisions that it reviews.
    """

    articles: tuple[str, ...] = ()
    charges: tuple[str, ...] = ()
    term: Term | None = None
    fine: float | None = None
    defendants: tuple[str, ...] = ()
    penalty: Penalty | None = None
    probation: int | None = None
    legal_basis: str | None = None  # the provisions that the court applied, as it cites them
    numbers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A placeholder for an input that could not be read, so that outputs stay in input order."""

    id: str
    problem: Problem

    @property
    def error(self) -> str:
        return self.problem.worded()

    def to_dict(self, name_of: SettingName = keyword) -> dict[str, str]:
        return {"id": self.id, "error": self.problem.worded(name_of)}


Record = Document | Unreadable
R = TypeVar("R", bound=Record)

# Large enough to make the cost of a call to the model negligible, small enough to bound memory.
CHUNK_CHARACTERS = 2_000_000
CHUNK_RECORDS = 512


def readable(records: Iterable[Record]) -> Iterator[Document]:
    """Yield the documents and raise at the first unreadable input, for training and scoring."""
    for record in records:
        if isinstance(record, Unreadable):
            problem, advice = record.problem, "To leave out bad input, use {}."
            if not problem.setting:  # a setting that fixes the input is better than skipping it
                problem = replace(problem, setting="skip_bad", advice=advice)
            raise InputError(problem)
        yield record


def has_very_long_text(chunk: Sequence[Record]) -> bool:
    """Whether the chunk ends in a text so long that several in parallel could exhaust memory."""
    return isinstance(chunk[-1], Document) and len(chunk[-1].text) > 2 * CHUNK_CHARACTERS


def chunks(records: Iterable[R], most: int | None = None) -> Iterator[list[R]]:
    """Consecutive records in lists of bounded size."""
    chunk: list[R] = []
    size = 0
    for record in records:
        chunk.append(record)
        size += len(record.text) if isinstance(record, Document) else 0
        if size >= CHUNK_CHARACTERS or len(chunk) in (most, CHUNK_RECORDS):
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk

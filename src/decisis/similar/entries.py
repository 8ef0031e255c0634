"""The records that an index returns, and the settings of a search."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from decisis.archive.names import storable
from decisis.corpus.records import Case, Document, Penalty, Term
from decisis.learning.answers import Answer, FrozenModel
from decisis.learning.estimator import Estimator
from decisis.learning.settings import Settings
from decisis.text.dates import date_parts

OPENING_CHARACTERS = 400
AMOUNTS = ("money", "drugs")  # the totals that cases are compared by, in their stored order
CRIMINAL_LAW = "刑法"  # the act of a case's articles
Labeller = Estimator[Any, Any, Any]  # a subject model; this package may not import its class


Kind = Literal["label", "area", "court", "year", "act", "provision"]


def _period(given: object) -> str:
    parts = date_parts(given)
    return date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]


Period = Annotated[str, BeforeValidator(_period)]


class Entry(Answer):
    """An indexed document. A case's `labels` are its charges; `predicted` means a model's.

    `reviewed` means that an editor has decided some or all of them.
    """

    opening: str
    labels: list[str]
    predicted: bool = False
    reviewed: bool = False
    citation: str | None = None
    court: str | None = None
    date: str | None = None
    area: str | None = None
    subject: str | None = None
    provisions: list[str] = Field(default_factory=list)
    articles: list[str] = Field(default_factory=list)
    term: Term | None = None
    fine: float | None = None
    penalty: Penalty | None = None
    probation: int | None = None  # months


class Match(Entry):
    """`score` runs from 0 to 1. It orders the matches of one text and is no probability."""

    score: float


class Matches(Answer):
    """One input's nearest documents, best first. A text in another `language` gets a `reason`."""

    similar: list[Match]
    reason: str | None = None
    language: str | None = None


class Excerpt(FrozenModel):
    """Offsets count characters of the document. `marks` are the spans that match the query."""

    start: int
    end: int
    text: str
    marks: list[tuple[int, int]]


class Hit(Entry):
    """`matched` says how: by its id or citation, the phrases, all words, or as a description."""

    matched: Literal["citation", "phrase", "words", "description"] | None = None
    passage: Excerpt | None = None


class Listing(FrozenModel):
    """Some of the `total` documents that were found. `counts` tell how many of all have a name."""

    total: int
    entries: list[Hit]
    counts: dict[Kind, dict[str, int]]


class Filter(Settings):
    model_config = ConfigDict(str_max_length=1000)

    label: str | None = Field(None, description="Only documents with this subject or charge.")
    area: str | None = Field(None, description="Only documents of this law area.")
    provision: str | None = Field(
        None, description='Only documents that cite this, such as "Ptk. 6:519. §" or an act.'
    )
    court: str | None = Field(None, description="Only decisions of this court.")
    since: Period | None = Field(
        None, description="Only decisions from this year, month or day on, such as 2019-05."
    )
    until: Period | None = Field(None, description="Only decisions up to the end of this period.")


class Search(Filter):
    top: int = Field(5, ge=1, le=1000, description="How many documents to return.")


class Paging(Filter):
    offset: int = Field(0, ge=0, lt=2**62, description="How many results to pass over.")
    limit: int = Field(20, ge=0, le=1000, description="How many results to return.")


def given_labels(document: Document) -> list[str]:
    if isinstance(document, Case) and document.charges:
        return list(document.charges)
    return document.label_names


def make_entry(fields: dict[str, Any]) -> Entry:
    """Empty fields stay unset, and so out of the output. The id is kept in the catalogue."""
    given = {name: _storable(value) for name, value in fields.items() if value not in (None, [])}
    return Entry(**{"id": "", "labels": []} | given)


def opening_of(text: str) -> str:
    words = " ".join(text.lstrip()[: 2 * OPENING_CHARACTERS].split())
    return words if len(words) <= OPENING_CHARACTERS else f"{words[:OPENING_CHARACTERS]}…"


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {_storable(name): _storable(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_storable, value))
    return storable(value) if isinstance(value, str) else value

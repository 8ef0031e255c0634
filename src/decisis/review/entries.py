"""The append-only log of what editors did, and the verdicts in force according to it."""

import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field, StringConstraints, model_validator
from sqlalchemy import ColumnElement, Connection, exists, insert, select

from decisis.learning.answers import FrozenModel
from decisis.review.schema import entries, verdicts

Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, pattern=r"^[^\x00-\x1f\x7f]+$"),
]
Key = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]

_undoing = entries.alias("undoing")
# SQL conditions: an entry that was not undone; one of those that decides any label; and one that
# settles a whole document.
IN_FORCE = (entries.c.kind != "undo") & ~exists().where(_undoing.c.undoes == entries.c.uid)
DECIDING = IN_FORCE & (entries.c.kind != "skip")
SETTLED = IN_FORCE & (entries.c.kind == "document")


def skipped_by(editor: str) -> ColumnElement[bool]:
    return IN_FORCE & (entries.c.kind == "skip") & (entries.c.editor == editor)


def new_uid() -> str:
    return uuid.uuid4().hex


class Verdict(FrozenModel):
    """`label` is the subject's stable id, and `name` what it was called at the time."""

    label: Name
    name: Name
    applies: bool


class Entry(FrozenModel):
    """One action of an editor. `label` is set if the editor was reviewing only that label.

    A "document" entry settles all of a document's labels: those it leaves out do not apply. A
    "label" entry decides one. A "skip" decides nothing, and an "undo" cancels the entry `undoes`.
    """

    uid: Key = Field(default_factory=new_uid)
    kind: Literal["document", "label", "skip", "undo"]
    key: Key
    id: Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
    editor: Name
    at: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    label: Name | None = None
    undoes: Key | None = None
    verdicts: list[Verdict] = []  # noqa: RUF012

    @model_validator(mode="after")
    def _one_verdict_per_label(self) -> Self:
        if len({verdict.label for verdict in self.verdicts}) < len(self.verdicts):
            raise ValueError("a label has two verdicts")
        return self


def append(connection: Connection, entry: Entry) -> None:
    row = {name: getattr(entry, name) for name in Entry.model_fields if name != "verdicts"}
    row["at"] = entry.at.astimezone(UTC).replace(tzinfo=None)
    number = connection.scalar(insert(entries).returning(entries.c.number), row)
    if entry.verdicts:
        connection.execute(insert(verdicts), [dict(v, entry=number) for v in entry.verdicts])


def history(connection: Connection, *conditions: ColumnElement[bool]) -> Iterator[Entry]:
    """Entries with their verdicts, oldest first."""
    rows = connection.execute(
        select(entries, verdicts.c.label.label("subject"), verdicts.c.name, verdicts.c.applies)
        .outerjoin(verdicts)
        .where(*conditions)
        .order_by(entries.c.at, entries.c.number, verdicts.c.label)
    )
    for _, group in groupby(rows, lambda row: row.number):
        joined = list(group)
        given = [Verdict(label=r.subject, name=r.name, applies=r.applies) for r in joined if r.name]
        at = joined[0].at.replace(tzinfo=UTC)
        yield Entry.model_validate(joined[0]._asdict() | {"at": at, "verdicts": given})


class CurrentVerdicts:
    """A document's latest verdict on each label. With `complete`, no other label applies."""

    def __init__(self) -> None:
        self.complete = False
        self.latest: Entry | None = None
        self.verdicts: dict[str, tuple[Verdict, Entry]] = {}

    def add(self, entry: Entry) -> None:
        self.latest = entry
        if entry.kind == "document":
            self.complete = True
            self.verdicts = {
                label: (verdict.model_copy(update={"applies": False}), entry)
                for label, (verdict, _) in self.verdicts.items()
            }
        self.verdicts |= {verdict.label: (verdict, entry) for verdict in entry.verdicts}

    @property
    def confirmed(self) -> list[Verdict]:
        return [verdict for verdict, _ in self.verdicts.values() if verdict.applies]


def current_verdicts(
    connection: Connection, *conditions: ColumnElement[bool]
) -> dict[str, CurrentVerdicts]:
    """By document key, for the documents that have any verdict."""
    found: dict[str, CurrentVerdicts] = {}
    for entry in history(connection, DECIDING, *conditions):
        found.setdefault(entry.key, CurrentVerdicts()).add(entry)
    return found

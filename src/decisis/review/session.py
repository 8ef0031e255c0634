"""One editor's work: reserving the next document, and recording verdicts on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, Select, delete, exists, insert, select, true

from decisis.archive.names import storable
from decisis.corpus.records import Document
from decisis.errors import InputError
from decisis.review.conflicts import refuse_conflict, says_the_same
from decisis.review.database import ReviewDatabase, now
from decisis.review.document_store import fetch, is_stored
from decisis.review.entries import (
    IN_FORCE,
    SETTLED,
    Entry,
    append,
    current_verdicts,
    history,
    new_uid,
    skipped_by,
)
from decisis.review.schema import audit, documents, entries, holds, queue, suggestions, verdicts
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.updating import update_if_due
from decisis.text.labels import label_key

HOLD_TIME = timedelta(minutes=30)  # then the document is free again, in case its editor has left


@dataclass(frozen=True)
class Assignment:
    """A document reserved for one editor. `label` is the one that put it in the queue.

    `undone` is the entry that was just undone, if that is why the document is back.
    """

    key: str
    document: Document
    reason: str
    label: str | None
    undone: Entry | None = None


@dataclass(frozen=True)
class EditorSession:
    """`uid` names the editor's next action, so that sending it twice records it once.

    With `overrule`, a verdict replaces a colleague's instead of being a conflict.
    An editor with several windows gives `release`, the only holds of theirs to give up, and
    `follows`, the uid of their own last verdict on the document as they saw it, or "" for none.
    """

    database: ReviewDatabase
    resolver: SubjectResolver
    editor: str
    uid: str | None = None
    overrule: bool = False
    release: Sequence[str] | None = None
    follows: str | None = None

    def next(self, label: str | None = None) -> Assignment | None:
        """Reserve ("hold") the best free document, to review whole or only for `label`."""
        update_if_due(self.database, self.resolver)
        query = self._candidates(label and self.resolver.id_of(label))
        with self.database.writing() as connection:
            self._release_holds(connection)
            row = connection.execute(query.limit(1)).first()
            if row is None:  # the last documents may be held by a window that was closed
                connection.execute(delete(holds).filter_by(editor=self.editor))
                row = connection.execute(query.limit(1)).first()
            return None if row is None else self._hold(connection, *row)

    def open(self, identifier: str, label: str | None = None) -> Assignment:
        """Reserve the document with this key or id, even if it is settled or was skipped."""
        named = (documents.c.key == identifier) | (documents.c.id == storable(identifier))
        with self.database.writing() as connection:
            if not (key := connection.scalar(select(documents.c.key).where(named).limit(1))):
                raise InputError(
                    "That document is not under review, or was withdrawn.", "withdrawn"
                )
            self._release_holds(connection, key)
            if holder := connection.scalar(select(holds.c.editor).filter_by(key=key)):
                raise InputError(f"{holder} is now reviewing this document.", "conflict")
            queued = connection.execute(select(queue).filter_by(key=key)).first()
            if connection.scalar(select(entries.c.key).where(SETTLED, entries.c.key == key)):
                return self._hold(connection, key, "settled", label)
            reason, cause = (queued.reason, queued.label) if queued else ("chosen", None)
            return self._hold(connection, key, "chosen" if label else reason, label or cause)

    def settle(self, key: str, labels: Mapping[str, bool]) -> Entry:
        """Decide a whole document: it has the labels marked true, and no others."""
        return self._record("document", key, labels)

    def answer(self, key: str, label: str, applies: bool) -> Entry:
        """Say whether one label applies, leaving the document's others open."""
        return self._record("label", key, {label: applies}, label)

    def skip(self, key: str, label: str | None = None) -> Entry:
        """Leave a document to the other editors."""
        return self._record("skip", key, {}, label)

    def undo(self, entry: str | None = None) -> Assignment | None:
        """Withdraw this editor's latest entry, or the one of this uid, and bring its document back.

        The withdrawal is a further entry.
        """
        latest = (
            select(entries.c.uid)
            .where(IN_FORCE, entries.c.editor == self.editor, is_stored(entries.c.key))
            .where(entries.c.uid == entry if entry else true())
            .order_by(entries.c.at.desc(), entries.c.number.desc())
        )
        with self.database.writing() as connection:
            repeated = self._sent_before(connection)
            if not (uid := repeated.undoes if repeated else connection.scalar(latest.limit(1))):
                return None
            (last,) = history(connection, entries.c.uid == uid)
            self._release_holds(connection, last.key)
            if connection.scalar(select(holds.c.key).where(holds.c.key == last.key)):
                cause = "Another editor has that document now. Undo when they are done."
                raise InputError(cause, "unavailable")
            if not repeated:
                subject = {"key": last.key, "id": last.id, "editor": self.editor, "undoes": uid}
                append(connection, Entry(uid=self.uid or new_uid(), kind="undo", **subject))
            return replace(self._hold(connection, last.key, "undone", last.label), undone=last)

    def labels(self) -> list[str]:
        """The model's labels, and those that editors have added since."""
        added = select(verdicts.c.label, verdicts.c.name).join(entries)
        with self.database.reading() as connection:
            rows = connection.execute(added.where(IN_FORCE, verdicts.c.applies).distinct())
            names = {self.resolver.current_name(*row) for row in rows}
        return sorted(names.union(self.resolver.spellings.values()), key=label_key)

    def _record(
        self, kind: Any, key: str, labels: Mapping[str, bool], label: str | None = None
    ) -> Entry:
        given = [self.resolver.verdict(name, applies) for name, applies in labels.items()]
        with self.database.writing() as connection:
            document = _document(connection, key)
            # A verdict on a merged subject also replaces earlier verdicts on the merged labels.
            by_name = {verdict.name: verdict.applies for verdict in given}
            merged_parts = [
                earlier.model_copy(update={"applies": by_name[name]})
                for current in current_verdicts(connection, entries.c.key == key).values()
                for earlier, _ in current.verdicts.values()
                if (name := self.resolver.current_name(earlier.label, earlier.name)) in by_name
            ]
            by_label = {verdict.label: verdict for verdict in merged_parts + given}
            entry = Entry(
                kind=kind,
                key=key,
                id=document.id,
                editor=self.editor,
                label=label and self.resolver.id_of(label),
                verdicts=list(by_label.values()),
            )
            sent = self._sent_before(connection)
            earlier = list(history(connection, entries.c.key == key, IN_FORCE))
            own = [other for other in earlier if other.editor == self.editor][-1:]
            holder = self._holder(connection, key)
            if (self.overrule or holder == self.editor) and earlier[-1:] != own:
                own = []  # a colleague has spoken since, so the same verdict is a new one
            if same := next((e for e in (sent, *own) if e and says_the_same(e, entry)), None):
                entry = same
            else:
                if kind != "skip" and not self.overrule:
                    refuse_conflict(entry, earlier, holder, self.follows)
                entry = entry.model_copy(update={"uid": self.uid} if self.uid and not sent else {})
                append(connection, entry)
                if kind != "skip":
                    connection.execute(delete(holds).filter_by(key=key))
            connection.execute(delete(holds).filter_by(editor=self.editor, key=key))
        return entry

    def _holder(self, connection: Connection, key: str) -> str | None:
        """The editor's own hold counts even if it has expired, as any other verdict clears it."""
        counts = (holds.c.editor == self.editor) | (holds.c.until >= now())
        return connection.scalar(select(holds.c.editor).where(holds.c.key == key, counts))

    def _sent_before(self, connection: Connection) -> Entry | None:
        return next(iter(list(history(connection, entries.c.uid == self.uid))), None)

    def _hold(self, connection: Connection, key: str, reason: str, label: str | None) -> Assignment:
        connection.execute(
            insert(holds).values(key=key, editor=self.editor, until=now() + HOLD_TIME)
        )
        document = _document(connection, key)
        return Assignment(key, document, reason, label and self.resolver.current_name(label))

    def _release_holds(self, connection: Connection, *keys: str) -> None:
        """Drop this editor's previous hold and any on `keys`, and everyone's expired ones."""
        mine, expired = holds.c.editor == self.editor, holds.c.until < now()
        if self.release is not None:
            mine &= holds.c.key.in_([*self.release, *keys])
        connection.execute(delete(holds).where(mine | expired))

    def _candidates(self, label: str | None) -> Select[Any, Any, Any]:
        """Best first, the documents that are not held, settled, or skipped by this editor.

        For one label they are ordered by `worth`, the expected gain from a verdict. The audit set
        is left out, since it must stay a random sample that is judged whole.
        """
        table = queue if label is None else suggestions
        key = table.c.key
        skipped = skipped_by(self.editor) & (entries.c.label == label)
        available = select(key, table.c.reason, table.c.label).where(
            ~exists().where(holds.c.key == key),
            ~exists().where(entries.c.key == key, SETTLED | skipped),
        )
        if label is None:
            return available.order_by(queue.c.rank)
        answered = select(entries.c.key).join(verdicts).where(IN_FORCE, verdicts.c.label == label)
        return (
            available.where(suggestions.c.label == label, suggestions.c.worth > 0)
            .where(key.not_in(answered), key.not_in(select(audit.c.key)))
            .order_by(suggestions.c.worth.desc(), key)
        )


def _document(connection: Connection, key: str) -> Document:
    if (document := fetch(connection, key)) is None:
        raise InputError("The document was withdrawn. Go on to the next one.", "withdrawn")
    return document

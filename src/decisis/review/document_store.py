"""The review database as a store of the archive: its copy of the documents."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select

from decisis.archive import store, sync
from decisis.archive.arrivals import Arrival, file_key
from decisis.archive.identity import short_digest
from decisis.archive.names import as_given
from decisis.archive.withdrawals import Withdrawal
from decisis.archive.writing import Outcome
from decisis.corpus.reading.changes import content_hash
from decisis.corpus.reading.settings import Reading
from decisis.corpus.records import Document, Label, Source
from decisis.files import PathLike
from decisis.review.database import ReviewDatabase
from decisis.review.schema import documents, holds, input_folders, pool, queue, sources, suggestions

PAGE_SIZE = 100  # documents that are read at once
_FIELDS = ("complete", "area", "subject", "language")


class ReviewStore(store.Store):
    def __init__(self, database: ReviewDatabase, connection: Connection | None = None) -> None:
        """Given a `connection`, it only reads."""
        self.name, self.folder = database.name, database.folder
        self._database, self._connection = database, connection
        self._deleted = False  # in this transaction

    def run(self, query: str, *values: object) -> list[Any]:
        if not self._connection:
            with self._database.reading() as connection:
                return _run(connection, query, values)
        return _run(self._connection, query, values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._connection:
            yield
            return
        try:
            with self._database.writing() as connection:
                self._connection, self._deleted = connection, False
                yield
                for table in (queue, suggestions, pool, holds) if self._deleted else ():
                    connection.execute(delete(table).where(~is_stored(table.c.key)))
        finally:
            self._connection = None

    def content_of(self, document: Document) -> str:
        return content_of(document.text, _fields(document))

    def prepare(self, documents: Iterator[Document]) -> Iterator[dict[str, Any]]:
        for document in documents:
            yield {
                "fields": _fields(document),
                "body": document.text.encode("utf-8", "surrogatepass"),
            }

    def insert(self, columns: dict[str, Any], payload: dict[str, Any]) -> None:
        assert self._connection
        self._connection.execute(insert(documents), columns | payload)

    def delete(self, row: store.Row, *, successor: str | None = None) -> None:
        super().delete(row, successor=successor)
        self._deleted = True

    def has_verdicts(self, key: str) -> bool:
        query = "SELECT key FROM entries WHERE key = ? UNION SELECT key FROM audit WHERE key = ?"
        return bool(self.run(query, key, key))

    def adopt_old_removal(self, arrival: Arrival) -> bool:
        """It kept no record. But what is missing from a file that it had read whole was erased."""
        if arrival.file not in self._as_in_format_1:
            return False
        if self.rows("id = ? OR digest = ?", arrival.id, arrival.digest):
            return False
        with self.transaction():
            self.record(Withdrawal(short_digest(arrival.id), arrival.digest, arrival.sketch))
        return True

    def record_folders(self, folders: list[str]) -> None:
        with self.transaction():
            for folder in folders:
                self.run("INSERT INTO input_folders VALUES (?) ON CONFLICT DO NOTHING", folder)

    @cached_property
    def _as_in_format_1(self) -> set[str]:
        stamps = self.run("SELECT path, stamp FROM files WHERE stamp != ''")
        return {path for path, stamp in stamps if stamp.split()[0] == content_hash(as_given(path))}

    def _rewrite(self) -> None:
        self._database.vacuum()


@contextmanager
def open_store(database: ReviewDatabase) -> Iterator[ReviewStore]:
    with database.locked():
        yield ReviewStore(database)


def sync_documents(
    database: ReviewDatabase,
    inputs: Sequence[PathLike],
    reading: Reading,
    *,
    allow_loss: bool = False,
) -> Outcome:
    """Store new and changed documents, and erase the text of those that changed or are gone."""
    with open_store(database) as opened:
        done = sync.sync(opened, inputs, reading, allow_loss=allow_loss)
        with opened.transaction():
            old = {path for (path,) in opened.run("SELECT path FROM files")}
            for path in old.intersection(map(file_key, done.files)):
                opened.run("DELETE FROM files WHERE path = ?", path)
    return done.outcome


def store_documents(
    database: ReviewDatabase, given: Iterable[Document], *, replace: bool = False
) -> Outcome:
    """Store documents that come from no file. With `replace`, each ousts any other of its id."""
    with open_store(database) as opened:
        opened.unique_ids = replace
        return sync.add(opened, given, replace=replace)


def withdraw(database: ReviewDatabase, identifiers: Iterable[str]) -> None:
    """Erase documents by their ids, and keep them out. Their verdicts stay; they hold no text."""
    with open_store(database) as opened:
        opened.remove(identifiers)


def input_paths(database: ReviewDatabase) -> list[str]:
    """The folders and files that were queued."""
    with database.reading() as connection:
        folders = set(connection.scalars(select(input_folders.c.path)))
        return sync.input_paths(folders, connection.scalars(select(sources.c.file)))


def content_of(text: str, fields: dict[str, Any]) -> str:
    return short_digest(text, json.dumps(fields, sort_keys=True))


def is_stored(key: ColumnElement[str]) -> ColumnElement[bool]:
    return select(documents.c.number).where(documents.c.key == key).exists()


def stored_documents(
    database: ReviewDatabase, *conditions: ColumnElement[bool]
) -> Iterator[tuple[str, Document]]:
    """Each document with its key, oldest first. They are read in pages, to bound the memory."""
    query = select(documents).where(*conditions).order_by(documents.c.number).limit(PAGE_SIZE)
    last = 0
    while True:
        with database.reading() as connection:
            rows = connection.execute(query.where(documents.c.number > last)).all()
        if not rows:
            return
        yield from ((row.key, _document(row)) for row in rows)
        last = rows[-1].number


def fetch(connection: Connection, key: str) -> Document | None:
    query = select(documents).where(documents.c.key == key).order_by(documents.c.number.desc())
    row = connection.execute(query.limit(1)).first()
    return None if row is None else _document(row)


def _run(connection: Connection, query: str, values: tuple[object, ...]) -> list[Any]:
    if connection.dialect.paramstyle != "qmark":
        query = query.replace("?", "%s")
    result = connection.exec_driver_sql(query, values)
    return list(map(tuple, result)) if result.returns_rows else []


def _fields(document: Document) -> dict[str, Any]:
    labels = [(label.name, label.source, label.applies) for label in document.labels]
    metadata = {"metadata": document.metadata} if document.metadata else {}
    return {name: getattr(document, name) for name in _FIELDS} | {"labels": labels} | metadata


def _document(row: Row[Any]) -> Document:
    labels = tuple(Label(name, Source(source), yes) for name, source, yes in row.fields["labels"])
    fields = {name: row.fields[name] for name in _FIELDS}
    text = row.body.decode("utf-8", "surrogatepass")
    document = Document(row.id, text, labels, origin=row.id, **fields)
    return document.with_metadata(row.fields.get("metadata", {}))

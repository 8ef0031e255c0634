"""The index file, a SQLite database. It may be damaged or foreign, so nothing in it is trusted."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from decisis.archive.local import CATALOGUE, WAIT, connect, remove_leftovers
from decisis.archive.names import storable
from decisis.errors import DecisisError, InputError, ModelFileError
from decisis.files import replacing
from decisis.languages.catalogue import PLAIN, language_named
from decisis.languages.language import Language
from decisis.learning.model_file import Pipeline
from decisis.similar import full_text
from decisis.similar.entries import Entry
from decisis.similar.vectors import BUCKETS, DocumentFrequencies
from decisis.text.labels import label_key

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Dcsx")

_OF_DOCUMENT = "INTEGER REFERENCES documents ON DELETE CASCADE"
# `weighed_among` is the index's size when the document's vector was computed, and `day` a date as
# the number 20190506. A provision's facet has its `act` as written, and its section for a `key`.
# `corrections` are editors' verdicts by the document's key; `corrected` counts their changes.
TABLES = (
    *CATALOGUE,
    full_text.TABLE,
    full_text.SETTINGS,
    "CREATE TABLE state (header TEXT NOT NULL, corrected INTEGER, frequencies BLOB NOT NULL)",
    f"CREATE TABLE contents (number {_OF_DOCUMENT} PRIMARY KEY, entry BLOB, terms BLOB, text BLOB)",
    f"""CREATE TABLE figures (
        number {_OF_DOCUMENT} PRIMARY KEY, day INTEGER, money REAL, drugs REAL,
        weighed_among INTEGER
    )""",
    "CREATE INDEX figures_by_weighing ON figures (weighed_among)",
    f"CREATE TABLE vectors (number {_OF_DOCUMENT} PRIMARY KEY, terms BLOB)",
    """CREATE TABLE facets (
        number INTEGER PRIMARY KEY, kind TEXT, key TEXT, act TEXT, name TEXT,
        UNIQUE (kind, key, act)
    )""",
    f"""CREATE TABLE tags (
        facet INTEGER, document {_OF_DOCUMENT}, PRIMARY KEY (facet, document)
    ) WITHOUT ROWID""",
    "CREATE INDEX tags_of_document ON tags (document)",
    f"""CREATE TABLE names (
        key TEXT, document {_OF_DOCUMENT}, PRIMARY KEY (key, document)
    ) WITHOUT ROWID""",
    "CREATE INDEX names_of_document ON names (document)",
    "CREATE TABLE corrections (key TEXT PRIMARY KEY, complete INTEGER, labels TEXT) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS removed (digest BLOB PRIMARY KEY) WITHOUT ROWID",  # by format 1
    "CREATE TABLE removed_rows (id TEXT)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_SQLITE_ERRORS = {
    sqlite3.SQLITE_BUSY: "another process is writing to it. Try again when that has ended",
    sqlite3.SQLITE_FULL: "the disk is full. Make room and try again",
    sqlite3.SQLITE_IOERR: "the disk refused a read or write. Check the free space",
    sqlite3.SQLITE_READONLY: "cannot be written. Check its permissions and its folder's",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the path and its permissions",
}


class IndexHeader(BaseModel):
    """`revision` is new after every change of the documents. Any of them had the `languages`.

    `folders` are those that it was ever updated from.
    """

    pipeline: Pipeline | None = None
    languages: list[str] = []
    revision: str = ""
    documents: int = 0
    cases: bool = False
    folders: list[str] = []


class IndexFile:
    """Reads an open index."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self.connection = path, connection
        [(header, self.corrected)] = connection.execute("SELECT header, corrected FROM state")
        self.header = IndexHeader.model_validate_json(header)

    @property
    def language(self) -> Language:
        """A language-neutral tokenizer, until the first documents have set the language."""
        if not self.header.pipeline:
            return language_named(PLAIN)
        self.header.pipeline.check(self.path)
        return language_named(self.header.pipeline.language)

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.connection.execute(query, values)]

    def integers(self, query: str, *values: object) -> NDArray[np.int64]:
        """The column `n` of a query. SQLite joins it, so Python makes no object for each row."""
        [joined] = self.column(f"SELECT group_concat(n) FROM ({query})", *values)
        return as_integers(joined)

    def with_words(self, query: str) -> NDArray[np.int64]:
        return self.integers("SELECT rowid AS n FROM words WHERE words MATCH ?", query)

    def find(self, identifier: str) -> int | None:
        query = "SELECT max(number) FROM documents WHERE id = ?"
        return self.column(query, storable(str(identifier)))[0]

    def entry(self, number: int) -> Entry:
        return Entry.model_validate(self.fields(number))

    def fields(self, number: int) -> dict[str, Any]:
        """Of its entry, with editors' verdicts in place of the labels that they contradict."""
        [(identifier, stored, complete, verdicts)] = self.connection.execute(
            "SELECT id, entry, complete, labels FROM documents JOIN contents USING (number) "
            "LEFT JOIN corrections USING (key) WHERE number = ?",
            [number],
        )
        fields = json.loads(stored) | {"id": identifier}
        if verdicts is not None:
            decided = json.loads(verdicts)
            overruled = set(map(label_key, decided))
            kept = (
                [] if complete else [n for n in fields["labels"] if label_key(n) not in overruled]
            )
            fields |= {"labels": [*filter(decided.get, decided), *kept], "reviewed": True}
            if not kept:
                fields.pop("predicted", None)
        return fields

    def text(self, number: int) -> str:
        [stored] = self.column("SELECT text FROM contents WHERE number = ?", number)
        return unpacked(stored)

    def frequencies(self) -> DocumentFrequencies:
        [stored] = self.column("SELECT frequencies FROM state")
        buckets = np.frombuffer(zlib.decompressobj().decompress(stored, 4 * BUCKETS), "<i4")
        return DocumentFrequencies(buckets.reshape(BUCKETS).astype(np.int32), self.header.documents)


def as_integers(joined: str | None) -> NDArray[np.int64]:
    return np.fromstring(joined or "", np.int64, sep=",")


def packed(text: str) -> bytes:
    return zlib.compress(text.encode("utf-8", "surrogatepass"), 1)


def unpacked(text: bytes) -> str:
    return zlib.decompress(text).decode("utf-8", "surrogatepass")


def make_tables(connection: sqlite3.Connection, header: IndexHeader) -> None:
    for statement in TABLES:
        connection.execute(statement)
    empty = header.model_dump_json(), zlib.compress(bytes(4 * BUCKETS))
    connection.execute("INSERT INTO state VALUES (?, 0, ?)", empty)


def create(path: Path) -> None:
    remove_leftovers(path)
    with replacing(path) as file, _translate_errors(path), closing(connect(file)) as new:
        new.executescript("PRAGMA page_size = 8192; PRAGMA journal_mode = MEMORY; BEGIN")
        make_tables(new, IndexHeader())
        new.commit()


@contextmanager
def opened(path: Path, timeout: float = WAIT) -> Iterator[sqlite3.Connection]:
    """Each use has its own connection, so threads share nothing."""
    if not path.is_file():
        raise ModelFileError(f"{path}: no such index file.", "no-index-file")
    with _translate_errors(path), closing(connect(path, timeout)) as connection:
        if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            # It may be the review database, which advice to index anew could get deleted.
            raise ModelFileError(f"{path}: not a Decisis index. Choose another name.")
        if format_of(connection) > FORMAT:
            cause = f"{path}: made by a newer Decisis. Upgrade to open it."
            raise ModelFileError(cause, "newer-format")
        yield connection


def format_of(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


@contextmanager
def _translate_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    # SQLite's columns can hold a value of any type, so damage shows itself in many ways.
    except (sqlite3.Error, zlib.error, TypeError, ValueError, LookupError) as error:
        if cause := _SQLITE_ERRORS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise DecisisError(f"{path}: {cause}.", "database") from error
        cause = "not a Decisis index, or a damaged one. Copy it again, or index the documents anew"
        raise ModelFileError(f"{path}: {cause}.") from error


@lru_cache(4096)
def facet_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, section signs or encoding."""
    return storable(label_key(name)).replace(" ", "").replace("§", "")

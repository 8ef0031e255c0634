"""A store in a SQLite file: making it private, locking it, and its transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from decisis.archive.store import Store
from decisis.errors import DecisisError
from decisis.files import PathLike, unwritable
from decisis.progress import log

WAIT = 60  # seconds that a run waits for another, before it is refused
SIDE_FILES = ("-journal", "-wal", "-shm")
CATALOGUE = (
    """CREATE TABLE documents (
        number INTEGER PRIMARY KEY, file TEXT, ordinal INTEGER, id TEXT, key TEXT, digest TEXT,
        content TEXT, recipe TEXT, sketch BLOB
    )""",
    "CREATE INDEX documents_of_file ON documents (file, ordinal)",
    "CREATE INDEX documents_by_id ON documents (id)",
    "CREATE INDEX documents_by_key ON documents (key)",
    "CREATE INDEX documents_by_digest ON documents (digest)",
    "CREATE TABLE sources (file TEXT PRIMARY KEY, stamp TEXT, recipe TEXT) WITHOUT ROWID",
    "CREATE TABLE former (digest TEXT PRIMARY KEY, key TEXT, name TEXT, sketch BLOB)",
    "CREATE INDEX former_by_name ON former (name)",
    "CREATE TABLE withdrawals (name TEXT, digest TEXT, sketch BLOB, PRIMARY KEY (name, digest))",
    "CREATE TABLE purges (mark INTEGER PRIMARY KEY)",
)


def busy(name: object) -> DecisisError:
    cause = f"{name}: another run is writing it. Try again when that has ended."
    return DecisisError(cause, "unavailable")


@contextmanager
def file_lock(path: Path, name: PathLike | None = None) -> Iterator[None]:
    """Be the only run that writes `path`. The lock is an empty, hidden file beside it."""
    from filelock import FileLock, Timeout

    path = path.resolve()
    lock = FileLock(path.with_name(f".{path.name.lstrip('.')}.lock"))
    try:
        try:
            lock.acquire(timeout=0)
        except Timeout:
            log.info("Waiting for another run that is writing %s.", name or path)
            lock.acquire(timeout=WAIT)
    except Timeout:
        raise busy(name or path) from None
    except OSError as error:
        raise unwritable(name or path, error) from error
    try:
        yield
    finally:
        lock.release()


def remove_leftovers(path: Path) -> None:
    """Call before making a database. SQLite would play an earlier one's journal into it."""
    for suffix in SIDE_FILES:
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def make_private(path: Path) -> None:
    with suppress(PermissionError):  # it is another user's
        path.chmod(0o600)


def sqlite_uri(absolute: str) -> str:
    """`Path.as_uri` puts a network share's server where SQLite allows only "localhost"."""
    path = absolute.replace(os.sep, "/")
    return f"file://{'' if path.startswith('/') else '/'}{quote(os.fsencode(path), '/:')}"


def connect(path: Path | None, timeout: float = WAIT) -> sqlite3.Connection:
    """To a file that exists, or else to a temporary database. Transactions are begun explicitly."""
    address = f"{sqlite_uri(str(path.absolute()))}?mode=rw" if path else ""
    connection = sqlite3.connect(
        address, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
    )
    for setting in ("trusted_schema = OFF", "secure_delete = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")
    return connection


class LocalStore(Store):
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self.connection = path, connection
        self.name, self.folder = str(path), path.parent

    def run(self, query: str, *values: object) -> list[Any]:
        return self.connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        with self.connection:  # rolls back after an error
            yield
            self.commit()

    def commit(self) -> None:
        self.connection.commit()

    def _insert_row(self, columns: dict[str, Any]) -> int:
        query = f"INSERT INTO documents ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
        return int(self.connection.execute(query, columns).lastrowid or 0)

    def _rewrite(self) -> None:
        """Rows that SQLite has moved between pages leave copies, which secure_delete misses."""
        self.run("VACUUM")

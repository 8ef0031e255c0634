"""Finding a folder's stores, and opening one of any kind."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from decisis.archive.local import SIDE_FILES, connect
from decisis.archive.store import Store
from decisis.batch import journal
from decisis.corpus.formats import SUFFIXES
from decisis.errors import DecisisError, InputError, require_extra
from decisis.files import PathLike, replacing
from decisis.progress import log
from decisis.similar.file import APPLICATION_ID
from decisis.similar.index import Index

Kind = Literal["index", "review", "journal"]
_USUAL_SUFFIXES = (".index", ".sqlite", ".db")  # such a file is never passed over in silence
SERVERS = ".postgresql"  # lists the review databases that were filled from its folder


def stores_in(folder: Path, kind: Kind) -> list[Path]:
    """The stores of one kind in this very folder."""
    found = []
    for file in sorted(folder.iterdir()):
        with suppress(DecisisError):  # another user's, or a damaged one
            found += [file] if _kind_of(file) == kind else []
    return found


def location_of(store: PathLike) -> str:
    """A job's store may be named by its output."""
    if "://" in str(store):
        return str(store)
    kept = journal.journal_of(path := Path(store).resolve())
    return str(kept if not _kind_of(path) and kept.exists() else path)


@contextmanager
def open_any(location: str) -> Iterator[Store]:
    path = Path(location)
    kind = "review" if "://" in location else _kind_of(path)
    if kind == "index":
        with Index(path).store() as index:
            yield index
    elif kind == "journal":
        if not journal.is_usable(path):
            log.warning("%s is of an earlier version. Run its job again.", journal.output_of(path))
        with journal.open_journal(journal.output_of(path)) as answers:
            yield answers
    elif kind == "review":
        require_extra("serve", "alembic", "Withdrawing from a review database")
        from decisis.review.database import ReviewDatabase
        from decisis.review.document_store import open_store

        with ReviewDatabase(location) as database, open_store(database) as review:
            yield review
    else:
        raise InputError(f"{location} is no index, review database or job's output.", "bad-setting")


def find_stores(folder: Path) -> tuple[list[Path], dict[str, Path]]:
    """The files in or below `folder`, and the databases on servers, each with the list it is in."""
    files, servers = list[Path](), dict[str, Path]()
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += filter(_kind_of, (Path(parent, name) for name in names))
        if SERVERS in names:
            servers |= dict.fromkeys(_servers(listed := Path(parent, SERVERS)), listed)
    return files, servers


def record_server(folder: Path, name: str) -> None:
    """So that no withdrawal passes over it in silence. `name` is its URL without the password."""
    with suppress(DecisisError):  # a folder that cannot be written is no workspace
        if name not in (known := _servers(folder / SERVERS)):
            with replacing(folder / SERVERS) as path:
                path.write_text("".join(f"{each}\n" for each in (*known, name)), "utf-8")


def _servers(listed: Path) -> list[str]:
    with suppress(OSError):
        return list(filter(None, listed.read_text("utf-8", "replace").splitlines()))
    return []


def _kind_of(path: Path) -> Kind | None:
    """Stores are known by their content, since they may have any name.

    SQLite's side files are not opened: closing one would drop this process's locks on it.
    """
    if (
        path.suffix.lower() in (*SUFFIXES, ".partial")
        or path.name.endswith(SIDE_FILES)
        or not path.is_file()
    ):
        return None
    if path.name.startswith(".") and path.name.endswith(journal.SUFFIX):
        return "journal"
    try:
        with closing(connect(path)) as database:
            if database.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,):
                return "index"
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB or path.suffix not in _USUAL_SUFFIXES:
            return None
        raise DecisisError(f"{path}: cannot be opened ({error}).", "database") from error
    return "review" if {"alembic_version", "verdicts", "holds"} <= tables else None

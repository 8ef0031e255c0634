"""A workspace is a folder with every store in or below it. A decision is withdrawn from all."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import combinations
from pathlib import Path
from typing import Literal

from decisis.archive.identity import likeness, storable
from decisis.archive.local import SIDE_FILES, connect, file_lock
from decisis.archive.store import Store, withdrawn_as
from decisis.archive.withdrawals import Ledger, Withdrawal
from decisis.batch import journal
from decisis.corpus.formats import SUFFIXES
from decisis.errors import DecisisError, InputError, require_extra
from decisis.files import PathLike, remove_partial_files
from decisis.progress import log
from decisis.similar.file import APPLICATION_ID
from decisis.similar.index import Index

Kind = Literal["index", "review", "journal"]
_USUAL_SUFFIXES = (".index", ".sqlite", ".db")  # such a file is never passed over in silence


def withdraw(
    *identifiers: str,
    workspace: PathLike = ".",
    stores: Iterable[PathLike] = (),
    id_in: PathLike | None = None,
) -> dict[str, int]:
    """Erase decisions from every store and keep them out, and count them for each store.

    `stores` are any that lie elsewhere, such as PostgreSQL's URL. `id_in` is the store whose ids
    are meant, where stores give one id to different decisions.
    """
    with _opened(workspace, [*stores, *filter(None, [id_in])]) as (ledger, opened):
        asked = [opened[_location(id_in)]] if id_in else list(opened.values())
        found = [(storable(name), w) for name in identifiers for w in _meant(name, asked, ledger)]
        ledger.add(found)  # first, so that any later run finishes the work of a killed one
        erased = {}
        for store in opened.values():
            erased[store.name] = store.withdraw(ledger.withdrawals())
            if isinstance(store, journal.Journal):
                store.withdraw_from_output()
        remove_partial_files(ledger.folder)
        return erased


def restore(*identifiers: str, workspace: PathLike = ".", stores: Iterable[PathLike] = ()) -> None:
    """Let withdrawn decisions in again, by the ids that they were withdrawn by.

    Each store takes them back when it is next updated.
    """
    with _opened(workspace, stores) as (ledger, opened):
        known = [*ledger.withdrawals(), *(w for s in opened.values() for w in s.withdrawals())]
        digests = set()
        for identifier in identifiers:
            if not (found := withdrawn_as(known, identifier)):
                cause = (
                    f'No "{identifier}" was withdrawn in {ledger.folder}, so nothing was restored.'
                )
                raise InputError(cause, "bad-value")
            digests |= found
        for store in opened.values():
            store.restore(digests)
        ledger.remove(digests)  # last, so that a killed run leaves them withdrawn


def stores_in(folder: Path, kind: Kind) -> list[Path]:
    """The stores of one kind in this very folder."""
    found = []
    for file in sorted(folder.iterdir()):
        with suppress(DecisisError):  # another user's, or a damaged one
            found += [file] if _kind_of(file) == kind else []
    return found


def _meant(identifier: str, stores: Sequence[Store], ledger: Ledger) -> list[Withdrawal]:
    """The versions of the one decision that has this id."""
    found = {w: store.name for store in stores for w in store.to_withdraw(identifier)}
    if not (found or withdrawn_as(ledger.withdrawals(), identifier)):
        names = ", ".join(store.name for store in stores) or "there is none"
        cause = f'No store has "{identifier}" ({names}), so nothing was withdrawn.'
        raise InputError(cause, "bad-value")
    for one, other in combinations(found, 2):
        alike = likeness(one.sketch, other.sketch) or likeness(other.sketch, one.sketch)
        if found[one] != found[other] and not alike:
            cause = f'"{identifier}" is one decision in {found[one]} and another in {found[other]}.'
            advice = "Name the store whose id you mean with {}."
            raise InputError(f"{cause} Nothing was withdrawn.", "duplicate-id", "id_in", advice)
    return list(found)


@contextmanager
def _opened(
    workspace: PathLike, others: Iterable[PathLike]
) -> Iterator[tuple[Ledger, dict[str, Store]]]:
    """The workspace's ledger and its stores by their location, all locked."""
    ledger = Ledger(Path(workspace))
    if not ledger.folder.is_dir():
        raise InputError(f"{workspace}: no such folder.", "missing-file", "workspace")
    with ExitStack() as stack:
        stack.enter_context(file_lock(ledger.path))
        locations = sorted({*map(_location, [*_find_stores(ledger.folder), *others])})
        yield ledger, {location: stack.enter_context(_open(location)) for location in locations}


def _location(store: PathLike) -> str:
    """A job's store may be named by its output."""
    if "://" in str(store):
        return str(store)
    kept = journal.journal_of(path := Path(store).resolve())
    return str(kept if not _kind_of(path) and kept.exists() else path)


@contextmanager
def _open(location: str) -> Iterator[Store]:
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


def _find_stores(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from filter(_kind_of, (Path(parent, name) for name in names))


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

"""Bringing a store up to date with files and folders, or adding records to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from decisis.archive import losses
from decisis.archive.arrivals import NO_FILE, Arrival, Failure, Item, file_key, numbered
from decisis.archive.names import as_given, storable
from decisis.archive.planning import Plan, Survey
from decisis.archive.store import Store
from decisis.archive.withdrawals import Withdrawals
from decisis.archive.writing import Outcome, Writer
from decisis.corpus.reading.changes import compare
from decisis.corpus.reading.inputs import read_files
from decisis.corpus.reading.settings import Reading
from decisis.corpus.reading.sources import STANDARD_INPUT, SourceFile
from decisis.corpus.records import Record
from decisis.errors import InputError
from decisis.files import PathLike, is_disk_full, unwritable
from decisis.progress import track

Reader = Callable[[list[SourceFile]], Iterator[Item]]


@dataclass(frozen=True)
class Synced:
    """`files` are all that the inputs hold. Of them `read` were read; `gone` others have left."""

    outcome: Outcome
    files: list[SourceFile]
    failures: list[Failure]
    read: int
    gone: int


def sync(
    store: Store,
    inputs: Sequence[PathLike],
    reading: Reading,
    *,
    allow_loss: bool = False,
    replace: bool = False,
    reader: Reader | None = None,
) -> Synced:
    """Store what is new or changed, and erase what has gone. `reader` reads in place of this."""
    outcome = Outcome(withdrawn=store.withdraw())
    known = {
        as_given(file): stamp if store.recipe in ("", recipe) else ""
        for file, stamp, recipe in store.run("SELECT file, stamp, recipe FROM sources")
    }
    changes = compare(inputs, known, reading)
    sources = [storable(str(Path(i).resolve())) for i in inputs if i != STANDARD_INPUT]
    if sources and not (changes.files or allow_loss):
        raise losses.nothing_to_read(sources[0], store.name)
    files = {file.key: file for file in changes.files}
    elsewhere = known.keys() - files.keys() - changes.stale
    stale = changes.stale | (elsewhere if store.covers_only_inputs else set())
    # Changed files go first, so that new ones need not be read ahead unless a document is missing.
    fresh = sorted({f.key: f for f in changes.fresh}.values(), key=lambda f: f.key not in known)
    stamps = {file_key(f): changes.stamps[f.key] for f in fresh if f.path != STANDARD_INPUT}

    def read(wanted: list[SourceFile]) -> Iterator[Item]:
        return starmap(store.describe, numbered(read_files(wanted, reading)))

    items = track((reader or read)(fresh), "Reading") if fresh else iter(())
    at_risk = {*map(storable, stale)} | ({NO_FILE} if store.covers_only_inputs else set())
    others = {*map(storable, elsewhere - stale)}
    survey = Survey(store, {*sources}, list(stamps), at_risk, others, allow_loss)
    with _spool(store) as spool:
        plan = survey.plan(_admitted(store, items, outcome), spool)
        store.record_folders([source for source in sources if Path(as_given(source)).is_dir()])
        writer = Writer(store, plan, outcome, {*map(storable, files)}, replace)
        writer.write(stamps)
    with store.transaction():
        for key in files.keys() - {file.key for file in fresh}:
            if changes.stamps[key] != known[key]:  # touched: a new stamp saves hashing it again
                query = "UPDATE sources SET stamp = ? WHERE file = ?"
                store.run(query, changes.stamps[key], storable(key))
        gone = {*map(storable, stale - files.keys())} | plan.vacated
        for file in gone:
            empty = "NOT EXISTS (SELECT 1 FROM documents WHERE file = ?)"
            store.run(f"DELETE FROM sources WHERE file = ? AND {empty}", file, file)
    outcome.withdrawn += store.withdraw()  # in case the workspace withdrew any meanwhile
    return Synced(outcome, changes.files, writer.failures, len(fresh), len(stale - files.keys()))


def add(store: Store, records: Iterable[Record], *, replace: bool = False) -> Outcome:
    """Store records that come from no file: all of them or, after an error, none."""
    outcome = Outcome(withdrawn=store.withdraw())
    items = (store.describe(NO_FILE, ordinal, record) for ordinal, record in enumerate(records))
    with store.transaction():
        plan = Plan(_admitted(store, track(items, "Reading"), outcome))
        Writer(store, plan, outcome, (), replace).write({})
        if outcome.failures:
            raise InputError(outcome.failures[0].problem)
    store.purge()
    return outcome


def input_paths(folders: set[str], files: Iterable[str]) -> list[str]:
    """What a store follows: those of its `folders` that hold any of its `files`, and the rest."""
    return sorted(map(as_given, {losses.source_of(file, folders) or file for file in files}))


@contextmanager
def _spool(store: Store) -> Iterator[IO[bytes]]:
    """A temporary file. It has no name, so a killed run leaves nothing."""
    try:
        with TemporaryFile() as file:
            yield file
    except OSError as error:
        if not is_disk_full(error):
            raise
        raise unwritable(f"{store.name}, or the temporary folder", error) from error


def _admitted(store: Store, items: Iterable[Item], outcome: Outcome) -> Iterator[Item]:
    """The items without those that are withdrawn."""
    withdrawals = Withdrawals(store.withdrawals())
    for item in items:
        if isinstance(item, Arrival) and store.adopt_old_removal(item):
            withdrawals = Withdrawals(store.withdrawals())
        if isinstance(item, Arrival) and withdrawals.cover(item.id, item.digest, item.sketch):
            outcome.kept_out += 1
        else:
            yield item

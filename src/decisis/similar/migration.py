"""Upgrading an index of format 1. It is one transaction, so an interruption changes nothing."""

import os
import sqlite3
import threading
import weakref
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, tee
from pathlib import Path
from typing import Any

from decisis.archive.arrivals import Arrival
from decisis.archive.identity import is_row_number
from decisis.archive.local import connect
from decisis.archive.names import storable
from decisis.corpus.reading.changes import file_state
from decisis.corpus.records import Case, Document, Label
from decisis.languages.catalogue import language_named
from decisis.progress import log, track
from decisis.similar.analysis import content_of
from decisis.similar.entries import Entry
from decisis.similar.file import IndexHeader, make_tables, unpacked
from decisis.similar.store import IndexStore

MAX_VACANT_ROWS = 200  # each costs a hash of every row that is read


def migrate(path: Path, connection: sqlite3.Connection) -> None:
    """Every document is analysed again from its stored text, and keeps its predicted labels."""
    run = connection.execute
    run("PRAGMA foreign_keys = OFF")
    run("BEGIN IMMEDIATE")
    old = IndexHeader.model_validate_json(run("SELECT header FROM state").fetchone()[0])
    for table in ("state", "tags", "facets", "vectors", "files"):
        run(f"DROP TABLE {table}")
    for table in ("contents", "documents"):
        run(f"ALTER TABLE {table} RENAME TO old_{table}")
    make_tables(connection, IndexHeader(pipeline=old.pipeline))
    store = IndexStore(
        path, connection, language_named(old.pipeline.language) if old.pipeline else None
    )
    ahead, behind = tee(_old_documents(connection))
    payloads = store.prepare(document for *_, document in ahead)
    for (file, recipe, entry, document), payload in zip(
        track(behind, "Upgrading"), payloads, strict=True
    ):
        if entry.predicted:
            labelled = payload.entry.model_copy(update={"labels": entry.labels, "predicted": True})
            payload = replace(payload, entry=labelled)
        arrival = Arrival.of(file, 0, document, content_of(document), recipe)
        store.insert(arrival.columns(arrival.digest), payload)
    run("INSERT INTO sources SELECT DISTINCT file, '', '' FROM documents WHERE file != ''")
    if run("SELECT 1 FROM removed").fetchone():
        vacant = islice(
            _vacant_rows(store.file.column("SELECT id FROM documents")), MAX_VACANT_ROWS
        )
        connection.executemany("INSERT INTO removed_rows VALUES (?)", zip(vacant))
    for table in ("contents", "documents"):
        run(f"DROP TABLE old_{table}")
    run("INSERT INTO purges VALUES (1)")
    store.commit()
    run("PRAGMA foreign_keys = ON")
    store.purge()


class UpgradedCopy:
    """Of an index that may not be written. SQLite's temporary database has no name, so a killed
    process leaves no text behind, and so all threads must take turns on one connection.
    """

    def __init__(self, path: Path, original: sqlite3.Connection) -> None:
        log.info("%s may not be written, so it is upgraded in a temporary copy.", path)
        self.state, self.turn = file_state(path), threading.RLock()
        self.connection = connect(None)
        weakref.finalize(self, self.connection.close)
        original.backup(self.connection)
        migrate(path, self.connection)


def _old_documents(connection: sqlite3.Connection) -> Iterator[tuple[str, str, Entry, Document]]:
    query = "SELECT file, model, entry, text FROM old_documents JOIN old_contents USING (number)"
    for file, model, stored, text in connection.execute(f"{query} ORDER BY number"):
        entry = Entry.model_validate_json(stored)
        given = [] if entry.predicted else entry.labels
        fields: dict[str, Any] = {"area": entry.area, "subject": entry.subject}
        if entry.articles or entry.term or entry.fine is not None:
            fields |= {"articles": tuple(entry.articles), "term": entry.term, "fine": entry.fine}
            document: Document = Case(entry.id, unpacked(text), charges=tuple(given), **fields)
        else:
            document = Document(entry.id, unpacked(text), tuple(map(Label, given)), **fields)
        yield storable(os.fsdecode(file)), model.hex(), entry, document


def _vacant_rows(identifiers: list[str]) -> Iterator[str]:
    """The row ids that a table lacks, up to the one after its last. Removals left those gaps."""
    rows = defaultdict(set)
    for table, _, row in (name.rpartition(":") for name in identifiers if is_row_number(name)):
        rows[table].add(int(row))
    for table, present in rows.items():
        yield from (f"{table}:{row}" for row in range(1, max(present) + 2) if row not in present)

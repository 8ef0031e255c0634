"""A hidden SQLite file that keeps a job's answers between runs, and writes its output from them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from heapq import merge
from operator import itemgetter
from pathlib import Path
from typing import Any

from decisis.archive.arrivals import file_key
from decisis.archive.local import CATALOGUE, LocalStore, connect, file_lock, remove_leftovers
from decisis.archive.names import as_given, storable
from decisis.archive.store import Row
from decisis.archive.sync import Synced
from decisis.archive.withdrawals import Withdrawals
from decisis.batch.job import Job, content_of, hash_of_values, stored_answers
from decisis.batch.shards import ShardFolder
from decisis.corpus.formats import TABLES
from decisis.corpus.reading.changes import file_state
from decisis.corpus.records import Document
from decisis.corpus.writing.outputs import write
from decisis.files import unwritable

FORMAT = 2  # a journal of another format is started afresh
SUFFIX = ".journal"
# `layout` has the last run's files in order, and `errors` its error rows. `outdated` has a row
# while the output holds an answer that was erased here. `published` tells if it is up to date.
_TABLES = (
    *CATALOGUE,
    """CREATE TABLE answers (
        number INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, answer TEXT
    )""",
    "CREATE TABLE layout (file TEXT, name TEXT)",
    "CREATE TABLE errors (file TEXT, ordinal INTEGER, row TEXT)",
    "CREATE INDEX errors_of_file ON errors (file)",
    "CREATE TABLE outdated (mark INTEGER PRIMARY KEY)",
    "CREATE TABLE published (state TEXT)",
    f"PRAGMA user_version = {FORMAT}",
)


class Journal(LocalStore):
    """`output` is a file, or a cluster's folder. Without a `job` it can only withdraw."""

    covers_only_inputs = True

    def __init__(self, output: Path, connection: sqlite3.Connection, job: Job | None) -> None:
        super().__init__(journal_of(output), connection)
        self.output, self.name, self.job = output, str(output), job
        self.recipe = job.fingerprint() if job else ""

    def content_of(self, document: Document) -> str:
        return content_of(document)

    def prepare(self, documents: Iterator[Document]) -> Iterator[Any]:
        assert self.job
        yield from stored_answers(self.job, self.job.loaded_model, documents)

    def insert(self, columns: dict[str, Any], payload: Any) -> None:
        self.run("INSERT INTO answers VALUES (?, ?)", self._insert_row(columns), payload)

    def delete(self, row: Row, *, successor: str | None = None) -> None:
        super().delete(row, successor=successor)
        self.run("INSERT OR IGNORE INTO outdated VALUES (1)")

    def erase_quotations(self, withdrawals: Withdrawals) -> None:
        """A judgment's answer quotes its precedents."""
        is_withdrawn = cache(withdrawals.cover_passage)
        quoting = "SELECT number FROM answers WHERE json_array_length(answer, '$.precedents')"
        for (number,) in self.run(quoting):
            [(stored,)] = self.run("SELECT answer FROM answers WHERE number = ?", number)
            answer = json.loads(stored)
            kept = [case for case in answer["precedents"] if not is_withdrawn(case["text"])]
            if kept != answer["precedents"]:
                stored = json.dumps(answer | {"precedents": kept})
                self.run("UPDATE answers SET answer = ? WHERE number = ?", stored, number)
                for table in ("outdated", "purges"):
                    self.run(f"INSERT OR IGNORE INTO {table} VALUES (1)")

    def restore(self, digests: set[str]) -> None:
        self.run("DELETE FROM published")
        self._clear_staging()  # the nodes gave no answers for withdrawn documents
        super().restore(digests)

    def finish_run(self, done: Synced) -> None:
        """Write the output, unless neither it nor any input has changed."""
        stamps = self.run("SELECT * FROM sources ORDER BY file")
        state = hash_of_values(stamps, [file.key for file in done.files])
        current = self.run("SELECT * FROM published") == [(state + self._output_state(),)]
        if done.read or done.gone or not current or self.run("SELECT * FROM outdated"):
            self._record_layout(done)
            self.publish()
            with self.transaction():
                self.run("DELETE FROM published")
                self.run("INSERT INTO published VALUES (?)", state + self._output_state())

    def _output_state(self) -> str:
        parts = sorted(self.output.glob("part-*")) if _is_folder(self.output) else [self.output]
        return hash_of_values(*map(file_state, parts))

    def _record_layout(self, done: Synced) -> None:
        assert self.job
        files = dict.fromkeys((file_key(file), storable(file.name)) for file in done.files)
        name_of = self.job.name_of
        errors = [(f.file, f.ordinal, json.dumps(f.record.to_dict(name_of))) for f in done.failures]
        with self.transaction():
            self.run("DELETE FROM layout")
            self.run("DELETE FROM errors")
            self.connection.executemany("INSERT INTO layout VALUES (?, ?)", files)
            self.connection.executemany("INSERT INTO errors VALUES (?, ?, ?)", errors)

    def publish(self) -> None:
        """Write the output in the order of the inputs. Files that were held back come last."""
        files = dict(self.run("SELECT file, name FROM layout ORDER BY rowid"))
        others = self.run("SELECT file FROM documents UNION SELECT file FROM errors")
        files |= {file: file for (file,) in others if file not in files}
        if _is_folder(self.output):
            ShardFolder(self.output).publish(files, self._rows)
        else:
            write(self._rows(files), self.output)
        self.run("DELETE FROM outdated")

    def withdraw_from_output(self) -> None:
        """Write the output again if it holds an erased answer, unless no run has got that far."""
        if self.run("SELECT * FROM outdated") and self.run("SELECT 1 FROM layout LIMIT 1"):
            self.publish()
        self._clear_staging()

    def _clear_staging(self) -> None:
        if _is_folder(self.output):
            ShardFolder(self.output).clear_staging()

    def _rows(self, files: Iterable[str]) -> Iterator[dict[str, Any]]:
        answers = "SELECT ordinal, id, answer FROM documents JOIN answers USING (number)"
        for file in files:
            errors = self.run("SELECT ordinal, NULL, row FROM errors WHERE file = ?", file)
            found = self.connection.execute(f"{answers} WHERE file = ? ORDER BY ordinal", [file])
            for _, identifier, row in merge(
                found, sorted(errors, key=itemgetter(0)), key=itemgetter(0)
            ):
                yield ({} if identifier is None else {"id": as_given(identifier)}) | json.loads(row)


def journal_of(output: Path) -> Path:
    return output / SUFFIX if _is_folder(output) else output.with_name(f".{output.name}{SUFFIX}")


def output_of(journal: Path) -> Path:
    return journal.parent if journal.name == SUFFIX else journal.with_name(journal.stem[1:])


@contextmanager
def open_journal(output: Path, job: Job | None = None) -> Iterator[Journal]:
    """Lock and open `output`'s journal. One that is damaged is started afresh."""
    path = journal_of(output)
    try:
        with file_lock(path, output):
            if not is_usable(path):
                path.unlink(missing_ok=True)
                remove_leftovers(path)
                path.touch(0o600)  # explanations quote the decisions
                with closing(connect(path)) as new:
                    new.executescript(f"BEGIN; {'; '.join(_TABLES)}; COMMIT")
            with closing(connect(path)) as connection:
                yield Journal(output, connection, job)
    except (sqlite3.Error, OSError) as error:
        raise unwritable(path, error) from error


def is_usable(path: Path) -> bool:
    with suppress(sqlite3.DatabaseError), closing(connect(path)) as database:
        checks = (
            database.execute(f"PRAGMA {p}").fetchone() for p in ("user_version", "quick_check")
        )
        return tuple(checks) == ((FORMAT,), ("ok",))
    return False


def _is_folder(output: Path) -> bool:
    return output.suffix.lower() not in TABLES

"""What every store has: a catalogue of its documents, their files and its withdrawals.

The SQL here is common to SQLite and PostgreSQL. A subclass adds what it keeps of each document.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from decisis.archive.arrivals import Arrival, Failure, Item
from decisis.archive.identity import Likeness, is_anonymised, is_row_number, likeness, short_digest
from decisis.archive.ledger import withdrawn_around
from decisis.archive.names import storable
from decisis.archive.withdrawals import Withdrawal, Withdrawals
from decisis.corpus.records import Document, Record, Unreadable
from decisis.errors import InputError

_PAGE = 2000  # rows whose sketches are in memory at once


class Row(NamedTuple):
    """A stored document. Its `key` is the digest of its first text, and outlasts id and text."""

    number: int
    file: str
    ordinal: int
    id: str
    key: str
    digest: str
    content: str
    recipe: str


class Store(ABC):
    """Whoever opens one holds its lock until closing it, so it has one writer."""

    name: str  # for messages
    folder: Path  # where its workspace is looked for
    recipe = ""  # names the model of this run; files that were done with another are read again
    unique_ids = False
    covers_only_inputs = False  # whether documents leave when a run does not name their input

    @abstractmethod
    def run(self, query: str, *values: object) -> list[Any]:
        """The rows of a statement, which marks its values with question marks."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[object]:
        """A write transaction. One inside another is a part of it."""

    @abstractmethod
    def content_of(self, document: Document) -> str: ...

    @abstractmethod
    def prepare(self, documents: Iterator[Document]) -> Iterator[Any]:
        """The payload of each document. This is the slow part, and no transaction is open."""

    @abstractmethod
    def insert(self, columns: dict[str, Any], payload: Any) -> None:
        """Add a row of `documents`, and whatever else is kept of the document."""

    @abstractmethod
    def _rewrite(self) -> None:
        """Leave no copy of deleted rows in the database's files."""

    def recipe_for(self, document: Document) -> str:
        return self.recipe

    def has_verdicts(self, key: str) -> bool:
        """Whether a key must be given to its document again, should that return."""
        return False

    def adopt_old_removal(self, arrival: Arrival) -> bool:
        """Record a withdrawal, if format 1 removed this document. It kept too little to migrate."""
        return False

    def erase_quotations(self, withdrawals: Withdrawals) -> None:  # noqa: B027 (few stores quote)
        """Erase what is kept of withdrawn decisions along with other documents."""

    def record_folders(self, folders: list[str]) -> None:  # noqa: B027 (a job has one output)
        """Remember input folders, so that no command that reads the store writes into them."""

    def describe(self, file: str, ordinal: int, record: Record) -> Item:
        if isinstance(record, Unreadable):
            return Failure(file, ordinal, record)
        return Arrival.of(file, ordinal, record, self.content_of(record), self.recipe_for(record))

    def rows(self, condition: str, *values: object) -> list[Row]:
        query = f"SELECT {', '.join(Row._fields)} FROM documents WHERE {condition} ORDER BY number"
        return [Row(*row) for row in self.run(query, *values)]

    def sketch_of(self, row: Row) -> bytes:
        return bytes(self.run("SELECT sketch FROM documents WHERE number = ?", row.number)[0][0])

    def move(self, row: Row, file: str, ordinal: int, identifier: str) -> None:
        query = "UPDATE documents SET file = ?, ordinal = ?, id = ? WHERE number = ?"
        self.run(query, file, ordinal, identifier, row.number)

    def delete(self, row: Row, *, successor: str | None = None) -> None:
        """`successor` is the digest of a later version. Then not even the old sketch is kept."""
        if self.has_verdicts(row.key):
            sketch = b"" if successor else self.sketch_of(row)
            self.run("DELETE FROM former WHERE digest = ?", row.digest)
            values = row.digest, row.key, short_digest(row.id), sketch
            self.run("INSERT INTO former VALUES (?, ?, ?, ?)", *values)
        self.run("DELETE FROM documents WHERE number = ?", row.number)
        if successor != row.digest:
            self.run("INSERT INTO purges VALUES (1) ON CONFLICT DO NOTHING")

    def purge(self) -> None:
        """The mark is set in the transaction that deletes, so a later run finishes a killed one."""
        if self.run("SELECT * FROM purges"):
            self._rewrite()
            with self.transaction():
                self.run("DELETE FROM purges")

    def known_key(self, identifier: str, text_digest: str, sketch: bytes) -> str | None:
        """The key of a stored or former document with this text, or with a version of it."""
        same = "SELECT key FROM documents WHERE digest = ? UNION ALL SELECT key FROM former"
        if found := self.run(f"{same} WHERE digest = ? LIMIT 1", text_digest, text_digest):
            return str(found[0][0])
        absent = "NOT EXISTS (SELECT 1 FROM documents WHERE documents.key = former.key)"
        query = f"SELECT key, sketch FROM former WHERE name = ? AND {absent}"
        keys = {
            key
            for key, old in self.run(query, short_digest(identifier))
            if is_version(bytes(old), sketch, identifier)
        }
        return keys.pop() if len(keys) == 1 else None

    def withdrawals(self) -> list[Withdrawal]:
        found = self.run("SELECT name, digest, sketch FROM withdrawals")
        return [Withdrawal(name, text, bytes(sketch)) for name, text, sketch in found]

    def to_withdraw(self, identifier: str) -> list[Withdrawal]:
        """What withdrawing this id would record, for each document that has it."""
        rows = self.rows("id = ?", storable(identifier))
        return [Withdrawal(short_digest(row.id), row.digest, self.sketch_of(row)) for row in rows]

    def remove(self, identifiers: Iterable[str]) -> int:
        """Withdraw documents from this store alone, all or none."""
        found = {identifier: self.to_withdraw(identifier) for identifier in identifiers}
        for identifier, withdrawals in found.items():
            if not withdrawals:
                cause = f'{self.name} has no "{identifier}", so nothing was erased.'
                raise InputError(cause, "bad-value")
        return self.withdraw([w for withdrawals in found.values() for w in withdrawals])

    def withdraw(self, withdrawals: Sequence[Withdrawal] = ()) -> int:
        """Record these and the workspace's withdrawals, and erase and count what they cover."""
        new = {*withdrawals, *withdrawn_around(self.folder)}.difference(self.withdrawals())
        covering = Withdrawals(new)
        covered = list(self._covered(covering)) if new else []
        if new:
            with self.transaction():
                for withdrawal in new:
                    self.record(withdrawal)
                for row in covered:
                    self.delete(row)
                self.erase_quotations(covering)
        self.purge()
        return len(covered)

    def record(self, withdrawal: Withdrawal) -> None:
        self.run("INSERT INTO withdrawals VALUES (?, ?, ?) ON CONFLICT DO NOTHING", *withdrawal)

    def readmit(self, identifiers: Iterable[str]) -> None:
        """Undo `remove`, for all or none."""
        recorded = self.withdrawals()
        found = {name: withdrawn_as(recorded, name) for name in identifiers}
        binding = {withdrawal.digest for withdrawal in withdrawn_around(self.folder)}
        for identifier, digests in found.items():
            if not digests:
                raise InputError(f'No "{identifier}" was removed from {self.name}.', "bad-value")
            if digests & binding:
                cause = f'"{identifier}" was withdrawn from the whole workspace. Restore it there.'
                raise InputError(cause, "withdrawn")
        self.restore(set().union(*found.values()))

    def restore(self, digests: set[str]) -> None:
        """Forget withdrawals. The next run reads every file, as any may hold the documents."""
        if forgotten := digests & {withdrawal.digest for withdrawal in self.withdrawals()}:
            with self.transaction():
                for text_digest in forgotten:
                    self.run("DELETE FROM withdrawals WHERE digest = ?", text_digest)
                self.run("UPDATE sources SET stamp = ''")

    def _covered(self, withdrawals: Withdrawals) -> Iterator[Row]:
        query = "SELECT number, id, digest, sketch FROM documents WHERE number > ? ORDER BY number"
        last = 0
        while page := self.run(f"{query} LIMIT {_PAGE}", last):
            for last, identifier, text_digest, sketch in page:
                if withdrawals.cover(identifier, text_digest, bytes(sketch)):
                    yield from self.rows("number = ?", last)


def is_version(old: bytes, new: bytes, shared_id: str) -> bool:
    """Under an id that its publisher gave it, a decision may also be corrected a little."""
    if is_row_number(shared_id):
        return is_anonymised(old, new)
    return likeness(old, new) >= Likeness.CORRECTED


def withdrawn_as(withdrawals: Iterable[Withdrawal], identifier: str) -> set[str]:
    """The digests of the texts that were withdrawn by this id."""
    name = short_digest(storable(identifier))
    return {withdrawal.digest for withdrawal in withdrawals if withdrawal.name == name}

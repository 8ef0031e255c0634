"""The index as a store of the archive: writing documents and their vectors, and erasing them."""

import hashlib
import secrets
import sqlite3
import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from decisis.archive.arrivals import Arrival
from decisis.archive.identity import is_row_number, short_digest
from decisis.archive.local import LocalStore
from decisis.archive.names import storable
from decisis.archive.store import Row
from decisis.archive.withdrawals import Withdrawal
from decisis.archive.writing import MAX_BATCH
from decisis.corpus.records import Document, chunks
from decisis.errors import InputError
from decisis.languages.catalogue import PLAIN, SUPPORTED, detect, language_named
from decisis.languages.known import LanguageTally
from decisis.languages.language import Language
from decisis.learning.model_file import Pipeline
from decisis.parallel.threads import in_threads
from decisis.progress import track
from decisis.similar.analysis import (
    AnalysedDocument,
    analyse,
    check_labeller,
    content_of,
    lacks_labels,
    taxonomy_of,
)
from decisis.similar.dates import day_number
from decisis.similar.entries import Labeller
from decisis.similar.file import IndexFile
from decisis.similar.full_text import searchable
from decisis.similar.names import name_keys
from decisis.similar.tagging import tag
from decisis.similar.vectors import TERM_DTYPE, DocumentFrequencies, Terms

REWEIGHT_FACTOR = 1.25  # a vector is recomputed once the index grows or shrinks by this factor
MIN_FOREIGN_BATCH = 20  # fewer documents in another language may well belong to the archive
_WEIGHED_AT_ONCE = 5000  # documents in a transaction


class IndexStore(LocalStore):
    """`model` labels the documents that have no labels. `language` is for a new index."""

    unique_ids = True

    def __init__(
        self,
        path: Path,
        connection: sqlite3.Connection,
        language: Language | None = None,
        model: Labeller | None = None,
    ) -> None:
        check_labeller(model)
        super().__init__(path, connection)
        self.file, self._model, self._changed = IndexFile(path, connection), model, False
        self.recipe = _format_1_hash(model.header.model_dump_json()).hex() if model else ""
        stored = self.file.header.pipeline
        self._language_unchecked = bool(stored) and not language
        model_language = language_named(model.header.pipeline.language) if model else None
        self._language = self.file.language if stored else language or model_language
        self._unsearchable: list[tuple[int, str]] = []
        self._weighed: dict[int, int] = {}  # by this run, each with the index's size at the time
        self.run("PRAGMA cache_size = -200000")

    def content_of(self, document: Document) -> str:
        return content_of(document)

    def recipe_for(self, document: Document) -> str:
        return self.recipe if lacks_labels(document) or taxonomy_of(self._model) else ""

    def prepare(self, documents: Iterator[Document]) -> Iterator[AnalysedDocument]:
        def analysed(chunk: list[Document]) -> list[AnalysedDocument]:
            return analyse(chunk, self._language or detect([]), self._model)

        return chain.from_iterable(in_threads(analysed, map(self._in_language, chunks(documents))))

    def insert(self, columns: dict[str, Any], payload: AnalysedDocument) -> None:
        number, entry, terms = self._insert_row(columns), payload.entry, payload.profile.terms
        stored = entry.model_dump_json(exclude_unset=True), terms.astype(TERM_DTYPE).tobytes()
        self.run("INSERT INTO contents VALUES (?, ?, ?, ?)", number, *stored, payload.packed)
        self._unsearchable.append((number, payload.words))
        if len(self._unsearchable) == MAX_BATCH:
            self._add_words()
        day = day_number(entry.date, "01") if entry.date else 0
        self.run(
            "INSERT INTO figures VALUES (?, ?, ?, ?, 0)", number, day, *payload.profile.amounts
        )
        single = {"area": entry.area, "court": entry.court, "year": entry.date and entry.date[:4]}
        facets = [(kind, name) for kind, name in single.items() if name]
        facets += [("label", name) for name in self.file.entry(number).labels]
        tag(self.file, number, facets + [("provision", name) for name in payload.provisions])
        self._name(number, columns["id"], entry.citation)
        self._frequencies.add(terms)
        self.file.header.cases |= entry.term is not None
        self._changed = True

    def move(self, row: Row, file: str, ordinal: int, identifier: str) -> None:
        super().move(row, file, ordinal, identifier)
        if identifier != row.id:
            self.run("DELETE FROM names WHERE document = ?", row.number)
            self._name(row.number, identifier, self.file.entry(row.number).citation)

    def delete(self, row: Row, *, successor: str | None = None) -> None:
        self._frequencies.add(self._terms(row.number), -1)
        if any(number == row.number for number, _ in self._unsearchable):
            self._add_words()
        query = "INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)"
        self.run(query, row.number, searchable(self.file.text(row.number)))
        super().delete(row, successor=successor)
        self._weighed.pop(row.number, None)
        self._changed = True

    def has_verdicts(self, key: str) -> bool:
        return bool(self.run("SELECT 1 FROM corrections WHERE key = ?", key))

    def adopt_old_removal(self, arrival: Arrival) -> bool:
        """It kept a hash of id and text. A row may have shifted, so vacant ids are tried too."""
        if self._removed_rows is None or not arrival.document:
            return False
        others = self._removed_rows if is_row_number(arrival.id) else []
        parts = arrival.document.id.split("/")  # a name gains its folders once another file has it
        for identifier in (*("/".join(parts[at:]) for at in range(len(parts))), *others):
            found = _format_1_hash(identifier, arrival.document.text)
            if self.run("SELECT 1 FROM removed WHERE digest = ?", found):
                with self.transaction():
                    self.record(
                        Withdrawal(
                            short_digest(storable(identifier)), arrival.digest, arrival.sketch
                        )
                    )
                    self.run("DELETE FROM removed WHERE digest = ?", found)
                return True
        return False

    def record_folders(self, folders: list[str]) -> None:
        if new := set(folders).difference(self.file.header.folders):
            with self.transaction():
                self.file.header.folders += sorted(new)
                self._changed = True

    def reweigh(self) -> None:
        """Recompute the vectors that were made for an index of quite another size.

        This run's own are made for the final size, since the clock decided when it committed them.
        """
        size = self.file.header.documents
        query = "SELECT number FROM figures WHERE weighed_among < ? OR weighed_among > ?"
        old = self.file.column(query, size / REWEIGHT_FACTOR, size * REWEIGHT_FACTOR)
        outdated = sorted({*old, *(n for n, among in self._weighed.items() if among != size)})
        for at in track(range(0, len(outdated), _WEIGHED_AT_ONCE), "Weighing"):
            with self.transaction():
                self._weigh(outdated[at : at + _WEIGHED_AT_ONCE])

    @cached_property
    def _frequencies(self) -> DocumentFrequencies:
        return self.file.frequencies()

    @cached_property
    def _removed_rows(self) -> list[str] | None:
        any_removed = self.run("SELECT 1 FROM removed LIMIT 1")
        return self.file.column("SELECT id FROM removed_rows") if any_removed else None

    def commit(self) -> None:
        self._add_words()
        self._weigh(self.file.column("SELECT number FROM figures WHERE weighed_among = 0"))
        if self._changed:
            header, self._changed = self.file.header, False
            header.documents, header.revision = self._frequencies.documents, secrets.token_hex(8)
            packed = zlib.compress(self._frequencies.buckets.astype("<i4").tobytes(), 1)
            query = "UPDATE state SET header = ?, frequencies = ?"
            self.run(query, header.model_dump_json(), packed)
        super().commit()

    def _add_words(self) -> None:
        """Many at once: FTS5 writes a segment whenever another statement needs a savepoint."""
        query = "INSERT INTO words (rowid, text) VALUES (?, ?)"
        self.connection.executemany(query, self._unsearchable)
        self._unsearchable.clear()

    def _weigh(self, numbers: list[int]) -> None:
        for number in numbers:
            vector = self._frequencies.vector(self._terms(number)).astype(TERM_DTYPE).tobytes()
            self.run("INSERT OR REPLACE INTO vectors VALUES (?, ?)", number, vector)
            query = "UPDATE figures SET weighed_among = ? WHERE number = ?"
            self.run(query, self._frequencies.documents, number)
            self._weighed[number], self._changed = self._frequencies.documents, True

    def _rewrite(self) -> None:
        """FTS5 only marks a document as deleted, until its segments are merged."""
        with self.transaction():
            self.run("INSERT INTO words (words) VALUES ('optimize')")
            self.run(
                "DELETE FROM facets WHERE NOT EXISTS (SELECT 1 FROM tags WHERE facet = number)"
            )
        super()._rewrite()

    def _name(self, number: int, identifier: str, citation: str | None) -> None:
        for key in name_keys(identifier) | name_keys(citation or ""):
            self.run("INSERT INTO names VALUES (?, ?)", key, number)

    def _terms(self, number: int) -> Terms:
        [stored] = self.file.column("SELECT terms FROM contents WHERE number = ?", number)
        return np.frombuffer(stored, TERM_DTYPE)

    def _in_language(self, documents: list[Document]) -> list[Document]:
        """The first documents set a new index's language, or are checked against it."""
        texts, header = [document.text for document in documents], self.file.header
        if self._language_unchecked and len(texts) >= MIN_FOREIGN_BATCH:
            own, found = self.file.language, detect(texts)
            is_clear = own.code in SUPPORTED or (header.languages and own.code != PLAIN)
            if is_clear and found.code not in (PLAIN, own.code, *header.languages):
                raise InputError(
                    f"{self.path} holds {own.name} text, and these documents seem {found.name}. "
                    "Give them an index of their own.",
                    "wrong-language",
                    "language",
                    f"To add them all the same, set {{}} to {own.code}.",
                )
        self._language_unchecked = False
        if not header.pipeline and any(map(str.strip, texts)):
            self._language = self._language or detect(texts)
            header.pipeline = Pipeline.of(self._language)
        return list(LanguageTally(header.languages).watch(documents))


def _format_1_hash(*parts: str) -> bytes:
    """Of a model's header or a removed document. Indexes hold these values."""
    return hashlib.sha256("\0".join(parts).encode("utf-8", "backslashreplace")).digest()[:16]

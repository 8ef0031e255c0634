"""An archive of decisions or cases in one file, to search, browse and keep up to date."""

import os
import sqlite3
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

from decisis.archive import sync
from decisis.archive.local import WAIT, file_lock, make_private
from decisis.archive.writing import Outcome
from decisis.corpus.reading.changes import file_state
from decisis.corpus.reading.inputs import as_records
from decisis.corpus.reading.objects import as_items
from decisis.corpus.reading.settings import Reading
from decisis.corpus.records import Case, Document, Record, Unreadable, chunks
from decisis.errors import DecisisError, InputError
from decisis.files import PathLike
from decisis.languages.catalogue import language_named
from decisis.languages.known import declining
from decisis.learning.answers import with_metadata
from decisis.learning.simd import SIMD_BATCH
from decisis.parallel.threads import in_threads
from decisis.progress import log
from decisis.similar.analysis import check_labeller, profiles
from decisis.similar.cases import Amount, shortlist
from decisis.similar.entries import (
    Entry,
    Filter,
    Kind,
    Labeller,
    Listing,
    Match,
    Matches,
    Paging,
    Search,
)
from decisis.similar.facets import Facets
from decisis.similar.file import FORMAT, IndexFile, create, format_of, opened
from decisis.similar.migration import UpgradedCopy, migrate
from decisis.similar.neighbours import Subjects, nearest
from decisis.similar.ranking import Vectors
from decisis.similar.search import search
from decisis.similar.store import IndexStore
from decisis.similar.tagging import Correction, correct

QUERY_HELP = 'An id or citation, an "exact phrase", a few words or a description.'
MAX_QUERY = 100_000  # characters; a longer text is for `similar`
CORRECTION_WAIT = 5  # seconds that an editor's verdict waits for another writer


class Index:
    """An index file. It is created when the first documents are added.

    Threads may share one, and it sees the changes that other processes make. `language` is for a
    new index, and is detected unless given.
    """

    def __init__(self, path: PathLike, *, language: str | None = None) -> None:
        self.path = Path(path)
        self._language = language_named(language) if language else None
        self._vectors: Vectors | None = None
        self._facets: Facets | None = None
        self._copy: UpgradedCopy | None = None
        self._loading, self._upgrading = threading.Lock(), threading.Lock()
        if self.path.exists():
            with self._reading() as file:
                stored = file.header.pipeline and file.language
            if stored and self._language not in (None, stored):
                cause = f"{path} holds {stored.name} text. Give each language an index."
                raise InputError(cause, "wrong-language")

    @classmethod
    def open(cls, path: PathLike) -> "Index":
        """An index that must exist already."""
        with opened(Path(path)):
            pass
        return cls(path)

    def __repr__(self) -> str:
        return f"Index({str(self.path)!r})"

    def __len__(self) -> int:
        with self._reading() as file:
            return file.header.documents

    def __contains__(self, identifier: str) -> bool:
        return self.get(identifier) is not None

    @property
    def language(self) -> str:
        with self._reading() as file:
            return file.language.code

    @property
    def holds_cases(self) -> bool:
        with self._reading() as file:
            return file.header.cases

    def add(
        self,
        inputs: Any,
        *,
        model: Labeller | None = None,
        replace: bool = False,
        keep_columns: Any = None,
    ) -> Outcome:
        """Add texts, dicts or records. After an error, none of them is added.

        `model` labels those that have no labels. An id that already belongs to a different document
        is an error, unless `replace` is set.
        """
        # as_items makes a lone string a text, not a path.
        records = as_records(as_items(inputs), keep_columns=keep_columns)
        with self.store(model, creating=True) as store:
            return sync.add(store, records, replace=replace)

    def update(
        self,
        *sources: PathLike,
        model: Labeller | None = None,
        replace: bool = False,
        allow_loss: bool = False,
        **reading: Any,
    ) -> Outcome:
        """Sync with files and folders: add what is new or changed, and drop what has gone.

        Unreadable input is listed in the outcome and does not stop the run. An interrupted run
        resumes where it stopped. A run that would drop much of a source needs `allow_loss`.
        """
        settings = Reading(**reading)
        with self.store(model, creating=True) as store:
            return sync.sync(
                store, sources, settings, allow_loss=allow_loss, replace=replace
            ).outcome

    def remove(self, *identifiers: str) -> None:
        """Withdraw documents from this index. They stay out, under any id, until `restore`."""
        with self.store() as store:
            store.remove(map(str, identifiers))

    def restore(self, *identifiers: str) -> None:
        """Let removed documents in again, with the next `update` or `add`."""
        with self.store() as store:
            store.readmit(map(str, identifiers))

    def correct(self, corrections: Iterable[Correction]) -> None:
        """Show editors' verdicts in place of the labels that documents came with."""
        with self._connected(CORRECTION_WAIT) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            correct(IndexFile(self.path, connection), corrections)

    def search(self, query: str = "", **paging: Any) -> Listing:
        """Find an id or citation, "exact phrases", a few words or a description.

        Takes the filters `label`, `area`, `provision`, `court`, `since` and `until`, and gives
        `limit` results from `offset`.
        """
        settings = Paging.parse(paging)
        if not isinstance(query, str) or len(query) > MAX_QUERY:
            cause = f"A query is a text of up to {MAX_QUERY:,} characters."
            raise InputError(f"{cause} For a whole decision, ask for similar ones.", "too-large")
        with self._reading() as file:
            return search(
                file, self._facets_of(file), lambda: self._vectors_of(file), query, settings
            )

    def browse(self, **paging: Any) -> Listing:
        """`search` by filters alone, the latest documents first."""
        return self.search("", **paging)

    def counts(self, kind: Kind = "label", **filters: Any) -> dict[str, int]:
        """How many documents that pass the filters have each name, the most frequent first."""
        settings = Filter.parse(filters)
        if kind not in get_args(Kind):
            raise InputError(
                f"The kinds to count by are: {', '.join(get_args(Kind))}.", "bad-setting"
            )
        with self._reading() as file:
            facets = self._facets_of(file)
            return facets.counts(file, kind, facets.passing(file, settings))

    def similar(
        self, text: str, *, subjects: Mapping[str, float] | None = None, **search: Any
    ) -> list[Match]:
        """The `top` documents nearest to a text, among those that pass the filters of `search`.

        `subjects` are a model's probabilities for the text, which refine the order. A text in a
        language that the index has not seen gets none, and a warning.
        """
        if not isinstance(text, str):
            raise InputError("`similar` takes one text. For files, records or lists, use `stream`.")
        [found] = self._matches([(text, subjects or {})], Search.parse(search))
        if "reason" in found:
            log.warning("%s", found["reason"])
        return found["similar"]

    def _matches(
        self, asked: Sequence[tuple[str, Subjects]], settings: Search
    ) -> list[dict[str, Any]]:
        """The fields of `Matches` for each text. Reads are short, since they hold writers up."""
        with self._reading() as file:
            language, known = file.language, file.header.languages
        declined = [declining(text, known, "index") for text, _ in asked]
        taken = [pair for pair, reason in zip(asked, declined, strict=True) if not reason]
        analysed = profiles([Document("", text) for text, _ in taken], language)
        queries = list(zip(analysed, (subjects for _, subjects in taken), strict=True))
        found: deque[list[Match]] = deque()
        for at in range(0, len(queries), SIMD_BATCH):
            with self._reading() as file:
                stored = file, self._facets_of(file), self._vectors_of(file)
                found += nearest(*stored, queries[at : at + SIMD_BATCH], settings)
        return [{"similar": [] if reason else found.popleft(), **reason} for reason in declined]

    def cases_like(
        self, text: str, labels: Sequence[str], amount: Amount | None, most: int
    ) -> list[tuple[Case, str]]:
        """Cases with one of the `labels`: the `most` nearest in wording, and in the `amount`.

        Each comes with the opening of its facts.
        """
        with self._reading() as file:
            stored = file, self._facets_of(file), self._vectors_of(file)
            return shortlist(*stored, text, labels, amount, most)

    def stream(
        self, inputs: Any, *, model: Labeller | None = None, **search: Any
    ) -> Iterator[Matches | Unreadable]:
        """`similar` for each text, dict or record, in order. `model` supplies their subjects."""
        settings = Search.parse(search)
        check_labeller(model)

        def answered(chunk: list[Record]) -> list[Matches | Unreadable]:
            documents = [record for record in chunk if isinstance(record, Document)]
            answers: list[Any] = model.predict(documents) if model else [None] * len(documents)
            asked = [(d.text, _subjects(a)) for d, a in zip(documents, answers, strict=True)]
            found = iter(self._matches(asked, settings))
            return [
                with_metadata(Matches(id=record.id, **next(found)), record)
                if isinstance(record, Document)
                else record
                for record in chunk
            ]

        for answers in in_threads(answered, chunks(as_records(inputs, with_labels=False))):
            yield from answers

    def input_paths(self) -> list[str]:
        """The folders and files that it was updated from."""
        with self._reading() as file:
            return sync.input_paths({*file.header.folders}, file.column("SELECT file FROM sources"))

    def get(self, identifier: str) -> Entry | None:
        with self._reading() as file:
            number = file.find(identifier)
            return None if number is None else file.entry(number)

    def text(self, identifier: str) -> str | None:
        with self._reading() as file:
            number = file.find(identifier)
            return None if number is None else file.text(number)

    @contextmanager
    def store(
        self, model: Labeller | None = None, *, creating: bool = False
    ) -> Iterator[IndexStore]:
        """The index, locked for one writer."""
        with file_lock(self.path):
            if new := creating and not self.path.exists():
                create(self.path)
            try:
                with opened(self.path) as connection:
                    if format_of(connection) < FORMAT:
                        log.info("Upgrading %s to this version's format, once.", self.path)
                        make_private(self.path)
                        migrate(self.path, connection)
                    yield (store := IndexStore(self.path, connection, self._language, model))
                    store.reweigh()
            except DecisisError:
                if new and not len(self):
                    self.path.unlink()
                raise

    @contextmanager
    def _reading(self) -> Iterator[IndexFile]:
        with self._connected() as connection, connection:
            connection.execute("BEGIN")
            yield IndexFile(self.path, connection)

    @contextmanager
    def _connected(self, timeout: float = WAIT) -> Iterator[sqlite3.Connection]:
        """To the index in the current format. It is upgraded first, if need be in a copy."""
        with opened(self.path, timeout) as connection:
            if format_of(connection) < FORMAT and not _is_writable(self.path):
                with self._upgrading:
                    if not self._copy or self._copy.state != file_state(self.path):
                        self._copy = UpgradedCopy(self.path, connection)
                    copy = self._copy
                with copy.turn:
                    yield copy.connection
                return
            if format_of(connection) < FORMAT:
                with self._upgrading, self.store():
                    pass
            self._copy = None
            yield connection

    def _vectors_of(self, file: IndexFile) -> Vectors:
        with self._loading:
            if not self._vectors or self._vectors.revision != file.header.revision:
                self._vectors = Vectors.of(file)
            return self._vectors

    def _facets_of(self, file: IndexFile) -> Facets:
        with self._loading:
            if not self._facets or self._facets.revision != file.header.revision:
                self._facets = Facets(file)
            return self._facets


def _subjects(answer: Any) -> Subjects:
    return {s.label: s.score for s in (*answer.labels, *answer.runners_up)} if answer else {}


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)

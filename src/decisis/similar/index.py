"""An archive of decisions or cases in one file, to search, browse and keep up to date."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from decisis.corpus.reading.inputs import as_records
from decisis.corpus.reading.objects import as_items
from decisis.corpus.reading.settings import Reading
from decisis.corpus.records import Unreadable, chunks
from decisis.errors import DecisisError, InputError
from decisis.files import PathLike
from decisis.languages.catalogue import language_named
from decisis.references.finding import reference_features
from decisis.similar.analysis import check_labeller
from decisis.similar.entries import Entry, Labeller, Listing, Match, Matches, Paging, Search
from decisis.similar.indexer import NO_FILE, Indexer, Outcome
from decisis.similar.ranking import SHORTLIST_SIZE, Snapshot, matching_documents, rerank_by_subjects
from decisis.similar.store import create, fingerprint, transaction
from decisis.similar.sync import sync_files
from decisis.similar.vectors import count_terms
from decisis.similar.writer import Writer


class Index:
    """An index file. It is created when the first documents are added.

    Threads may share one, and it sees the changes that other processes make. `language` is for a
    new index, and is detected unless given.
    """

    def __init__(self, path: PathLike, *, language: str | None = None) -> None:
        self.path = Path(path)
        self._language = language_named(language) if language else None
        self._snapshot: Snapshot | None = None
        self._loading = threading.Lock()
        if self.path.exists():
            with transaction(self.path) as store:
                stored = store.header.pipeline and store.language
            if stored and self._language not in (None, stored):
                cause = f"{path} holds {stored.name} text. Give each language an index."
                raise InputError(cause, "wrong-language")

    @classmethod
    def open(cls, path: PathLike) -> "Index":
        """An index that must exist already."""
        with transaction(Path(path)):
            return cls(path)

    def __repr__(self) -> str:
        return f"Index({str(self.path)!r})"

    def __len__(self) -> int:
        with transaction(self.path) as store:
            return store.header.documents

    def __contains__(self, identifier: str) -> bool:
        return self.get(identifier) is not None

    @property
    def language(self) -> str:
        with transaction(self.path) as store:
            return store.language.code

    @property
    def holds_cases(self) -> bool:
        with transaction(self.path) as store:
            return store.header.cases

    def add(self, inputs: Any, *, model: Labeller | None = None, replace: bool = False) -> Outcome:
        """Add texts, dicts or records. After an error, none of them is added.

        `model` labels those that have no labels. An id that already belongs to a different document
        is an error, unless `replace` is set.
        """
        records = as_records(as_items(inputs))  # as_items makes a lone string a text, not a path
        with self._indexer(model, replace) as indexer:
            for _, failure in indexer.index_records((NO_FILE, record) for record in records):
                if failure:
                    raise InputError(failure.problem)
        return indexer.outcome

    def update(
        self,
        *sources: PathLike,
        model: Labeller | None = None,
        replace: bool = False,
        **reading: Any,
    ) -> Outcome:
        """Sync with files and folders: add what is new or changed, and drop what has gone.

        Unreadable input is listed in the outcome and does not stop the run. An interrupted run
        resumes where it stopped.
        """
        with self._indexer(model, replace) as indexer:
            sync_files(indexer, sources, Reading(**reading))
        return indexer.outcome

    def remove(self, *identifiers: str) -> None:
        """Wipe documents from the file. `update` will not bring the same texts back."""
        with transaction(self.path, writing=True) as store:
            writer = Writer(store)
            for identifier in dict.fromkeys(map(str, identifiers)):
                if not (stored := store.find(identifier)):
                    cause = f'{self.path} has no "{identifier}", so nothing was removed.'
                    raise InputError(cause, "bad-value")
                digest = fingerprint(identifier, store.text(stored.number))
                store.connection.execute("INSERT OR IGNORE INTO removed VALUES (?)", [digest])
                writer.delete(stored.number)
            writer.finish()

    def similar(
        self, text: str, *, subjects: Mapping[str, float] | None = None, **search: Any
    ) -> list[Match]:
        """The `top` documents nearest to a text, filtered by `label`, `area` and `provision`.

        `subjects` are a model's probabilities for the text, which refine the order.
        """
        if not isinstance(text, str):
            raise InputError("`similar` takes one text. For files, records or lists, use `stream`.")
        settings = Search.parse(search)
        with transaction(self.path) as store:
            with self._loading:
                if not self._snapshot or self._snapshot.revision != store.header.revision:
                    self._snapshot = Snapshot.of(store)
                snapshot = self._snapshot
            language = store.language
            [terms] = count_terms(language.tokenize([text]), reference_features([text], language))
            among = matching_documents(store, settings)
            nearest = snapshot.nearest(terms, max(SHORTLIST_SIZE, settings.top), among)
            entries = [store.entry(number) for number in nearest]
        labels = [entry.labels for entry in entries]
        scores = rerank_by_subjects([*nearest.values()], labels, subjects or {})
        ranked = sorted(zip(scores, entries, strict=True), key=lambda pair: -pair[0])
        return [
            Match(**entry.model_dump(exclude_unset=True), score=round(min(score, 1), 3))
            for score, entry in ranked[: settings.top]
        ]

    def stream(
        self, inputs: Any, *, model: Labeller | None = None, **search: Any
    ) -> Iterator[Matches | Unreadable]:
        """`similar` for each text, dict or record, in order. `model` supplies their subjects."""
        Search.parse(search)
        check_labeller(model)
        for chunk in chunks(as_records(inputs, with_labels=False)):
            answers: list[Any] = model.predict(chunk) if model else [None] * len(chunk)
            for record, answer in zip(chunk, answers, strict=True):
                if isinstance(record, Unreadable):
                    yield record
                else:
                    scored = [*answer.labels, *answer.runners_up] if answer else []
                    subjects = {s.label: s.score for s in scored}
                    found = self.similar(record.text, subjects=subjects, **search)
                    yield Matches(id=record.id, similar=found)

    def get(self, identifier: str) -> Entry | None:
        with transaction(self.path) as store:
            stored = store.find(identifier)
            return store.entry(stored.number) if stored else None

    def text(self, identifier: str) -> str | None:
        with transaction(self.path) as store:
            stored = store.find(identifier)
            return store.text(stored.number) if stored else None

    def browse(self, **paging: Any) -> Listing:
        """`limit` documents from `offset`, latest first, by `label`, `area` and `provision`."""
        settings = Paging.parse(paging)
        with transaction(self.path) as store:
            numbers = matching_documents(store, settings)
            if numbers is None:
                numbers = store.column("SELECT number FROM documents")
            shown = sorted(numbers, reverse=True)[settings.offset :][: settings.limit]
            return Listing(total=len(numbers), entries=[store.entry(number) for number in shown])

    def counts(self, kind: Literal["label", "area", "provision"] = "label") -> dict[str, int]:
        """How many documents have each label, area or provision, the most frequent first."""
        query = (
            "SELECT name, (SELECT count(*) FROM tags WHERE facet = number) AS n "
            "FROM facets WHERE kind = ? ORDER BY n DESC, name"
        )
        with transaction(self.path) as store:
            return dict(store.connection.execute(query, [kind]))

    @contextmanager
    def _indexer(self, model: Labeller | None, replace: bool) -> Iterator[Indexer]:
        new = not self.path.exists()
        if new:
            create(self.path)
        try:
            with transaction(self.path, writing=True) as store:
                indexer = Indexer(store, self._language, model, replace)
                yield indexer
                indexer.writer.finish()
        except DecisisError:
            if new and not len(self):
                self.path.unlink()
            raise

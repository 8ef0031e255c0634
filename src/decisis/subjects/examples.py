"""A training corpus as feature counts and a table of labels. The texts are not kept."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.records import Document, Source, chunks, has_very_long_text
from decisis.errors import InputError
from decisis.languages.catalogue import detect, language_named
from decisis.languages.language import Language
from decisis.learning.duplicates import near_duplicate_groups
from decisis.learning.estimator import digest
from decisis.learning.folds import stratified_folds
from decisis.learning.vocabulary import MIN_DOCUMENTS
from decisis.subjects.features import Features, count_features
from decisis.text.counts import Counts
from decisis.text.labels import commonest_spellings, label_key
from decisis.threads import in_threads

CHUNKS_FOR_DETECTION = 3  # the language is detected from these first chunks of documents
# From a chunk's texts and counts to the labels for which each must not serve as a negative.
Suspects = Callable[[Sequence[str], Counts], list[set[str]]]


class NothingToLearnError(InputError):
    """No document has a label."""


class Truth(IntEnum):
    """What is known of one label on one document."""

    UNKNOWN = 0
    PRESUMED_NO = 1  # a rule gave the document other labels, but rules miss some
    NO = 2
    YES = 3


@dataclass(frozen=True)
class Examples:
    """`truth` has a row for each document and a column for each label.

    `areas` index `area_names`, with -1 for none. The last `copies` rows come from augmentation;
    they are trained on but never scored. Near-duplicates and copies have the same number in
    `groups`, so that they share a fold and count once towards the vocabulary.
    """

    language: Language
    counts: list[Features]
    labels: list[str]
    truth: NDArray[np.int8]
    area_names: list[str]
    areas: NDArray[np.int64]
    groups: NDArray[np.int64]
    unlabelled: int
    data_hash: str
    copies: int = 0
    filtered: int = 0  # presumed negatives that the negative filter made unknown
    max_reference_words: int | None = None  # copies must be counted with the same limit

    def __len__(self) -> int:
        return len(self.truth)

    @property
    def positive(self) -> NDArray[np.bool_]:
        return self.truth == Truth.YES

    @property
    def known(self) -> NDArray[np.bool_]:
        return self.truth != Truth.UNKNOWN

    @property
    def original(self) -> NDArray[np.bool_]:
        return np.arange(len(self)) < len(self) - self.copies

    @property
    def vocabulary_groups(self) -> NDArray[np.int64] | None:
        """`groups`, except in a trial corpus that only repeats a text or two for each label."""
        distinct = (len(np.unique(self.groups[has_label])) for has_label in self.positive.T)
        return self.groups if any(count >= MIN_DOCUMENTS for count in distinct) else None

    def folds(self, count: int, seed: int) -> NDArray[np.int64]:
        return stratified_folds(self.positive, count, seed, self.groups)

    @classmethod
    def gather(
        cls,
        documents: Iterable[Document],
        language: str | None = None,
        suspects: Suspects | None = None,
        max_reference_words: int | None = None,
    ) -> "Examples":
        """Count the labelled documents, a chunk at a time on every core."""
        unlabelled = 0

        def labelled() -> Iterator[Document]:
            nonlocal unlabelled
            for document in documents:
                if has_labels(document):
                    yield document
                else:
                    unlabelled += 1

        detected, stream = with_language(labelled(), language)

        def counted(chunk: list[Document]) -> tuple[Features, list[Document], list[set[str]]]:
            texts = [document.text for document in chunk]
            counts = count_features(texts, detected, max_reference_words).memory_mapped()
            hashed = [replace(d, text=digest(d.text), subject=None) for d in chunk]
            return counts, hashed, suspects(texts, counts) if suspects else []

        counts, hashed, suspected = [], [], []
        for chunk_counts, chunk, names in in_threads(counted, chunks(stream), has_very_long_text):
            counts.append(chunk_counts)
            hashed += chunk
            suspected += names
        labels, truth = _truth_table(hashed)
        if not labels:
            raise NothingToLearnError(
                f"There is nothing to learn: none of the {len(hashed) + unlabelled:,} documents "
                "has a label. Give them labels, or a taxonomy whose rules match their subject "
                "phrases.",
                "no-labels",
                "labels_column",
                "If the labels are in another column, name it with {}.",
            )
        filtered = _filter_negatives(truth, labels, suspected)
        area_names = sorted(commonest_spellings(d.area for d in hashed if d.area).values())
        return cls(
            language=detected,
            counts=counts,
            labels=labels,
            truth=truth,
            area_names=area_names,
            areas=area_indices(hashed, area_names),
            groups=near_duplicate_groups(counts),
            unlabelled=unlabelled,
            data_hash=digest(*(d.text for d in hashed), *labels, truth.tobytes().decode()),
            filtered=filtered,
            max_reference_words=max_reference_words,
        )


def has_labels(document: Document) -> bool:
    """An unlabelled document is left out of training, not taken as every label's negative."""
    return bool(document.labels or document.complete)


def with_language(
    documents: Iterable[Document], name: str | None
) -> tuple[Language, Iterator[Document]]:
    """The named or else detected language, and the documents, since detection reads some."""
    if name:
        return language_named(name), iter(documents)
    stream = chunks(documents)
    first = list(chain(*islice(stream, CHUNKS_FOR_DETECTION)))
    return _language_of(first), chain(first, chain.from_iterable(stream))


def area_indices(documents: Sequence[Document], names: Sequence[str]) -> NDArray[np.int64]:
    """Each document's area as an index in `names`, or -1 if it has none of them."""
    indices = {label_key(name): index for index, name in enumerate(names)}
    return np.array([indices.get(label_key(d.area or ""), -1) for d in documents], np.int64)


def _language_of(documents: Sequence[Document]) -> Language:
    stated = [d.language for d in documents if d.language]
    if stated:
        return language_named(max(stated, key=stated.count))
    return detect([document.text for document in documents])


def _truth_table(documents: Sequence[Document]) -> tuple[list[str], NDArray[np.int8]]:
    spellings = commonest_spellings(name for d in documents for name in d.label_names)
    labels = sorted(spellings.values())
    columns = {label_key(name): column for column, name in enumerate(labels)}
    truth = np.zeros((len(documents), len(labels)), np.int8)
    for row, document in zip(truth, documents, strict=True):
        if document.complete:
            row[:] = Truth.NO
        elif any(label.source == Source.RULE and label.applies for label in document.labels):
            row[:] = Truth.PRESUMED_NO
        for label in sorted(document.labels, key=lambda label: list(Source).index(label.source)):
            outranked = document.complete and label.source == Source.RULE
            if (column := columns.get(label_key(label.name))) is not None and not outranked:
                row[column] = Truth.YES if label.applies else Truth.NO
    return labels, truth


def _filter_negatives(
    truth: NDArray[np.int8], labels: Sequence[str], suspected: Sequence[set[str]]
) -> int:
    """A "no" that was only presumed becomes unknown; one that a person stated stands."""
    columns = {name: column for column, name in enumerate(labels)}
    suspect = np.zeros(truth.shape, bool)
    for row, names in enumerate(suspected):
        suspect[row, [columns[name] for name in names if name in columns]] = True
    suspect &= truth == Truth.PRESUMED_NO
    truth[suspect] = Truth.UNKNOWN
    return int(suspect.sum())

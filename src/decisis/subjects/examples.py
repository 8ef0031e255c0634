"""A training corpus as feature counts and a table of labels. The texts are not kept."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property, partial
from hashlib import sha256
from itertools import chain, count, islice
from math import inf
from typing import TypeVar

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
from decisis.processes import NOTHING, in_processes
from decisis.subjects.features import Features, count_features
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.text.counts import Counts
from decisis.text.labels import commonest_spellings, label_key
from decisis.threads import in_threads

T = TypeVar("T")
CHUNKS_FOR_DETECTION = 3  # the language is detected from these first chunks of documents
CHUNKS_FOR_WORKER = 40  # so many repay the start of a process; finding references is Python
MAX_UNLABELLED = 10_000  # documents; an even sample of so many shows how an archive uses words
LEVEL_SHOWN_BY = 20  # labelled documents; so many show how deep in a hierarchy the labels go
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

    `sample` has the counts of some or all of the `unlabelled` documents. With a `taxonomy`,
    `labels` include those that no document has.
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
    sample: list[Features] = field(default_factory=list)
    sample_groups: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    taxonomy: Taxonomy | None = None

    def __len__(self) -> int:
        return len(self.truth)

    @cached_property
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
        """The rows' and the sample's groups, or None if a trial corpus repeats a text or two."""
        distinct = (len(np.unique(self.groups[has_label])) for has_label in self.positive.T)
        if len(np.unique(self.sample_groups)) >= MIN_DOCUMENTS or any(
            count >= MIN_DOCUMENTS for count in distinct
        ):
            return np.concatenate([self.groups, self.sample_groups])
        return None

    def folds(self, count: int, seed: int) -> NDArray[np.int64]:
        return stratified_folds(self.positive, count, seed, self.groups)

    @classmethod
    def gather(
        cls,
        documents: Iterable[Document],
        language: str | None = None,
        suspects: Suspects | None = None,
        max_reference_words: int | None = None,
        *,
        with_unlabelled: bool = False,
        taxonomy: Taxonomy | None = None,
    ) -> "Examples":
        """Count the documents, a chunk at a time on every core.

        With `with_unlabelled` those without labels are sampled, and `taxonomy` adds its labels.
        """
        sampler = _Sampler(MAX_UNLABELLED if with_unlabelled else 0)
        sampled: dict[int, tuple[Features, str]] = {}
        detected, stream = with_language(documents, language)

        counted = partial(_counted, detected.code, max_reference_words, suspects)
        parts = sampler.chunks(stream)
        results = (
            in_threads(partial(counted, None), parts, has_very_long_text)
            if suspects
            else in_processes(counted, NOTHING, parts, CHUNKS_FOR_WORKER, has_very_long_text)
        )

        counts, hashed, suspected = [], [], []
        numbers = count()
        for chunk_counts, chunk, names in results:
            chunk_counts = chunk_counts.memory_mapped()
            if has_labels(chunk[0]):
                counts.append(chunk_counts)
                hashed += chunk
                suspected += names
            else:
                sampled[next(numbers)] = chunk_counts, digest(*(d.text for d in chunk))
                sampled = sampler.still_wanted(sampled)
        sample = [chunk_counts for chunk_counts, _ in sampled.values()]
        labels, truth = _truth_table(hashed, taxonomy if with_unlabelled else None)
        if not labels or not (counts or sample):
            raise NothingToLearnError(
                f"There is nothing to learn: none of the {len(hashed) + sampler.seen:,} documents "
                "has a label. Give them labels, or a taxonomy"
                + ("." if with_unlabelled else " whose rules match their subject phrases."),
                "no-labels",
                "labels_column",
                "If the labels are in another column, name it with {}.",
            )
        filtered = _filter_negatives(truth, labels, suspected)
        area_names = sorted(commonest_spellings(d.area for d in hashed if d.area).values())
        groups = near_duplicate_groups(counts + sample)
        texts = [*(d.text for d in hashed), *(hashes for _, hashes in sampled.values())]
        return cls(
            language=detected,
            counts=counts,
            labels=labels,
            truth=truth,
            area_names=area_names,
            areas=area_indices(hashed, area_names),
            groups=groups[: len(hashed)],
            unlabelled=sampler.seen,
            data_hash=digest(*texts, *labels, sha256(truth.data).hexdigest()),
            filtered=filtered,
            max_reference_words=max_reference_words,
            sample=sample,
            sample_groups=groups[len(hashed) :],
            taxonomy=taxonomy,
        )


def _counted(
    language: str, limit: int | None, suspects: Suspects | None, _: object, chunk: list[Document]
) -> tuple[Features, list[Document], list[set[str]]]:
    """Also the documents with a hash for their text."""
    texts = [document.text for document in chunk]
    counts = count_features(texts, language_named(language), limit)
    hashed = [replace(d, text=digest(d.text), subject=None) for d in chunk]
    return counts, hashed, suspects(texts, counts) if suspects else []


class _Sampler:
    """Chunks of labelled documents, and chunks of an even sample of the unlabelled ones.

    The archive's size is not known ahead. So each time that the sample outgrows `most` documents,
    every other chunk of it is dropped, and half as many are taken from then on.
    """

    def __init__(self, most: int) -> None:
        self.seen = 0  # unlabelled documents
        self._most, self._step = most, 1
        self._taken: list[tuple[int, int]] = []  # each chunk's place among all, and its size

    def chunks(self, documents: Iterable[Document]) -> Iterator[list[Document]]:
        for place, chunk in enumerate(chunks(documents)):
            if labelled := [document for document in chunk if has_labels(document)]:
                yield labelled
            unlabelled = [document for document in chunk if not has_labels(document)]
            self.seen += len(unlabelled)
            if self._most and unlabelled and place % self._step == 0:
                self._taken.append((place, len(unlabelled)))
                if sum(size for at, size in self._taken if at % self._step == 0) > self._most:
                    self._step *= 2
                yield unlabelled

    def still_wanted(self, by_number: dict[int, T]) -> dict[int, T]:
        """The keys number the unlabelled chunks in the order that they were yielded."""
        return {n: value for n, value in by_number.items() if self._taken[n][0] % self._step == 0}


def has_labels(document: Document) -> bool:
    """An unlabelled document is not taken as every label's negative."""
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


def _label_names(documents: Sequence[Document], taxonomy: Taxonomy | None) -> list[str]:
    """The documents' labels, and the taxonomy's others down to the level that the documents use."""
    names = set(commonest_spellings(name for d in documents for name in d.label_names).values())
    if taxonomy:
        deepest = deepest_level(documents, taxonomy)
        names |= {
            s.name for s in taxonomy.labels if not s.other and taxonomy.depth(s.name) <= deepest
        }
    return sorted(names)


def deepest_level(documents: Iterable[Document], taxonomy: Taxonomy) -> float:
    """Editors who give only headings want no sub-headings, and say nothing about them."""
    given = [names for document in documents if (names := document.label_names)]
    if len(given) < LEVEL_SHOWN_BY:
        return inf
    return max(map(taxonomy.depth, {name for names in given for name in names}))


def _truth_table(
    documents: Sequence[Document], taxonomy: Taxonomy | None
) -> tuple[list[str], NDArray[np.int8]]:
    labels = _label_names(documents, taxonomy)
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
    if not suspected:
        return 0
    suspect = np.zeros(truth.shape, bool)
    for row, names in enumerate(suspected):
        suspect[row, [columns[name] for name in names if name in columns]] = True
    suspect &= truth == Truth.PRESUMED_NO
    truth[suspect] = Truth.UNKNOWN
    return int(suspect.sum())

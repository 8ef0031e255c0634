"""A training corpus as feature counts and a table of labels. The texts are not kept."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from hashlib import sha256
from itertools import count

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.records import Document, has_very_long_text
from decisis.errors import InputError
from decisis.languages.catalogue import language_named, with_language
from decisis.languages.language import Language
from decisis.learning.duplicates import near_duplicate_groups
from decisis.learning.folds import stratified_folds
from decisis.learning.hashes import digest
from decisis.learning.vocabulary import MIN_DOCUMENTS
from decisis.parallel.processes import NOTHING, in_processes
from decisis.parallel.threads import in_threads
from decisis.subjects.features import Features, count_features
from decisis.subjects.sampling import Sampler
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.subjects.truth import Truth, filter_negatives, has_labels, truth_table
from decisis.text.counts import Counts
from decisis.text.labels import commonest_spellings, label_key

CHUNKS_FOR_WORKER = 40  # so many repay the start of a process; finding references is Python
MAX_UNLABELLED = 10_000  # documents; an even sample of so many shows how an archive uses words
YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?=\d{4}|\D|$)")  # alone, or in a date of any form
# From a chunk's texts and counts to the labels for which each must not serve as a negative.
Suspects = Callable[[Sequence[str], Counts], list[set[str]]]


class NothingToLearnError(InputError):
    """No document has a label."""


@dataclass(frozen=True)
class Examples:
    """`truth` has a row for each document and a column for each label.

    `areas` index `area_names`, with -1 for none. `years` are 0 where unknown. The last `copies`
    rows come from augmentation; they are trained on but never scored. Near-duplicates and copies
    have the same number in `groups`, so that they share a fold and count once in the vocabulary.

    `sample` has the counts of some or all of the `unlabelled` documents. With a `taxonomy`,
    `labels` include those that no document has.
    """

    language: Language
    counts: list[Features]
    labels: list[str]
    truth: NDArray[np.int8]
    area_names: list[str]
    areas: NDArray[np.int64]
    years: NDArray[np.int64]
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
        sampler = Sampler(MAX_UNLABELLED if with_unlabelled else 0)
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
        labels, truth = truth_table(hashed, taxonomy if with_unlabelled else None)
        if not labels or not (counts or sample):
            raise NothingToLearnError(
                f"There is nothing to learn: none of the {len(hashed) + sampler.seen:,} documents "
                "has a label. Give them labels, or a taxonomy"
                + ("." if with_unlabelled else " whose rules match their subject phrases."),
                "no-labels",
                "labels_column",
                "If the labels are in another column, name it with {}.",
            )
        filtered = filter_negatives(truth, labels, suspected)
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
            years=np.array(list(map(_year, hashed)), np.int64),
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


def area_indices(documents: Sequence[Document], names: Sequence[str]) -> NDArray[np.int64]:
    """Each document's area as an index in `names`, or -1 if it has none of them."""
    indices = {label_key(name): index for index, name in enumerate(names)}
    return np.array([indices.get(label_key(d.area or ""), -1) for d in documents], np.int64)


def _year(document: Document) -> int:
    found = YEAR.search(f"{document.date} {document.year}")
    return int(found[0]) if found else 0

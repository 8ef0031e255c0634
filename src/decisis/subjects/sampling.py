"""Keeping a sample of an archive's documents as they stream by."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

from decisis.corpus.records import Document, chunks
from decisis.subjects.truth import has_labels
from decisis.text.labels import label_key

T = TypeVar("T")


class Sampler:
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


class FirstTexts:
    """Keeps each label's first few texts, by their row in `Examples`, as the documents stream by.

    With `only_rare`, a label's texts are dropped once it has `most` documents.
    """

    def __init__(self, most: int, only_rare: bool = False) -> None:
        self._most, self._only_rare = most, only_rare
        self.texts: dict[str, dict[int, str]] = defaultdict(dict)  # by label key

    def watch(self, documents: Iterable[Document]) -> Iterator[Document]:
        seen: Counter[str] = Counter()
        row = 0
        for document in documents:
            for key in {label_key(name) for name in document.label_names}:
                seen[key] += 1
                if self._only_rare and seen[key] >= self._most:
                    self.texts.pop(key, None)
                elif seen[key] <= self._most:
                    self.texts[key][row] = document.text
            row += has_labels(document)
            yield document

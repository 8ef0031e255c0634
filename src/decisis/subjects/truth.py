"""What is known of each label on each document."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from math import inf

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.records import Document, Source
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.text.labels import commonest_spellings, label_key

LEVEL_SHOWN_BY = 20  # labelled documents; so many show how deep in a hierarchy the labels go


class Truth(IntEnum):
    """What is known of one label on one document."""

    UNKNOWN = 0
    PRESUMED_NO = 1  # a rule gave the document other labels, but rules miss some
    NO = 2
    YES = 3


def has_labels(document: Document) -> bool:
    """An unlabelled document is not taken as every label's negative."""
    return bool(document.labels or document.complete)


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


def truth_table(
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
        for label in sorted(document.labels, key=lambda label: label.source.rank):
            outranked = document.complete and label.source == Source.RULE
            if (column := columns.get(label_key(label.name))) is not None and not outranked:
                row[column] = Truth.YES if label.applies else Truth.NO
    return labels, truth


def filter_negatives(
    truth: NDArray[np.int8], labels: Sequence[str], suspected: Sequence[set[str]]
) -> int:
    """A "no" that was only presumed becomes unknown; one that a person stated stands."""
    if not suspected:
        return 0
    columns = {name: column for column, name in enumerate(labels)}
    suspect = np.zeros(truth.shape, bool)
    for row, names in enumerate(suspected):
        suspect[row, [columns[name] for name in names if name in columns]] = True
    suspect &= truth == Truth.PRESUMED_NO
    truth[suspect] = Truth.UNKNOWN
    return int(suspect.sum())

"""From scores to the labels that a model gives."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from decisis.subjects.hierarchy import Hierarchy
from decisis.subjects.method import Thresholds
from decisis.subjects.settings import SubjectOptions
from decisis.subjects.sparse import row_parts

# If a document's area rules out its real subject, the best remaining label scores below this.
MIN_FORCED_SCORE = 0.01


def select_labels(
    scores: NDArray[Any], method: Thresholds, options: SubjectOptions, hierarchy: Hierarchy
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """For each document, the best few labels of those that reach their threshold.

    Also returns the scores, in which no label is below a descendant, and those too deep are 0.
    """
    shallow = hierarchy.depths <= (options.depth or np.inf)
    scores = hierarchy.raised(scores) * shallow
    passing = scores >= (method.thresholds if options.threshold is None else options.threshold)
    passing &= shallow
    if method.always_labels and options.threshold is None:
        best = np.arange(len(scores)), scores.argmax(axis=1)
        passing[best] |= scores[best] >= MIN_FORCED_SCORE
    passing = hierarchy.raised(passing) & shallow
    for row in np.flatnonzero(passing.sum(axis=1) > options.max_labels):
        labels = np.flatnonzero(passing[row])
        ranked = labels[np.lexsort((hierarchy.depths[labels], -scores[row, labels]))]
        passing[row] = False
        passing[row, _first_chains(ranked.tolist(), hierarchy, options.max_labels)] = True
    return scores, passing & shallow


def select_sparse(scores: csr_array, method: Thresholds, hierarchy: Hierarchy) -> csr_array:
    """`select_labels` with the default options, for any number of documents."""
    chunks = (scores[part].toarray() for part in row_parts(scores.shape[0]))
    chosen = (select_labels(chunk, method, SubjectOptions(), hierarchy)[1] for chunk in chunks)
    return vstack([csr_array(chunk) for chunk in chosen], "csr")


def _first_chains(ranked: Iterable[int], hierarchy: Hierarchy, most: int) -> list[int]:
    """The first labels that make `most` chains. Each chain ends in one narrowest label."""
    given: set[int] = set()
    narrowest: set[int] = set()
    for label in ranked:
        others = narrowest - hierarchy.ancestors[label]
        if label not in given and len(others) < most:
            narrowest = others | {label}
            given |= {label, *hierarchy.ancestors[label]}
    return list(given)

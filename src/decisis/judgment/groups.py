"""The training cases that must share a fold: one case's defendants, its appeal and its copies."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.records import Case
from decisis.judgment.hyperparameters import Training
from decisis.learning.duplicates import linked_groups, near_duplicate_groups
from decisis.text.counts import Counts


def case_groups(ngrams: Sequence[Counts], cases: Sequence[Case] = ()) -> NDArray[np.int64]:
    """Each case's group. A trial corpus, which only varies a few texts, is not merged into them."""
    related = _related(cases) if cases else np.arange(sum(map(len, ngrams)))
    groups = near_duplicate_groups(ngrams, related)
    one_of_each = groups[np.unique(related, return_index=True)[1]]
    if np.median(np.bincount(one_of_each)[one_of_each]) > Training.max_copies:
        groups = related
    return groups if len(np.unique(groups)) >= Training.folds else np.arange(len(related))


def _related(cases: Sequence[Case]) -> NDArray[np.int64]:
    """The same number for the cases that share an id or a case number."""
    first: dict[str, int] = {}
    links = [
        (row, first.setdefault(key, row))
        for row, case in enumerate(cases)
        for key in (*case.numbers, case.id)
    ]
    return linked_groups(np.array(links).T, len(cases))

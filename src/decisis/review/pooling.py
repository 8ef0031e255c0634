"""The pool: the documents that the queue of a mostly unlabelled archive chooses among.

It is stored with the model's scores and latent projections, so that an update reads no text.
"""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Row

from decisis.corpus.records import Document, Source
from decisis.subjects.active_learning import Pool

MAX_SIZE, MIN_SIZE = 5000, 1000  # documents
MAX_CELLS = 5_000_000  # documents × labels
PROJECTION_TYPE = np.float16


def choose_pool(known: Mapping[str, Document], audit_set: set[str], labels: int) -> dict[str, bool]:
    """The keys of the audit set and of even samples of the others, or none if most have labels.

    A key's value is false if the model was trained on the document, and so is not to ask about it.
    """
    unlabelled = {
        key
        for key, document in known.items()
        if not document.complete and all(x.source == Source.EDITOR for x in document.labels)
    }
    if 2 * len(unlabelled) <= len(known):
        return {}
    size = min(MAX_SIZE, max(MIN_SIZE, MAX_CELLS // labels))
    # Keys are hashes, so their order is a random one.
    learnt = sorted(known.keys() - unlabelled - audit_set)[:MIN_SIZE]
    waiting = [*sorted(unlabelled - audit_set)[:size], *(audit_set & known.keys())]
    return dict.fromkeys(learnt, False) | dict.fromkeys(waiting, True)


def pool_row(
    key: str, area: str | None, projection: NDArray[np.float32], scores: dict[str, float] | None
) -> dict[str, Any]:
    """`scores` are by label id. A document that the model was trained on has none."""
    packed = projection.astype(PROJECTION_TYPE).tobytes()
    return {"key": key, "area": area, "direction": packed, "scores": scores}


def read_pool(
    rows: Sequence[Row[Any]], column_of: Mapping[str, int], labels: int, trained_on: int
) -> Pool:
    is_open = np.array([row.scores is not None for row in rows])
    scores = np.zeros((is_open.sum(), labels), np.float32)
    for row, stored in zip(scores, compress(rows, is_open), strict=True):
        row[[column_of[label] for label in stored.scores]] = list(stored.scores.values())
    packed = np.frombuffer(b"".join(row.direction for row in rows), PROJECTION_TYPE)
    projections = packed.reshape(len(rows), -1).astype(np.float32)
    return Pool(scores, projections[is_open], trained_on, projections[~is_open])

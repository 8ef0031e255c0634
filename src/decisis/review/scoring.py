"""Scoring the documents under review with models that were not trained on them.

A model agrees with its training labels, so its own scores would hide the wrong ones. Labelled
documents therefore get cross-validated scores, and the others ordinary predictions.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.records import Document, Source
from decisis.progress import log, track
from decisis.review.audit import audit_keys
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import stored_documents
from decisis.review.entries import current_verdicts
from decisis.review.pooling import choose_pool
from decisis.review.priorities import MIN_SCORE, Priorities
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.training import retrained
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.decisions import select_labels
from decisis.subjects.settings import SubjectOptions
from decisis.subjects.sparse import ROWS_AT_ONCE, row_parts
from decisis.subjects.truth import Truth, has_labels
from decisis.text.labels import label_key

MAX_LABELS = 12  # scored for each document; an editor is shown fewer
PLACES = 32  # labels kept for each document, with those that it states and their ancestors


class PoolDocument(NamedTuple):
    area: str | None
    projection: NDArray[np.float32]  # in the model's latent space
    is_open: bool  # otherwise the model was trained on it, and only its projection is of use


@dataclass(frozen=True)
class DocumentScores(Priorities):
    """`keys` name the rows of the matrices, and `labels` the `columns`. `model` gave the scores.

    `pool` has a sample of the rows, if most rows are unlabelled.
    """

    keys: list[str]
    labels: list[str]
    model: SubjectClassifier
    pool: dict[int, PoolDocument]


def score_documents(
    database: ReviewDatabase, model: SubjectClassifier, resolver: SubjectResolver
) -> DocumentScores:
    audit_set = audit_keys(database)
    with database.reading() as connection:
        verdicts = current_verdicts(connection)
    known = {
        key: replace(resolver.with_verdicts_and_rules(document, verdicts.get(key)), text="")
        for key, document in stored_documents(database)
    }
    labelled = {k for k, d in known.items() if has_labels(d) and k not in audit_set}

    def texts(wanted: set[str], order: list[str]) -> Iterator[Document]:
        """Stream the `wanted` documents with their text, appending their keys to `order`."""
        for key, document in stored_documents(database):
            if key in wanted:
                wanted.remove(key)
                order.append(key)
                yield replace(known[key], text=document.text)

    keys: list[str] = []
    if len(labelled) < model.header.counts["documents"] / 2:
        # Most of its training data is not here, so the model has seen few of these documents.
        log.warning("To retrain from the page, queue the model's training corpus as well.")
    elif labelled:
        unlabelled = texts({key for key, document in known.items() if not has_labels(document)}, [])
        model = retrained(model, chain(texts(labelled, keys), unlabelled))
    labels = list(model.names_.values())
    column_of = {label_key(name): column for column, name in enumerate(labels)}

    def all_scores() -> Iterator[NDArray[np.float32]]:
        """A few rows at a time, since documents × labels may not fit in memory."""
        for part in row_parts(len(keys)) if keys else ():
            yield model.cross_validated_[part].toarray()
        unscored = texts(known.keys() - set(keys), keys)
        answers = track(
            model.pairs(unscored, threshold=MIN_SCORE, max_labels=MAX_LABELS), "Scoring"
        )
        while batch := list(islice(answers, ROWS_AT_ONCE)):
            scores = np.zeros((len(batch), len(labels)), np.float32)
            for row, (_, answer) in zip(scores, batch, strict=True):
                for scored in answer.labels:
                    if (column := column_of.get(label_key(scored.label))) is not None:
                        row[column] = scored.score
            yield scores

    parts, first = [], 0
    for scores in all_scores():
        truth, decided = np.zeros(scores.shape, np.int8), np.zeros(scores.shape, bool)
        for row, key in enumerate(keys[first : (first := first + len(scores))]):
            truth[row] = Truth.NO if known[key].complete else Truth.UNKNOWN
            decided[row] = key in verdicts and verdicts[key].complete
            for name, label in known[key].labels_by_name.items():
                if (column := column_of.get(label_key(name))) is not None:
                    truth[row, column] = Truth.YES if label.applies else Truth.NO
                    decided[row, column] |= label.source == Source.EDITOR
        scores, predicted = select_labels(scores, model.method_, SubjectOptions(), model.hierarchy_)
        relevance = scores + predicted + 2 * (truth == Truth.YES)
        columns = np.argsort(-relevance, axis=1, kind="stable")[:, :PLACES]
        kept = (np.take_along_axis(m, columns, axis=1) for m in (scores, truth, decided, predicted))
        parts.append((*kept, columns.copy()))
    matrices = list(map(np.vstack, zip(*parts, strict=True)))

    pool = {}
    if model.method_.space:
        order: list[str] = []
        is_open = choose_pool(known, audit_set, len(labels))
        projections = model.projections(texts(set(is_open), order))
        row_of = {key: row for row, key in enumerate(keys)}
        pool = {
            row_of[key]: PoolDocument(known[key].area, projection, is_open[key])
            for key, projection in zip(order, projections, strict=True)
        }
    return DocumentScores(*matrices, keys, labels, model, pool)  # type: ignore[call-arg, arg-type]

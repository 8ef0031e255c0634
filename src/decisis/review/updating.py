"""Taking verdicts into the suggestions and the order of the queue, while editors work.

It applies where most documents have no labels. The model file is not changed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, Row, delete, func, insert, select, update

from decisis.corpus.records import Document
from decisis.parallel.blas import serial_blas
from decisis.review.database import ReviewDatabase
from decisis.review.entries import SETTLED, current_verdicts
from decisis.review.pooling import read_pool
from decisis.review.priorities import MIN_SCORE, unlabelled_reason
from decisis.review.progress import add_checkpoint
from decisis.review.schema import audit, entries, holds, pool, queue, scorer, suggestions
from decisis.review.subject_resolver import SubjectResolver
from decisis.subjects.active_learning import Pool
from decisis.subjects.decisions import select_labels
from decisis.subjects.hierarchy import Hierarchy
from decisis.subjects.settings import SubjectOptions
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.subjects.truth import deepest_level

UPDATE_EVERY = 5  # verdicts
MAX_SUGGESTIONS = 12  # kept for each document, beside those that are ticked
NEW_LABEL_THRESHOLD = 0.3  # for a subject that editors have added since the queue was filled


@dataclass(frozen=True)
class _Thresholds:
    thresholds: NDArray[np.float32]
    always_labels: bool


@dataclass(frozen=True)
class _Rescored:
    """The pool after the verdicts so far. `keys` name the matrices' rows, and `ids` the columns."""

    pool: Pool
    keys: list[str]
    ids: list[str]
    reasons: list[str]  # for asking about each label
    scores: NDArray[np.float32]
    predicted: NDArray[np.bool_]

    def suggestions(self, row: int) -> Iterator[dict[str, Any]]:
        scores, predicted = self.scores[row], self.predicted[row]
        likely = np.flatnonzero(predicted | (scores >= MIN_SCORE))
        for place, column in enumerate(likely[np.argsort(-scores[likely])].tolist()):
            score, asserted = float(scores[column]), bool(predicted[column])
            if asserted or place < MAX_SUGGESTIONS:
                values = {"score": score, "asserted": asserted, "worth": score}
                yield values | self.question(row, column)

    def question(self, row: int, column: int) -> dict[str, Any]:
        return {"key": self.keys[row], "label": self.ids[column], "reason": self.reasons[column]}


def update_if_due(database: ReviewDatabase, resolver: SubjectResolver) -> None:
    since = entries.c.number > select(scorer.c.last_entry).scalar_subquery()
    news = select(func.count()).where(since, entries.c.kind != "skip", select(pool.c.key).exists())
    with database.reading() as connection:
        if connection.execute(news).scalar_one() < UPDATE_EVERY:
            return
    with database.writing() as connection:
        if connection.execute(news).scalar_one() >= UPDATE_EVERY:  # unless a colleague was first
            update_queue(connection, resolver)


@serial_blas(with_scipy=False)
def update_queue(connection: Connection, resolver: SubjectResolver) -> None:
    """Score the pool anew, and give the places of the waiting documents to the best questions."""
    last = connection.scalar(select(func.max(entries.c.number))) or 0
    connection.execute(update(scorer).values(last_entry=last))
    if not (scored := _rescore(connection, resolver)):
        return
    # A document that an editor has open, or has settled, keeps its place and its suggestions.
    taken = select(entries.c.key).where(SETTLED).union(select(holds.c.key))
    keys = scored.keys
    kept, in_audit = (
        np.isin(keys, list(connection.scalars(query))) for query in (taken, select(audit.c.key))
    )
    free = (queue.c.reason != "audit") & queue.c.key.not_in(taken)
    ranks = list(connection.scalars(select(queue.c.rank).where(free).order_by(queue.c.rank)))
    questions = scored.pool.questions(scored.scores, kept & ~in_audit, ~kept & ~in_audit)
    chosen = list(islice(questions, len(ranks)))
    replaced = select(queue.c.key).where(free).order_by(queue.c.rank).limit(len(chosen))
    new_keys = [keys[row] for row, _ in chosen]
    connection.execute(delete(queue).where(queue.c.key.in_(replaced) | queue.c.key.in_(new_keys)))
    shown = [*(row for row, _ in chosen), *np.flatnonzero(in_audit & ~kept).tolist()]
    connection.execute(delete(suggestions).where(suggestions.c.key.in_([keys[r] for r in shown])))

    places = [scored.question(*c) | {"rank": r} for r, c in zip(ranks, chosen, strict=False)]
    suggested = [values for row in shown for values in scored.suggestions(row)]
    for table, values in (queue, places), (suggestions, suggested):
        if values:
            connection.execute(insert(table), values)
    answers = {
        keys[row]: list(compress(scored.ids, scored.predicted[row]))
        for row in np.flatnonzero(in_audit)
    }
    add_checkpoint(connection, answers)


def _rescore(connection: Connection, resolver: SubjectResolver) -> _Rescored | None:
    """None if all of the pool's open documents have been withdrawn."""
    state = connection.execute(select(scorer)).one()
    stored = connection.execute(select(pool).order_by(pool.c.key)).all()
    if not (rows := [row for row in stored if row.scores is not None]):
        return None
    row_of, taxonomy = {row.key: number for number, row in enumerate(rows)}, resolver.taxonomy
    in_pool = entries.c.key.in_(select(pool.c.key)) & entries.c.key.not_in(select(audit.c.key))
    judged = {
        row_of[key]: resolver.with_verdicts_and_rules(Document(key, ""), current)
        for key, current in current_verdicts(connection, in_pool).items()
        if key in row_of
    }

    by_id = {label: resolver.current_name(label, name) for label, name in state.names.items()}
    added = (name for document in judged.values() for name in document.label_names)
    columns = {name: i for i, name in enumerate(dict.fromkeys([*by_id.values(), *added]))}
    names, column_of = list(columns), {label: columns[name] for label, name in by_id.items()}
    thresholds = np.full(len(names), NEW_LABEL_THRESHOLD, np.float32)
    thresholds[[column_of[label] for label in state.thresholds]] = list(state.thresholds.values())

    documents = read_pool(stored, column_of, len(names), state.trained_on)
    targets = _targets(list(judged.values()), columns, taxonomy)
    whole = np.array([document.complete for document in judged.values()], bool)
    scores = documents.updated(np.array(list(judged), int), targets, whole)
    none_given = (whole & ~(targets == 1).any(axis=1)).any()
    if taxonomy:
        scores *= _allowed(rows, names, taxonomy, deepest_level(judged.values(), taxonomy))
    raised, predicted = select_labels(
        scores * (scores >= MIN_SCORE),  # passing every score up a large hierarchy is slow
        _Thresholds(thresholds, state.always_labels and not none_given),
        SubjectOptions(),
        Hierarchy.of(names, taxonomy),
    )
    reasons = [unlabelled_reason(count) for count in (targets == 1).sum(axis=0)]
    ids = list(map(resolver.id_of, names))
    return _Rescored(documents, list(row_of), ids, reasons, np.maximum(scores, raised), predicted)


def _targets(
    documents: Sequence[Document], columns: dict[str, int], taxonomy: Taxonomy | None
) -> NDArray[np.float32]:
    """Editors who have given only headings so far have not rejected the sub-headings."""
    depths = {name: taxonomy.depth(name) if taxonomy else 1 for name in columns}
    deepest = max((depths[name] for d in documents for name in d.label_names), default=inf)
    unstated = np.where(np.array(list(depths.values())) <= deepest, 0, np.nan)
    targets = np.full((len(documents), len(columns)), np.nan, np.float32)
    for row, document in zip(targets, documents, strict=True):
        if document.complete:
            row[:] = unstated
        for name, label in document.labels_by_name.items():
            if name in columns:
                row[columns[name]] = label.applies
    return targets


def _allowed(
    rows: Sequence[Row[Any]], names: Sequence[str], taxonomy: Taxonomy, deepest: float
) -> NDArray[np.bool_]:
    """By document and label: whether it is of the document's area, and of a level in use."""
    subjects, areas = list(map(taxonomy.find, names)), {row.area for row in rows}
    in_use = np.array([taxonomy.depth(name) <= deepest for name in names])
    by_area = {
        area: in_use & [not s or taxonomy.allows(s, area) for s in subjects] for area in areas
    }
    return np.array([by_area[row.area] for row in rows])

"""Taking verdicts into the suggestions and the order of the queue, while editors work.

It applies where most documents have no labels. The model file is not changed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, Row, delete, func, insert, select, update

from decisis.corpus.records import Document
from decisis.review.database import ReviewDatabase
from decisis.review.entries import SETTLED, current_verdicts
from decisis.review.priorities import MIN_SCORE, unlabelled_reason
from decisis.review.progress import add_checkpoint
from decisis.review.schema import audit, entries, holds, pool, queue, scorer, suggestions
from decisis.review.subject_resolver import SubjectResolver
from decisis.subjects.active_learning import Pool
from decisis.subjects.decisions import select_labels
from decisis.subjects.examples import deepest_level
from decisis.subjects.hierarchy import Hierarchy
from decisis.subjects.settings import SubjectOptions
from decisis.subjects.taxonomy.schema import Taxonomy

UPDATE_EVERY = 5  # verdicts
MAX_SUGGESTIONS = 12  # kept for each document, beside those that are ticked
NEW_LABEL_THRESHOLD = 0.3  # for a subject that editors have added since the queue was filled
DIRECTION_TYPE = np.float16


@dataclass(frozen=True)
class _Thresholds:
    thresholds: NDArray[np.float32]
    always_labels: bool


def update_if_due(database: ReviewDatabase, resolver: SubjectResolver) -> None:
    since = entries.c.number > select(scorer.c.last_entry).scalar_subquery()
    news = select(func.count()).where(since, entries.c.kind != "skip", select(pool.c.key).exists())
    with database.reading() as connection:
        if connection.execute(news).scalar_one() < UPDATE_EVERY:
            return
    with database.writing() as connection:
        if connection.execute(news).scalar_one() >= UPDATE_EVERY:  # unless a colleague was first
            update_queue(connection, resolver)


def update_queue(connection: Connection, resolver: SubjectResolver) -> None:
    """Score the pool anew, and give the places of the waiting documents to the best questions."""
    state = connection.execute(select(scorer)).one()
    last = connection.scalar(select(func.max(entries.c.number))) or 0
    connection.execute(update(scorer).values(last_entry=last))
    rows = connection.execute(select(pool).order_by(pool.c.key)).all()
    keys, audit_set = [row.key for row in rows], set(connection.scalars(select(audit.c.key)))
    row_of = {key: row for row, key in enumerate(keys)}
    in_pool = entries.c.key.in_(select(pool.c.key)) & entries.c.key.not_in(select(audit.c.key))
    judged = {
        row_of[key]: resolver.with_verdicts_and_rules(Document(key, ""), current)
        for key, current in current_verdicts(connection, in_pool).items()
    }

    by_id = {label: resolver.current_name(label, name) for label, name in state.names.items()}
    added = (name for document in judged.values() for name in document.label_names)
    columns = {name: i for i, name in enumerate(dict.fromkeys([*by_id.values(), *added]))}
    names, column_of = list(columns), {label: columns[name] for label, name in by_id.items()}
    thresholds = np.full(len(names), NEW_LABEL_THRESHOLD, np.float32)
    thresholds[[column_of[label] for label in state.thresholds]] = list(state.thresholds.values())

    documents = _pool(rows, column_of, len(names), state.trained_on)
    targets = _targets(list(judged.values()), columns)
    scores = documents.updated(np.array(list(judged), int), targets)
    if taxonomy := resolver.taxonomy:
        scores *= _allowed(rows, names, taxonomy, deepest_level(judged.values(), taxonomy))
    scores, predicted = select_labels(
        scores,
        _Thresholds(thresholds, state.always_labels),
        SubjectOptions(),
        Hierarchy.of(names, resolver.taxonomy),
    )

    # A document that an editor has open, or has settled, keeps its place and its suggestions.
    taken = select(entries.c.key).where(SETTLED).union(select(holds.c.key))
    kept = set(connection.scalars(taken))
    asked = np.array([key in kept and key not in audit_set for key in keys])
    free = (queue.c.reason != "audit") & queue.c.key.not_in(taken)
    ranks = list(connection.scalars(select(queue.c.rank).where(free).order_by(queue.c.rank)))
    waiting = np.array([key not in kept and key not in audit_set for key in keys])
    chosen = list(islice(documents.questions(scores, asked, waiting), len(ranks)))
    ids, examples = list(map(resolver.id_of, names)), (targets == 1).sum(axis=0)
    reasons = [unlabelled_reason(count) for count in examples]
    replaced = select(queue.c.key).where(free).order_by(queue.c.rank).limit(len(chosen))
    new_keys = [keys[row] for row, _ in chosen]
    connection.execute(delete(queue).where(queue.c.key.in_(replaced) | queue.c.key.in_(new_keys)))
    for_audit = [row_of[key] for key in audit_set if key in row_of]
    shown = [*(row for row, _ in chosen), *(row for row in for_audit if keys[row] not in kept)]
    connection.execute(delete(suggestions).where(suggestions.c.key.in_([keys[r] for r in shown])))

    def suggested(row: int) -> Iterator[dict[str, Any]]:
        likely = np.flatnonzero(predicted[row] | (scores[row] >= MIN_SCORE))
        for place, column in enumerate(likely[np.argsort(-scores[row, likely])].tolist()):
            score, asserted = float(scores[row, column]), bool(predicted[row, column])
            if asserted or place < MAX_SUGGESTIONS:
                values = {"score": score, "asserted": asserted, "worth": score}
                yield values | {"key": keys[row], "label": ids[column], "reason": reasons[column]}

    places = [
        {"key": keys[row], "rank": rank, "reason": reasons[column], "label": ids[column]}
        for rank, (row, column) in zip(ranks, chosen, strict=False)
    ]
    for table, values in (queue, places), (suggestions, [s for r in shown for s in suggested(r)]):
        if values:
            connection.execute(insert(table), values)
    answers = {keys[row]: [ids[i] for i in np.flatnonzero(predicted[row])] for row in for_audit}
    add_checkpoint(connection, answers)


def _pool(
    rows: Sequence[Row[Any]], column_of: dict[str, int], labels: int, trained_on: int
) -> Pool:
    scores = np.zeros((len(rows), labels), np.float32)
    for row, stored in zip(scores, rows, strict=True):
        row[[column_of[label] for label in stored.scores]] = list(stored.scores.values())
    directions = np.frombuffer(b"".join(row.direction for row in rows), DIRECTION_TYPE)
    return Pool(scores, directions.reshape(len(rows), -1).astype(np.float32), trained_on)


def _targets(documents: Sequence[Document], columns: dict[str, int]) -> NDArray[np.float32]:
    targets = np.full((len(documents), len(columns)), np.nan, np.float32)
    for row, document in zip(targets, documents, strict=True):
        if document.complete:
            row[:] = 0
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

"""Filling the review queue with ranked documents and a random audit sample."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from sqlalchemy import delete, func, insert, select, update

from decisis import __version__
from decisis.errors import InputError
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import is_stored
from decisis.review.entries import SETTLED
from decisis.review.priorities import MIN_SCORE
from decisis.review.schema import (
    audit,
    documents,
    entries,
    queue,
    ranked_from,
    releases,
    suggestions,
)
from decisis.review.scoring import DocumentScores, score_documents
from decisis.review.settings import QueueSettings
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.training import audit_keys
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.examples import Truth

INSERT_BATCH = 5000


def fill_queue(
    database: ReviewDatabase, model: SubjectClassifier, version: str, settings: QueueSettings
) -> None:
    """Rank the stored documents anew for the model `version`. Verdicts stay as they are."""
    resolver, state = SubjectResolver(model), _state(database, version, settings)
    unaudited = _draw_audit(database, settings)
    scored, audit_set = score_documents(database, model, resolver), audit_keys(database)
    ids = [resolver.id_of(name) for name in scored.labels]
    rows = {key: row for row, key in enumerate(scored.keys)}
    scored.decided[[rows[key] for key in audit_set if key in rows]] = True  # never ranked

    chosen: list[dict[str, Any]] = [
        {"key": scored.keys[row], "reason": scored.reason(row, column), "label": ids[column]}
        for row, column in islice(scored.ranking(), max(0, settings.size - len(unaudited)))
    ]
    # Spread the audit documents evenly, so that editors who stop early have done their share.
    step = len(chosen) / max(1, len(unaudited))
    for number, key in enumerate(unaudited):
        position = number + round((number + 0.5) * step)
        chosen.insert(position, {"key": key, "reason": "audit", "label": None})

    with database.writing() as connection:
        connection.execute(delete(ranked_from))
        connection.execute(insert(ranked_from).values(state=state))
        connection.execute(delete(queue))
        connection.execute(delete(suggestions))
        ranked = (entry | {"rank": rank} for rank, entry in enumerate(chosen))
        for table, values in ((queue, ranked), (suggestions, _suggestions(scored, ids))):
            while batch := list(islice(values, INSERT_BATCH)):
                connection.execute(insert(table), batch)
            connection.execute(delete(table).where(~is_stored(table.c.key)))
        for key in rows.keys() & unaudited:
            answer = [ids[column] for column in np.flatnonzero(scored.predicted[rows[key]])]
            unanswered = update(audit).where(audit.c.key == key, audit.c.version.is_(None))
            connection.execute(unanswered.values(version=version, answer=answer))


def is_up_to_date(database: ReviewDatabase, version: str, settings: QueueSettings) -> bool:
    """Whether the queue was ranked from these very documents, verdicts, model and settings."""
    state = _state(database, version, settings)
    with database.reading() as connection:
        return connection.scalar(select(ranked_from.c.state)) == state


def refill_queue(database: ReviewDatabase, model: SubjectClassifier, version: str) -> None:
    """Fill the queue again, to the size and audit share that it was last given."""
    with database.reading() as connection:
        reasons = list(connection.scalars(select(queue.c.reason)))
    as_before = {"size": len(reasons), "audit_share": reasons.count("audit") / max(1, len(reasons))}
    fill_queue(database, model, version, QueueSettings.parse(as_before if reasons else {}))


def _state(database: ReviewDatabase, version: str, settings: QueueSettings) -> str:
    """A changed document gets a new and higher number, so the count and the highest tell."""
    with database.reading() as connection:
        queries = (select(func.count(), func.max(table.c.number)) for table in (documents, entries))
        sizes = [tuple(connection.execute(query).one()) for query in queries]
    return f"{__version__} {version} {settings.model_dump_json()} {sizes}"


def _draw_audit(database: ReviewDatabase, settings: QueueSettings) -> list[str]:
    """Draw audit documents until enough are waiting for an editor, and return the waiting ones."""
    with database.writing() as connection:
        total = connection.execute(select(func.count(documents.c.key.distinct()))).scalar_one()
        if not total:
            raise InputError("There is nothing to review: the input holds no document.", "too-few")
        unsettled = audit.c.key.not_in(select(entries.c.key).where(SETTLED))
        query = select(audit.c.key).where(unsettled, is_stored(audit.c.key)).order_by(audit.c.key)
        waiting = list(connection.scalars(query))
        missing = round(settings.audit_share * min(settings.size, total)) - len(waiting)
        untouched = (
            select(documents.c.key)
            .where(documents.c.key.not_in(select(entries.c.key).union(select(audit.c.key))))
            .distinct()
            .order_by(documents.c.key)  # keys are hashes, so their order is a random one
        )
        drawn = list(connection.scalars(untouched.limit(max(0, missing))))
        if drawn:
            last = connection.scalar(select(func.max(releases.c.number))) or 0
            connection.execute(insert(audit), [{"key": key, "drawn_after": last} for key in drawn])
    return waiting + drawn


def _suggestions(scored: DocumentScores, ids: list[str]) -> Iterator[dict[str, Any]]:
    worth = scored.change_probabilities.toarray()
    shown = (scored.scores >= MIN_SCORE) | (scored.truth == Truth.YES) | scored.predicted
    for row, column in np.argwhere(shown).tolist():
        yield {
            "key": scored.keys[row],
            "label": ids[column],
            "score": float(scored.scores[row, column]),
            "asserted": bool(scored.predicted[row, column]),
            "worth": float(worth[row, column]),
            "reason": scored.reason(row, column),
        }

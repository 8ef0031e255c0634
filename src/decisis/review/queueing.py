"""Filling the review queue with ranked documents and a random audit sample."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from sqlalchemy import Connection, delete, func, insert, select, update

from decisis import __version__
from decisis.review.audit import audit_keys, draw_audit
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import is_stored
from decisis.review.pooling import pool_row
from decisis.review.priorities import MIN_SCORE
from decisis.review.progress import add_checkpoint
from decisis.review.schema import (
    audit,
    documents,
    entries,
    pool,
    queue,
    ranked_from,
    scorer,
    suggestions,
)
from decisis.review.scoring import DocumentScores, score_documents
from decisis.review.settings import QueueSettings
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.updating import update_queue
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.truth import Truth

INSERT_BATCH = 5000


def fill_queue(
    database: ReviewDatabase, model: SubjectClassifier, version: str, settings: QueueSettings
) -> None:
    """Rank the stored documents anew for the model `version`. Verdicts stay as they are."""
    resolver, state = SubjectResolver(model), _state(database, version, settings)
    unaudited = draw_audit(database, settings)
    scored, audit_set = score_documents(database, model, resolver), audit_keys(database)
    ids = [resolver.id_of(name) for name in scored.labels]
    rows = {key: row for row, key in enumerate(scored.keys)}
    scored.decided[[rows[key] for key in audit_set if key in rows]] = True  # never ranked

    chosen: list[dict[str, Any]] = [
        {
            "key": scored.keys[row],
            "reason": scored.reason(row, place),
            "label": ids[scored.columns[row, place]],
        }
        for row, place in islice(scored.ranking(), max(0, settings.size - len(unaudited)))
    ]
    # Spread the audit documents evenly, so that editors who stop early have done their share.
    step = len(chosen) / max(1, len(unaudited))
    for number, key in enumerate(unaudited):
        position = number + round((number + 0.5) * step)
        chosen.insert(position, {"key": key, "reason": "audit", "label": None})

    with database.writing() as connection:
        connection.execute(delete(ranked_from))
        connection.execute(insert(ranked_from).values(state=state))
        ranked = (entry | {"rank": rank} for rank, entry in enumerate(chosen))
        filled = (
            (queue, ranked),
            (suggestions, _suggestions(scored, ids)),
            (pool, _pool(scored, ids)),
        )
        for table, values in filled:
            connection.execute(delete(table))
            while batch := list(islice(values, INSERT_BATCH)):
                connection.execute(insert(table), batch)
            connection.execute(delete(table).where(~is_stored(table.c.key)))
        connection.execute(delete(scorer))
        connection.execute(insert(scorer).values(_scorer(scored, resolver)))
        answers = {
            key: [ids[column] for column in scored.columns[rows[key], scored.predicted[rows[key]]]]
            for key in rows.keys() & audit_set
        }
        for key in answers.keys() & unaudited:
            unanswered = update(audit).where(audit.c.key == key, audit.c.version.is_(None))
            connection.execute(unanswered.values(version=version, answer=answers[key]))
        if connection.scalar(select(pool.c.key).limit(1)):
            update_queue(connection, resolver)
        else:
            add_checkpoint(connection, answers)


def is_up_to_date(database: ReviewDatabase, version: str, settings: QueueSettings) -> bool:
    """Whether the queue was ranked from these very documents, verdicts, model and settings."""
    state = _state(database, version, settings)
    with database.reading() as connection:
        return connection.scalar(select(ranked_from.c.state)) == state


def refill_queue(database: ReviewDatabase, model: SubjectClassifier, version: str) -> None:
    """Fill the queue again, to the size and audit share that it was last given."""
    with database.reading() as connection:
        settings = _last_settings(connection)
    fill_queue(database, model, version, QueueSettings.parse(settings))


def _last_settings(connection: Connection) -> dict[str, Any]:
    """They are in the `_state`. Format 1 kept none, so there the queue itself has to tell."""
    if state := connection.scalar(select(ranked_from.c.state)):
        return dict(json.loads(state[state.rindex("{") : state.rindex("}") + 1]))
    if reasons := list(connection.scalars(select(queue.c.reason))):
        return {"size": len(reasons), "audit_share": reasons.count("audit") / len(reasons)}
    return {}


def _state(database: ReviewDatabase, version: str, settings: QueueSettings) -> str:
    """A changed document gets a new and higher number, so the count and the highest tell."""
    with database.reading() as connection:
        queries = (select(func.count(), func.max(table.c.number)) for table in (documents, entries))
        sizes = [tuple(connection.execute(query).one()) for query in queries]
    return f"{__version__} {version} {settings.model_dump_json()} {sizes}"


def _suggestions(scored: DocumentScores, ids: list[str]) -> Iterator[dict[str, Any]]:
    shown = (scored.scores >= MIN_SCORE) | (scored.truth == Truth.YES) | scored.predicted
    for row, place in np.argwhere(shown).tolist():
        yield {
            "key": scored.keys[row],
            "label": ids[scored.columns[row, place]],
            "score": float(scored.scores[row, place]),
            "asserted": bool(scored.predicted[row, place]),
            "worth": float(scored.change_probabilities[row, place]),
            "reason": scored.reason(row, place),
        }


def _pool(scored: DocumentScores, ids: list[str]) -> Iterator[dict[str, Any]]:
    for row, (area, projection, is_open) in scored.pool.items():
        pairs = zip(scored.columns[row].tolist(), scored.scores[row].tolist(), strict=True)
        scores = {ids[column]: round(score, 4) for column, score in pairs if score}
        yield pool_row(scored.keys[row], area, projection, scores if is_open else None)


def _scorer(scored: DocumentScores, resolver: SubjectResolver) -> dict[str, Any]:
    ids, method = list(map(resolver.id_of, scored.labels)), scored.model.method_
    listed = resolver.taxonomy.labels if resolver.taxonomy else ()
    return {
        "trained_on": scored.model.header.counts["documents"],
        "last_entry": 0,
        "always_labels": method.always_labels,
        "names": dict(zip(ids, scored.labels, strict=True)),
        "ancestors": {
            s.id: list(map(resolver.id_of, resolver.with_ancestors([s.name])[1:]))
            for s in listed
            if s.broader
        },
        "thresholds": dict(zip(ids, method.thresholds.tolist(), strict=True)),
    }

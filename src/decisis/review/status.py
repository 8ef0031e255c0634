"""How far a review has come."""

from typing import Any

from sqlalchemy import ColumnElement, FromClause, func, select

from decisis.learning.answers import FrozenModel
from decisis.review.database import ReviewDatabase
from decisis.review.entries import DECIDING, IN_FORCE, SETTLED
from decisis.review.schema import audit, documents, entries, queue


class Status(FrozenModel):
    """`settled` documents have all their labels decided; `answers` are verdicts on one label."""

    documents: int
    waiting: int
    settled: int
    answers: int
    audit: int
    audited: int
    editors: dict[str, int]


def status(database: ReviewDatabase) -> Status:
    settled = select(entries.c.key).where(SETTLED).distinct()
    by_editor = (
        select(entries.c.editor, func.count())
        .where(DECIDING)
        .group_by(entries.c.editor)
        .order_by(entries.c.editor)
    )
    with database.reading() as connection:

        def count(rows: FromClause, *conditions: ColumnElement[Any]) -> int:
            return connection.scalar(select(func.count()).select_from(rows).where(*conditions)) or 0

        return Status(
            documents=count(documents),
            waiting=count(queue, queue.c.key.not_in(settled)),
            settled=count(settled.subquery()),
            answers=count(entries, IN_FORCE, entries.c.kind == "label"),
            audit=count(audit),
            audited=count(audit, audit.c.key.in_(settled)),
            editors=dict(connection.execute(by_editor).all()),
        )

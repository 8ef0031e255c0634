"""The audit set: documents drawn at random, on which models are compared and never trained."""

from sqlalchemy import func, insert, select

from decisis.errors import InputError
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import is_stored
from decisis.review.entries import SETTLED
from decisis.review.schema import audit, documents, entries, releases
from decisis.review.settings import QueueSettings


def audit_keys(database: ReviewDatabase) -> set[str]:
    with database.reading() as connection:
        return set(connection.scalars(select(audit.c.key)))


def draw_audit(database: ReviewDatabase, settings: QueueSettings) -> list[str]:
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

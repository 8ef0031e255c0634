"""The documents that editors have settled or skipped, to return to."""

from datetime import datetime
from typing import Literal

from sqlalchemy import func, select

from decisis.learning.answers import FrozenModel
from decisis.review.document_store import is_stored
from decisis.review.entries import SETTLED, current_verdicts, history, skipped_by
from decisis.review.schema import entries
from decisis.review.session import EditorSession

PAGE_SIZE = 20


class ReviewedDocument(FrozenModel):
    """`labels` are those that editors have confirmed."""

    key: str
    id: str
    editor: str
    at: datetime
    labels: list[str]


class Reviewed(FrozenModel):
    total: int
    documents: list[ReviewedDocument]


def reviewed(session: EditorSession, kind: Literal["document", "skip"], offset: int) -> Reviewed:
    """Everybody's settled documents, or those that the editor has skipped and nobody settled."""
    chosen = SETTLED
    if kind == "skip":
        settled = select(entries.c.key).where(SETTLED).correlate(None)
        chosen = skipped_by(session.editor) & entries.c.key.not_in(settled)
    latest = select(func.max(entries.c.number).label("number")).group_by(entries.c.key)
    latest = latest.where(chosen, is_stored(entries.c.key))
    page = latest.order_by(func.max(entries.c.number).desc()).offset(offset).limit(PAGE_SIZE)
    with session.database.reading() as connection:
        total = connection.execute(select(func.count()).select_from(latest.subquery())).scalar_one()
        found = list(history(connection, entries.c.number.in_(list(connection.scalars(page)))))
        verdicts = current_verdicts(connection, entries.c.key.in_([entry.key for entry in found]))

    def labels(key: str) -> list[str]:
        return session.resolver.confirmed_names(verdicts[key]) if key in verdicts else []

    documents = [
        ReviewedDocument(key=e.key, id=e.id, editor=e.editor, at=e.at, labels=labels(e.key))
        for e in reversed(found)
    ]
    return Reviewed(total=total, documents=documents)

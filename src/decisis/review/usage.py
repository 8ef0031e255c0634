"""Which labels people have given to the documents under review."""

from sqlalchemy import select

from decisis.review.database import ReviewDatabase
from decisis.review.entries import current_verdicts
from decisis.review.schema import documents


def labels_in_use(database: ReviewDatabase) -> set[str]:
    """The names of the corpus's labels, and the ids of those that editors have confirmed."""
    with database.reading() as connection:
        stored = connection.scalars(select(documents.c.fields))
        given = {name for fields in stored for name, _, applies in fields["labels"] if applies}
        states = current_verdicts(connection).values()
    return given | {verdict.label for state in states for verdict in state.confirmed}

"""decisis review withdraw"""

from typing import Annotated

import typer

from decisis.cli.review.database import DEFAULT_DATABASE, Database, open_database
from decisis.cli.review.status import show_status


def review_withdraw(
    identifiers: Annotated[list[str], typer.Argument(help="Document ids.", metavar="ID")],
    database: Database = DEFAULT_DATABASE,
) -> None:
    """Erase documents from this database alone. `decisis withdraw` does every store."""
    with open_database(database) as review:
        from decisis.review.document_store import withdraw

        withdraw(review, identifiers)
        show_status(review)

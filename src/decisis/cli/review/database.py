"""Opening the review database, and writing rows that come from it."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from decisis.cli.output import emit
from decisis.corpus.writing.outputs import Row, refuse_overwriting
from decisis.errors import require_extra

if TYPE_CHECKING:
    from decisis.review.database import ReviewDatabase
    from decisis.review.subject_resolver import SubjectResolver

DEFAULT_DATABASE, DATABASE_VARIABLE = "review.sqlite", "DECISIS_DATABASE"
Database = Annotated[
    str, typer.Option(help="A SQLite file or a postgresql:// URL.", envvar=DATABASE_VARIABLE)
]


def open_database(location: str, *, create: bool = False) -> "ReviewDatabase":
    """The review package is imported late, so that other commands work without its extra."""
    require_extra("serve", "alembic", "Review")
    from decisis.review.database import ReviewDatabase

    return ReviewDatabase(location, create=create)


def publish_beside(database: "ReviewDatabase", resolver: "SubjectResolver | None" = None) -> None:
    """Bring editors' labels into the indexes in the database's folder."""
    from decisis.review.publishing import publish_verdicts
    from decisis.similar.index import Index
    from decisis.workspace import stores_in

    publish_verdicts(database, map(Index, stores_in(database.folder, "index")), resolver)


def write_rows(database: "ReviewDatabase", rows: Iterable[Row], output: Path | None) -> None:
    """Print rows, or write them to a file that is not the database or one of its inputs."""
    from decisis.review.document_store import input_paths

    if output:
        refuse_overwriting(output, [database.name, *input_paths(database)])
    emit(rows, output)

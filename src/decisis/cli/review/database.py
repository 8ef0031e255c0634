"""Opening the review database, and passing its verdicts on."""

from typing import TYPE_CHECKING, Annotated

import typer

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
    from decisis.stores import stores_in

    publish_verdicts(database, map(Index, stores_in(database.folder, "index")), resolver)

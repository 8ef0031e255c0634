"""decisis review import"""

from pathlib import Path
from typing import Annotated

import typer

from decisis.cli.render.terminal import say
from decisis.cli.review.database import DEFAULT_DATABASE, Database, open_database, publish_beside


def review_import(
    file: Annotated[Path, typer.Argument(help="A .jsonl file from `decisis review export`.")],
    database: Database = DEFAULT_DATABASE,
) -> None:
    """Add exported verdicts. Those that the database has already are left as they are."""
    with open_database(database, create=True) as review:
        from decisis.review.exchange import import_entries

        result = import_entries(review, file)
        publish_beside(review)
    say(f"Added {result.added:,} entries; {result.present:,} were there already.")
    if result.unmatched:
        say(f"{result.unmatched:,} are about texts that are not here yet, and count once they are.")

"""decisis review export"""

from decisis.cli import options
from decisis.cli.output import emit
from decisis.cli.review.database import DEFAULT_DATABASE, Database, open_database


def review_export(output: options.Output = None, database: Database = DEFAULT_DATABASE) -> None:
    """Write every verdict, skip and undo, with who made it and when. Only .jsonl imports again."""
    with open_database(database) as review:
        from decisis.review.exchange import export_entries

        emit(export_entries(review), output)

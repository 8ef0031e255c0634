"""decisis review labels"""

from decisis.cli import options
from decisis.cli.output import emit
from decisis.cli.review.database import DEFAULT_DATABASE, Database, open_database
from decisis.models import load_subject_model


def review_labels(
    model: options.ModelPath, output: options.Output = None, database: Database = DEFAULT_DATABASE
) -> None:
    """Write each document's final labels with their sources. Verdicts override predictions."""
    with open_database(database) as review:
        from decisis.review.final_labels import final_labels

        emit(final_labels(review, load_subject_model(model)), output)

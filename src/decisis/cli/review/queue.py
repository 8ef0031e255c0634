"""decisis review queue"""

from subprocess import list2cmdline
from typing import Annotated

from decisis.cli import options
from decisis.cli.option_groups import Values, settings_group
from decisis.cli.output import exit_if_any_failed
from decisis.cli.render.terminal import say
from decisis.cli.review.database import DEFAULT_DATABASE, Database, open_database, publish_beside
from decisis.cli.review.status import show_status
from decisis.corpus.reading.sources import check_present
from decisis.models import load_subject_model
from decisis.progress import log
from decisis.review.settings import QueueSettings


def review_queue(
    model: options.ModelPath,
    inputs: options.Inputs,
    database: Database = DEFAULT_DATABASE,
    allow_loss: options.AllowLoss = False,
    *,
    chosen: Annotated[Values, settings_group(QueueSettings, size=int, audit_share=float)],
    reading: options.LabelledReading,
) -> None:
    """Queue the documents that most need an editor. Give it the training corpus too."""
    settings = QueueSettings.parse(chosen)
    check_present(inputs)
    classifier = load_subject_model(model)
    with open_database(database, create=True) as review:
        from decisis.review.document_store import sync_documents
        from decisis.review.queueing import fill_queue, is_up_to_date
        from decisis.review.releases import version_of
        from decisis.review.subject_resolver import SubjectResolver
        from decisis.stores import record_server

        if not review.is_file:
            record_server(review.folder, review.name)
        intake = sync_documents(review, inputs, reading, allow_loss=allow_loss)
        for failure in intake.failures:
            log.error("%s", failure.problem)
        say(f"Stored {intake.added + intake.replaced:,} new and changed documents.")
        if intake.kept_out:
            say(f"Kept out {intake.kept_out:,} that were withdrawn.")
        if intake.withdrawn:
            say(f"Erased the text of {intake.withdrawn:,} that have left the inputs.")
        publish_beside(review, SubjectResolver(classifier))
        if not is_up_to_date(review, version := version_of(model), settings):
            fill_queue(review, classifier, version, settings)
        show_status(review)
    # list2cmdline uses double quotes, which every shell accepts.
    say(f"Next: decisis serve {list2cmdline([model, '--review', review.name])}")
    exit_if_any_failed(len(intake.failures), 0 if reading.skip_bad else 1)

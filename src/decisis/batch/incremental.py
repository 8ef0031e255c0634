"""Incremental prediction: only new and changed records are answered; the journal has the rest."""

from collections.abc import Sequence
from pathlib import Path

from decisis.archive.sync import Reader, sync
from decisis.batch.job import Job
from decisis.batch.journal import Journal, open_journal
from decisis.corpus.records import Unreadable
from decisis.corpus.writing.outputs import check_format
from decisis.files import PathLike
from decisis.progress import log


def predict_incrementally(
    job: Job, inputs: Sequence[PathLike], output: Path, allow_loss: bool = False
) -> list[Unreadable]:
    """Write an answer for every input to `output`, and return what was unreadable."""
    check_format(output)
    with open_journal(output, job) as journal:
        return follow(journal, inputs, allow_loss)


def follow(
    journal: Journal, inputs: Sequence[PathLike], allow_loss: bool, reader: Reader | None = None
) -> list[Unreadable]:
    """Bring a journal and its output up to date."""
    assert journal.job
    done = sync(journal, inputs, journal.job.reading, allow_loss=allow_loss, reader=reader)
    counts = (done.read, len(done.files) - done.read, done.gone)
    log.info("Files: %s to do, %s unchanged, %s withdrawn.", *(f"{n:,}" for n in counts))
    if done.outcome.kept_out:
        log.info("Left out %s that were withdrawn.", f"{done.outcome.kept_out:,}")
    journal.finish_run(done)
    return done.outcome.failures

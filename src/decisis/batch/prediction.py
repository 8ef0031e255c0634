"""Choosing how a job runs: as a stream, with a journal, or on a Ray cluster."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from decisis.archive.ledger import without_withdrawn
from decisis.archive.losses import nothing_to_read
from decisis.batch.job import Job
from decisis.corpus.reading.inputs import read
from decisis.corpus.records import Document, Record, Unreadable
from decisis.corpus.writing.overwriting import refuse_overwriting
from decisis.errors import InputError
from decisis.learning.estimator import Convert
from decisis.models import require_task
from decisis.parallel.limits import workers_repaid

BYTES_FOR_WORKER = 500_000  # of input; a few hundred cases repay a fork


@dataclass(frozen=True)
class Written:
    """The job has written its output itself, and only the failures are left to report."""

    failures: list[Unreadable]


def run_job(
    job: Job,
    inputs: Sequence[str],
    output: Path | None,
    *,
    ray: str | None,
    contest: Path | None,
    allow_loss: bool = False,
    convert: Convert = None,
) -> Iterable[Any] | Written:
    """The answers in input order, for the caller to write to `output`.

    A job on a folder, or on the cluster at the address `ray`, keeps a journal and writes it itself.
    With `contest`, the folder of CAIL2018's label lists, the answers are in the contest's format.
    """
    if not inputs and (ray or not job.options.get("charges")):
        cause = "Name the files or folders to read."
        raise InputError(
            cause, "bad-setting", "charges", "Or ask about a case without a text, with {}."
        )
    option_files = (value for value in job.options.values() if isinstance(value, Path))
    refuse_overwriting(output, [job.model, *inputs, *option_files])
    if ray:
        from decisis.batch.cluster import predict_on_ray

        if contest:
            cause = "The contest's format is one file, which a cluster cannot write."
            raise InputError(cause, "bad-setting", "ray", "Leave out {}.")
        if not output:
            cause = "A cluster writes a file for each shard."
            raise InputError(cause, "bad-setting", "output", "Name their folder with {}.")
        return Written(predict_on_ray(job, inputs, output, ray, allow_loss))
    if (wanted := workers_repaid(inputs, BYTES_FOR_WORKER)) >= 1:
        job.loaded_model.fork_workers(wanted, job.options)  # before any thread has started
    if output and not contest and any(Path(source).is_dir() for source in inputs):
        from decisis.batch.incremental import predict_incrementally

        return Written(predict_incrementally(job, inputs, output, allow_loss))
    records: Iterable[Any] = read(*inputs, **asdict(job.reading)) if inputs else [""]
    if output and inputs and output.exists() and not allow_loss:
        records = _unless_empty(records, inputs, output)
    if output and inputs and not contest:  # the contest's answers have no ids, so all must stay
        records = without_withdrawn(records, output.parent)
    model = job.loaded_model
    if not contest:
        return model.stream_converted(convert, records, **job.options)
    from decisis.judgment.evaluation.contest_format import ContestLists

    require_task(model, "judgment", "The contest's format")
    lists, answers = ContestLists.read(contest), model.stream(records, **job.options)
    return (a if isinstance(a, Unreadable) else lists.answer(a) for a in answers)


def _unless_empty(
    records: Iterable[Record], inputs: Sequence[str], output: Path
) -> Iterator[Record]:
    """Fails if no record has a text, before the earlier output is replaced."""
    found = False
    for record in records:
        found = found or (isinstance(record, Document) and bool(record.text.strip()))
        yield record
    if not found:
        raise nothing_to_read(", ".join(inputs), str(output))

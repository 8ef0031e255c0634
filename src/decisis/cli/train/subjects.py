"""decisis train subjects"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.inputs import read_inputs
from decisis.cli.option_groups import Flag, Values, settings_group
from decisis.cli.render.training import show_training
from decisis.cli.review.database import open_database
from decisis.corpus.records import Document, Record, readable
from decisis.parallel.limits import workers_repaid
from decisis.parallel.processes import NOTHING, fork_workers
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.settings import SubjectSettings

BYTES_FOR_WORKER = 10_000_000  # of input, whose features it counts

_TRAINING = settings_group(SubjectSettings, method=str, taxonomy=Path, language=str, seed=int)
_AUGMENTATION = settings_group(
    SubjectSettings,
    "Augmentation",
    augment=bool,
    edits=Flag(list[str], "--edit"),
    alpha=float,
    thesaurus=Path,
    protect=list[str],
)


def train_subjects(
    inputs: options.Inputs,
    output: options.ModelOutput,
    *,
    training: Annotated[Values, _TRAINING],
    review: Annotated[
        str | None, typer.Option(help="A review database: take its verdicts, not its audit set.")
    ] = None,
    augmentation: Annotated[Values, _AUGMENTATION],
    reading: options.LabelledReading,
) -> None:
    """Learn subject labels from decisions, labelled or not."""
    settings = training | augmentation
    model = SubjectClassifier(**settings)
    fork_workers(NOTHING, workers_repaid(inputs, BYTES_FOR_WORKER))
    records = read_inputs(inputs, output, reading)
    model.fit(_apply_review(records, review, model) if review else records)
    model.save(output)
    show_training(model, output, settings)


def _apply_review(
    records: Iterable[Record], location: str, model: SubjectClassifier
) -> Iterator[Document]:
    """Training records with the verdicts of a review, and without its audit set."""
    with open_database(location) as database:
        from decisis.review.subject_resolver import SubjectResolver
        from decisis.review.training import with_verdicts

        yield from with_verdicts(database, readable(records), SubjectResolver(model))

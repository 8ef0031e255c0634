"""decisis train subjects"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.option_groups import Flag, Values, settings_group
from decisis.cli.render.terminal import say, show_table
from decisis.cli.review.database import open_database
from decisis.corpus.records import Document, Record, readable
from decisis.languages.catalogue import PLAIN
from decisis.processes import NOTHING, fork_workers
from decisis.reports.weak_labels import weak_labels_table
from decisis.subjects.answers import UNVALIDATED
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.settings import SubjectSettings
from decisis.worker_limits import workers_repaid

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
    records = options.read_inputs(inputs, output, reading)
    model.fit(_apply_review(records, review, model) if review else records)
    model.save(output)
    if model.validated and (weak := weak_labels_table(model.labels, model.taxonomy)).rows:
        show_table(weak)
    counts, scores = model.header.counts, model.header.validation
    documents = f"{counts['documents']:,} documents"
    if model.learnt_from_unlabelled:
        documents = (
            f"{counts['documents']:,} labelled and {counts['unlabelled']:,} unlabelled documents"
        )
    say(
        f"Trained {len(model.labels):,} labels on {documents} and saved to {output}. "
        + (
            f"Cross-validated F1: {scores['micro_f1']:.1f} micro, {scores['macro_f1']:.1f} macro."
            if model.validated
            else f"{UNVALIDATED} Give editors documents to label with `decisis review queue`."
        )
    )
    if not settings.get("language") and model.header.pipeline.language == PLAIN:
        say("The words were not stemmed. To stem them, name the language, as in --language german.")
    if counts["unlabelled"] and not model.learnt_from_unlabelled:
        say(
            f"{counts['unlabelled']:,} more documents have no labels and were not trained on. "
            "Where no subject applies, write [] for the labels."
        )
    if filtered := counts.get("filtered"):
        say(f"The filter took {filtered:,} suspect documents out of their labels' negatives.")
    if settings.get("augment"):
        say(f"Augmentation added {counts.get('copies', 0):,} edited copies.")


def _apply_review(
    records: Iterable[Record], location: str, model: SubjectClassifier
) -> Iterator[Document]:
    """Training records with the verdicts of a review, and without its audit set."""
    with open_database(location) as database:
        from decisis.review.subject_resolver import SubjectResolver
        from decisis.review.training import with_verdicts

        yield from with_verdicts(database, readable(records), SubjectResolver(model))

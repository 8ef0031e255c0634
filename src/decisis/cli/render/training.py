"""What training has made of a corpus of decisions, for a person at a terminal."""

from pathlib import Path

from decisis.cli.option_groups import Values
from decisis.cli.render.terminal import say, show_table
from decisis.languages.catalogue import PLAIN
from decisis.reports.weak_labels import weak_labels_table
from decisis.subjects.answers import UNVALIDATED
from decisis.subjects.classifier import SubjectClassifier


def show_training(model: SubjectClassifier, output: Path, settings: Values) -> None:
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

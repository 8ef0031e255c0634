"""Scoring the documents under review with models that were not trained on them.

A model agrees with its training labels, so its own scores would hide the wrong ones. Labelled
documents therefore get cross-validated scores, and the others ordinary predictions.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from decisis.corpus.records import Document, Source
from decisis.errors import InputError
from decisis.progress import log, track
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import stored_documents
from decisis.review.entries import current_verdicts
from decisis.review.priorities import MIN_SCORE, Priorities
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.training import audit_keys
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.decisions import select_labels
from decisis.subjects.examples import Truth, has_labels
from decisis.subjects.settings import SubjectOptions
from decisis.text.labels import label_key

MAX_LABELS = 12  # scored for each document; an editor is shown fewer


@dataclass(frozen=True)
class DocumentScores(Priorities):
    """`keys` name the rows of the matrices, and `labels` their columns."""

    keys: list[str]
    labels: list[str]


def score_documents(
    database: ReviewDatabase, model: SubjectClassifier, resolver: SubjectResolver
) -> DocumentScores:
    audit_set = audit_keys(database)
    with database.reading() as connection:
        verdicts = current_verdicts(connection)
    known = {
        key: replace(resolver.with_verdicts_and_rules(document, verdicts.get(key)), text="")
        for key, document in stored_documents(database)
    }
    labelled = {k for k, d in known.items() if has_labels(d) and k not in audit_set}

    def texts(wanted: set[str], order: list[str]) -> Iterator[Document]:
        """Stream the `wanted` documents with their text, appending their keys to `order`."""
        for key, document in stored_documents(database):
            if key in wanted:
                wanted.remove(key)
                order.append(key)
                yield replace(known[key], text=document.text)

    keys: list[str] = []
    if len(labelled) >= model.header.counts["documents"] / 2:
        model = retrained(model, texts(labelled, keys))
    else:  # most of its training data is not here, so the model has seen few of these documents
        log.warning("To retrain from the page, queue the model's training corpus as well.")
    labels = list(model.names_.values())
    columns = {label_key(name): column for column, name in enumerate(labels)}
    scores = np.zeros((len(known), len(labels)), np.float32)
    if keys:
        scores[: len(keys)] = model.cross_validated_
    first_row, unscored = len(keys), texts(known.keys() - set(keys), keys)
    answers = model.pairs(unscored, threshold=MIN_SCORE, max_labels=MAX_LABELS)
    for row, (_, answer) in enumerate(track(answers, "Scoring"), first_row):
        for scored in answer.labels:
            scores[row, columns[label_key(scored.label)]] = scored.score

    scores = scores[: len(keys)]
    truth, decided = np.zeros(scores.shape, np.int8), np.zeros(scores.shape, bool)
    for row, key in enumerate(keys):
        truth[row] = Truth.NO if known[key].complete else Truth.UNKNOWN
        decided[row] = key in verdicts and verdicts[key].complete
        for name, label in known[key].labels_by_name.items():
            if (column := columns.get(label_key(name))) is not None:
                truth[row, column] = Truth.YES if label.applies else Truth.NO
                decided[row, column] |= label.source == Source.EDITOR
    predicted = select_labels(scores, model.method_, SubjectOptions())
    return DocumentScores(scores, truth, decided, predicted, keys, labels)


def retrained(model: SubjectClassifier, documents: Iterator[Document]) -> SubjectClassifier:
    """A new model with the same settings, trained on `documents`."""
    if (thesaurus := model.settings.thesaurus) and not Path(thesaurus).exists():
        raise InputError(
            f"The model was trained with the thesaurus {thesaurus}, and review trains it again. "
            "Put the file back there, or train the model without it.",
            "missing-file",
        )
    fresh = SubjectClassifier(**model.get_params()).fit(documents)
    fresh.header_ = fresh.header.model_copy(update={"fictional": model.header.fictional})
    return fresh

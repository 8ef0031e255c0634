"""The labels to publish: editors' verdicts, then the corpus's labels, then predictions."""

from collections.abc import Iterator
from itertools import tee
from typing import Any

from decisis.review.database import ReviewDatabase
from decisis.review.document_store import stored_documents
from decisis.review.entries import CurrentVerdicts, Entry, current_verdicts
from decisis.review.subject_resolver import SubjectResolver
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.taxonomy.schema import Taxonomy


def final_labels(database: ReviewDatabase, model: SubjectClassifier) -> Iterator[dict[str, Any]]:
    """One record for each document. A label's `source` is editor, given, rule or model.

    A reviewed document has the `editor` who last decided on it, and the time.
    """
    resolver = SubjectResolver(model)
    with database.reading() as connection:
        verdicts = current_verdicts(connection)
    keyed, again = tee(stored_documents(database))
    answers = model.pairs(document for _, document in again)
    for (key, _), (document, answer) in zip(keyed, answers, strict=True):
        current = verdicts.get(key, CurrentVerdicts())
        reviewed = resolver.with_verdicts_and_rules(document, current)
        stated = resolver.labels_by_name(reviewed)
        labels: dict[str, dict[str, Any]] = {
            name: {"label": name, "source": label.source.value}
            for name, label in stated.items()
            if label.applies
        }
        for name, (applies, entry) in resolver.verdicts_by_name(current).items():
            if applies:
                labels[name] |= _signature(entry)
        denied = stated.keys() - labels.keys()
        predicted = [
            {"label": scored.label, "source": "model", "score": scored.score}
            for scored in answer.labels
            if not reviewed.complete
            and scored.label not in stated
            and denied.isdisjoint(resolver.with_ancestors([scored.label]))
        ]
        final = [*labels.values(), *predicted]
        specific = [label for label in final if not _is_automatic_other(label, model.taxonomy)]
        metadata = {"metadata": document.metadata} if document.metadata else {}
        signed = _signature(current.latest) if current.latest else {}
        yield {"id": document.id, **metadata, "labels": specific or final, **signed}


def _signature(entry: Entry) -> dict[str, str]:
    return {"editor": entry.editor, "at": entry.at.isoformat("T", "seconds")}


def _is_automatic_other(label: dict[str, Any], taxonomy: Taxonomy | None) -> bool:
    """A catch-all ("other") label from a rule or the model, kept only if nothing else fits."""
    subject = taxonomy.find(label["label"]) if taxonomy else None
    return bool(subject and subject.other) and label["source"] in ("rule", "model")

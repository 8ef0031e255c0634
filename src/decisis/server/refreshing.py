"""Bringing a model's index and queue up to date, after its version or its archive has changed."""

from functools import partial

from decisis.archive.arrivals import NO_FILE
from decisis.review.document_store import stored_documents
from decisis.review.queueing import refill_queue
from decisis.review.schema import documents
from decisis.server.jobs import INTERRUPTED, Run
from decisis.server.registry import Registry
from decisis.subjects.classifier import SubjectClassifier


def requeue(registry: Registry, run: Run) -> None:
    loaded = registry.loaded(run.model)
    if isinstance(loaded.model, SubjectClassifier) and run.model in registry.reviews:
        run.begin("queueing")
        refill_queue(registry.reviews[run.model], loaded.model, loaded.version)
    registry.publish_verdicts()


def finish_interrupted(registry: Registry) -> None:
    """A service may have stopped between a change of version and labelling the documents anew."""
    for run in registry.jobs.latest.values():
        if run.kind == "queueing" and run.problem is INTERRUPTED and run.model in registry.reviews:
            registry.start(Run("queueing", run.model), partial(relabel, registry))


def relabel(registry: Registry, run: Run) -> None:
    """Give uploaded documents the labels of the model in service, and rank the queue anew.

    Documents that came from files get theirs from the next run that reads the files.
    """
    if (index := registry.indexes.get(run.model)) is not None:
        stored = stored_documents(registry.reviews[run.model], documents.c.file == NO_FILE)
        uploaded = run.counting("indexing", (document for _, document in stored), len(index))
        index.add(uploaded, model=registry.loaded(run.model).model, replace=True)
    requeue(registry, run)

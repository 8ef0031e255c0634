"""The folder that keeps models trained from uploads, each with its index and review database."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from decisis.corpus.records import Document
from decisis.errors import InputError
from decisis.models import Model
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import store_documents
from decisis.review.queueing import fill_queue
from decisis.review.releases import version_of
from decisis.review.settings import QueueSettings
from decisis.server.registry import INDEX_SUFFIX, MODEL_SUFFIX, REVIEW_SUFFIX
from decisis.server.scratch import scratch_folder
from decisis.similar.index import Index
from decisis.subjects.classifier import SubjectClassifier


def install(
    folder: Path, name: str, model: Model, corpus: Callable[[], Iterator[Document]]
) -> Path:
    """Save a model with an index of its corpus and, for subjects, a filled review queue."""
    with scratch_folder(folder) as staging:
        path = staging / f"{name}{MODEL_SUFFIX}"
        model.save(path)
        labeller = model if isinstance(model, SubjectClassifier) else None
        index = Index(path.with_suffix(INDEX_SUFFIX), language=model.header.pipeline.language)
        index.add(_with_unique_ids(corpus()), model=labeller)
        if labeller:
            with ReviewDatabase(path.with_suffix(REVIEW_SUFFIX), create=True) as database:
                store_documents(database, _with_unique_ids(corpus()))
                fill_queue(database, labeller, version_of(path), QueueSettings())
        # The model moves last, so a start-up that finds it also finds the other two.
        made = [path.with_suffix(suffix) for suffix in (INDEX_SUFFIX, REVIEW_SUFFIX, MODEL_SUFFIX)]
        if any((folder / file.name).exists() for file in made):
            cause = f'"{name}" appeared in the workspace during training. Choose another name.'
            raise InputError(cause, "would-overwrite")
        for file in filter(Path.exists, made):
            file.replace(folder / file.name)
    return folder / path.name


def _with_unique_ids(documents: Iterator[Document]) -> Iterator[Document]:
    """Two spreadsheets may both count their rows from 1, but an index needs unique ids."""
    uses: Counter[str] = Counter()
    for document in documents:
        uses[document.id] += 1
        count = uses[document.id]
        yield document if count == 1 else replace(document, id=f"{document.id} ({count})")

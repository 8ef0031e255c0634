"""The folder that keeps models trained from uploads, each with its index and review database."""

import re
import shutil
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from starlette.exceptions import HTTPException

from decisis.archive.ledger import Ledger
from decisis.archive.local import file_lock, remove_leftovers
from decisis.corpus.records import Document
from decisis.corpus.writing.outputs import write
from decisis.errors import InputError
from decisis.models import Model
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import open_store
from decisis.review.exchange import export_entries
from decisis.review.queueing import fill_queue
from decisis.review.releases import version_of, versions_folder
from decisis.review.settings import QueueSettings
from decisis.server.adding import add_documents
from decisis.server.jobs import Run
from decisis.server.registry import INDEX_SUFFIX, MODEL_SUFFIX, REVIEW_SUFFIX, Registry
from decisis.server.scratch import scratch_folder
from decisis.similar.index import Index
from decisis.subjects.classifier import SubjectClassifier

DELETED = "deleted"  # the folder that keeps the verdicts of deleted models
_SUFFIXES = (INDEX_SUFFIX, REVIEW_SUFFIX, MODEL_SUFFIX)


def check_new_name(registry: Registry, name: str) -> None:
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        cause = "A model's name has up to 60 letters, digits, spaces and hyphens."
        raise InputError(cause, "bad-setting", "name")
    files = registry.workspace.glob("*") if registry.workspace else ()
    used = [*registry.models, *registry.indexes, *(path.stem for path in files)]
    if name.casefold() in map(str.casefold, used):
        raise HTTPException(409, f'"{name}" exists already. Choose another name.')


def install(folder: Path, model: Model, corpus: Iterable[Document], run: Run) -> Path:
    """Save a model with an index of its corpus and, for subjects, a filled review queue."""
    with scratch_folder(folder) as staging:
        path = staging / f"{run.model}{MODEL_SUFFIX}"
        model.save(path)
        index = Index(path.with_suffix(INDEX_SUFFIX), language=model.header.pipeline.language)
        if isinstance(model, SubjectClassifier):
            with ReviewDatabase(path.with_suffix(REVIEW_SUFFIX), create=True) as database:
                add_documents(corpus, index, database, model, run)
                fill_queue(database, model, version_of(path), QueueSettings())
        else:
            add_documents(corpus, index, None, model, run)
        # The model moves last, so a start-up that finds it also finds the other two.
        made = [path.with_suffix(suffix) for suffix in _SUFFIXES]
        if any((folder / file.name).exists() for file in made):
            name = run.model
            cause = f'"{name}" appeared in the workspace during training. Choose another name.'
            raise InputError(cause, "would-overwrite")
        # A withdrawal passes over the staging folder, so none may come between these two steps.
        with file_lock(Ledger(folder).path):
            _apply_withdrawals(index, path.with_suffix(REVIEW_SUFFIX))
            for file in filter(Path.exists, made):
                file.replace(folder / file.name)
    return folder / path.name


def _apply_withdrawals(index: Index, review: Path) -> None:
    with index.store() as store:
        store.withdraw()
    if review.exists():
        with ReviewDatabase(review) as database, open_store(database) as stored:
            stored.withdraw()


def delete(registry: Registry, name: str) -> Path | None:
    """Delete a model with its versions, index and review. Return the file of any verdicts."""
    path, kept = registry.models[name].path, None
    if (review := registry.reviews.get(name)) and (entries := list(export_entries(review))):
        kept = path.parent / DELETED / f"{name} {datetime.now(UTC):%Y-%m-%d %H.%M.%S}.jsonl"
        write(entries, kept)
    registry.remove(name)
    # The model goes last, so that an interrupted deletion is still listed, and can be repeated.
    shutil.rmtree(versions_folder(path), ignore_errors=True)
    for file in map(path.with_suffix, _SUFFIXES):
        remove_leftovers(file)
        file.unlink(missing_ok=True)
    return kept

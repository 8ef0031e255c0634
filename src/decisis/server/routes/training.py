"""Routes that take uploaded files: to train a new model, or to add them to a model's archive."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Request, UploadFile
from starlette.exceptions import HTTPException

from decisis.errors import InputError
from decisis.learning.answers import FrozenModel
from decisis.models import Model
from decisis.server.adding import add_documents
from decisis.server.bodies import Column
from decisis.server.corpus import UploadedCorpus
from decisis.server.errors import field_names
from decisis.server.fitting import judgment_model, subject_model
from decisis.server.jobs import Job, Run
from decisis.server.refreshing import requeue
from decisis.server.registry import Registry, RegistryDep, lookup
from decisis.server.uploads import Upload
from decisis.server.workspace import check_new_name, install

router = APIRouter(prefix="/v1/training", tags=["Training"])


class TrainingStatus(FrozenModel):
    job: Job | None


@dataclass
class Sources:
    """The documents are the `files`, or those of an `upload` that was sent in parts.

    `labels` is a separate sheet of labels or judgments, by file name or id.
    """

    files: list[UploadFile] | None = None
    upload: Annotated[str | None, Form()] = None
    labels: UploadFile | None = None
    text_column: Column = "text"
    id_column: Column = "id"
    labels_column: Column = "labels"
    encoding: Column = ""
    skip_bad: Annotated[bool, Form()] = False


SourcesDep = Annotated[Sources, Depends()]


@router.get("")
def progress(request: Request, registry: RegistryDep) -> TrainingStatus:
    """How the latest training is going, or went."""
    run = registry.jobs.latest.get(None)
    return TrainingStatus(job=run and run.report(request))


@router.post("", status_code=202)
def train(
    name: Annotated[str, Form(description="Letters, digits, spaces and hyphens.")],
    task: Annotated[Literal["subjects", "judgment"], Form()],
    sources: SourcesDep,
    request: Request,
    registry: RegistryDep,
    taxonomy: UploadFile | None = None,
    draft: Annotated[bool, Form(description="Propose subjects if no document has one.")] = False,
) -> TrainingStatus:
    """Start training. With a `taxonomy`, a vocabulary of subjects, the files need no labels."""
    vocabulary: Path | None = None

    def prepare(upload: Upload) -> None:
        nonlocal vocabulary
        if registry.workspace is None:
            cause = "To train models, the service must be started with a workspace."
            raise HTTPException(404, cause)
        check_new_name(registry, name.strip())
        if taxonomy and task != "subjects":
            raise InputError("Only a subject model takes a vocabulary.", "bad-setting", "taxonomy")
        vocabulary = upload.save_apart(taxonomy) if taxonomy else None

    def work(corpus: UploadedCorpus, run: Run) -> None:
        assert registry.workspace
        model: Model
        if task == "judgment":
            model = judgment_model(corpus, run)
        else:
            model = subject_model(corpus, vocabulary, draft, run)
        registry.add_from_workspace(install(registry.workspace, model, corpus, run))

    run = Run("training", name.strip(), field_names(request))
    return TrainingStatus(job=_start(registry, run, sources, work, prepare).report(request))


@router.post("/models/{name}/documents", status_code=202)
def add(name: str, sources: SourcesDep, request: Request, registry: RegistryDep) -> Job:
    """Start adding documents to the index of a model's name, and to the model's review."""

    def prepare(_: Upload) -> None:
        registry.loaded(name)
        lookup(registry.indexes, name, "index")

    def work(corpus: UploadedCorpus, run: Run) -> None:
        stores = registry.indexes[name], registry.reviews.get(name)
        added = add_documents(corpus, *stores, registry.loaded(name).model, run)
        withdrawn = added.withdrawn + corpus.withdrawn
        run.results["added"] = added.model_copy(update={"withdrawn": withdrawn})
        requeue(registry, run)

    run = Run("adding", name, field_names(request))
    return _start(registry, run, sources, work, prepare).report(request)


def _start(
    registry: Registry,
    run: Run,
    sources: Sources,
    work: Callable[[UploadedCorpus, Run], None],
    prepare: Callable[[Upload], None],
) -> Run:
    """The job deletes the uploaded files, or this request does if no job starts."""
    upload = (
        registry.uploads.take(sources.upload) if sources.upload else Upload(registry.scratch_parent)
    )
    names = ("text_column", "id_column", "labels_column", "encoding")
    reading: dict[str, Any] = {name: getattr(sources, name) or None for name in names}
    corpus = UploadedCorpus(upload, reading, sources.skip_bad)

    def with_corpus(run: Run) -> None:
        with corpus.consumed():
            work(corpus, run)
        run.results["skipped"] = corpus.skipped

    try:
        prepare(upload)
        for file in sources.files or ():
            upload.save(file)
        if not upload.files:
            raise InputError(
                "There are no files to read.", "bad-input", "files", "Send some in {}."
            )
        reading["labels"] = sources.labels and upload.save_apart(sources.labels)
        return registry.start(run, with_corpus)
    except BaseException:
        upload.close()
        raise

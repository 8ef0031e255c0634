"""Training a new model from uploaded files."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Request, UploadFile
from starlette.exceptions import HTTPException

from decisis.archive.withdrawals import without_withdrawn
from decisis.corpus.reading.inputs import read
from decisis.corpus.records import Document, readable
from decisis.errors import DecisisError, InputError
from decisis.files import is_disk_full, unwritable
from decisis.judgment.predictor import JudgmentPredictor
from decisis.learning.answers import FrozenModel
from decisis.server.errors import field_names
from decisis.server.jobs import Job
from decisis.server.registry import RegistryDep
from decisis.server.routes.predict import Column
from decisis.server.scratch import scratch_folder
from decisis.server.workspace import install
from decisis.subjects.classifier import SubjectClassifier

router = APIRouter(prefix="/v1/training", tags=["Training"])

_MODEL_NAME = re.compile(r"\w[\w -]{0,59}")


class TrainingStatus(FrozenModel):
    job: Job | None


@router.get("")
def progress(registry: RegistryDep) -> TrainingStatus:
    """How the latest training is going, or went."""
    return TrainingStatus(job=registry.jobs.latest.get("training"))


@router.post("", status_code=202)
def train(
    name: Annotated[str, Form(description="Letters, digits, spaces and hyphens.")],
    task: Annotated[Literal["subjects", "judgment"], Form()],
    files: list[UploadFile],
    request: Request,
    registry: RegistryDep,
    labels: UploadFile | None = None,
    taxonomy: UploadFile | None = None,
    text_column: Column = "text",
    labels_column: Column = "labels",
    skip_bad: Annotated[bool, Form()] = False,
) -> TrainingStatus:
    """Start training. `labels` is a separate sheet of labels or judgments, by file name or id.

    `taxonomy` is a vocabulary of subjects. With one, the files need no labels.
    """
    if (workspace := registry.workspace) is None:
        raise HTTPException(404, "To train models, the service must be started with a workspace.")
    _check_name(name := name.strip(), [*registry.models, *registry.indexes], workspace)
    if taxonomy and task != "subjects":
        raise InputError("Only a subject model takes a vocabulary.", "bad-setting", "taxonomy")
    reading: dict[str, Any] = {"text_column": text_column, "labels_column": labels_column}
    cleanup = ExitStack()  # the job closes it, or this request does if no job starts
    uploads = cleanup.enter_context(scratch_folder(workspace))
    skipped = 0

    def corpus() -> Iterator[Document]:
        # `read` has its own skip_bad, but that logs the errors, which can quote a document.
        nonlocal skipped
        skipped = 0
        for record in without_withdrawn(read(*paths, **reading), workspace):
            if skip_bad and not isinstance(record, Document):
                skipped += 1
            else:
                yield from readable([record])

    def as_uploaded(text: str) -> str:
        return text.replace(f"{uploads}{os.sep}", "")

    def work() -> dict[str, Any]:
        with cleanup:
            try:
                model = (
                    SubjectClassifier(taxonomy=vocabulary)
                    if task == "subjects"
                    else JudgmentPredictor()
                )
                registry.add_from_workspace(install(workspace, name, model.fit(corpus()), corpus))
            except DecisisError as error:
                cause = as_uploaded(error.problem.cause)
                raise DecisisError(replace(error.problem, cause=cause)) from None
        if not isinstance(model, JudgmentPredictor):
            return {"skipped": skipped}
        intake = model.intake_
        unused = [u.model_copy(update={"origin": as_uploaded(u.origin)}) for u in intake.unused]
        return {"skipped": skipped, "used": intake.used, "unused": unused}

    try:
        paths = [_save_upload(file, uploads) for file in files]
        reading["labels"] = labels and _save_upload(labels, uploads)
        vocabulary = taxonomy and _save_upload(taxonomy, uploads)
        return TrainingStatus(job=registry.jobs.start("training", name, work, field_names(request)))
    except BaseException:
        cleanup.close()
        raise


def _check_name(name: str, served: list[str], workspace: Path) -> None:
    if not _MODEL_NAME.fullmatch(name):
        cause = "A model's name has up to 60 letters, digits, spaces and hyphens."
        raise InputError(cause, "bad-setting", "name")
    used = [*served, *(path.stem for path in workspace.glob("*"))]
    if name.casefold() in map(str.casefold, used):
        raise HTTPException(409, f'"{name}" exists already. Choose another name.')


def _save_upload(file: UploadFile, folder: Path) -> Path:
    """Keeps the file's name, which gives its format and id, but drops any folders before it."""
    name = re.split(r"[/\\:]", file.filename or "")[-1]
    try:
        with (folder / name).open("xb") as copy:
            shutil.copyfileobj(file.file, copy)
    except (OSError, ValueError) as error:
        if is_disk_full(error):
            raise unwritable(folder, error) from error
        raise InputError(f'"{name}" cannot be saved. Give each file a name of its own.') from None
    return folder / name

"""Routes that retrain, promote and roll back a reviewed model, and export the review."""

from functools import partial
from pathlib import Path
from tempfile import gettempdir
from typing import Any, Literal

from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException

from decisis.corpus.writing.outputs import write
from decisis.learning.answers import FrozenModel
from decisis.review.exchange import export_entries
from decisis.review.final_labels import final_labels
from decisis.review.progress import Progress, progress
from decisis.review.queueing import refill_queue
from decisis.review.releases import Release, pending_candidate, predecessor
from decisis.review.status import Status, status
from decisis.server.jobs import Job
from decisis.server.routes.review import EditorRequest, ReviewContext, ReviewDep
from decisis.server.scratch import scratch_folder
from decisis.subjects.classifier import SubjectClassifier

router = APIRouter(prefix="/v1/review/{name}", tags=["Review"])

_DOWNLOAD: dict[int | str, dict[str, Any]] = {200: {"content": {"application/octet-stream": {}}}}


class Overview(FrozenModel):
    """`predecessor` is the version that rolling back would restore."""

    status: Status
    progress: Progress
    candidate: Release | None
    predecessor: str | None
    history: list[Release]
    job: Job | None


class PromoteRequest(EditorRequest):
    version: str


@router.get("/overview")
def overview(review: ReviewDep) -> Overview:
    """Progress, the candidate beside the model in service, and the record of releases."""
    # The job is read first, so that one reported as done has its result in the history.
    job = review.registry.jobs.latest.get(f"review {review.name}")
    history, version = review.releases.history(), review.info.version
    return Overview(
        status=status(review.database),
        progress=progress(review.database),
        candidate=pending_candidate(history, version),
        predecessor=predecessor(history, version),
        history=history,
        job=job,
    )


@router.post("/retrain", status_code=202)
def retrain(body: EditorRequest, review: ReviewDep) -> Job:
    """Start training a candidate on the verdicts, without the audit set."""
    work = partial(review.releases.retrain, review.model, review.info.version, review.editor(body))
    return review.registry.jobs.start(f"review {review.name}", review.name, work)


@router.post("/promote")
def promote(body: PromoteRequest, review: ReviewDep) -> Job | None:
    """Put the candidate in service, and start ranking the queue anew with it."""
    review.releases.promote(body.version, review.editor(body))
    return _reload_and_requeue(review)


@router.post("/rollback")
def rollback(body: EditorRequest, review: ReviewDep) -> Job | None:
    """Restore the version that the last promotion replaced."""
    review.releases.roll_back(review.editor(body))
    return _reload_and_requeue(review)


@router.get("/{what}.{suffix}", response_class=Response, responses=_DOWNLOAD)
def export(
    what: Literal["labels", "verdicts"], suffix: Literal["jsonl", "csv", "xlsx"], review: ReviewDep
) -> Response:
    """Every document's final labels with their sources, or every entry that editors made."""
    database = review.database
    rows = final_labels(database, review.model) if what == "labels" else export_entries(database)
    with scratch_folder(Path(gettempdir())) as folder:
        write(rows, path := folder / f"{what}.{suffix}")
        headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
        return Response(path.read_bytes(), 200, headers, "application/octet-stream")


def _reload_and_requeue(review: ReviewContext) -> Job | None:
    registry, name = review.registry, review.name
    registry.models[name].refresh()
    registry.publish_verdicts()
    loaded = registry.loaded(name)
    assert isinstance(loaded.model, SubjectClassifier)
    work = partial(refill_queue, review.database, loaded.model, loaded.version)
    try:
        return registry.jobs.start(f"review {name}", name, work)
    except HTTPException:  # another job is running; the queue keeps its old order, which is usable
        return None

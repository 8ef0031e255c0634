"""Routes that retrain, promote and roll back a reviewed model, and export the review."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from decisis.corpus.writing.outputs import write
from decisis.learning.answers import FrozenModel
from decisis.review.exchange import export_entries
from decisis.review.final_labels import final_labels
from decisis.review.progress import Progress, progress
from decisis.review.releases import Release, pending_candidate, predecessor, served_versions
from decisis.review.status import Status, status
from decisis.server.downloads import DOWNLOAD, download
from decisis.server.jobs import Job, Run
from decisis.server.refreshing import relabel, requeue
from decisis.server.review_context import EditorRequest, ReviewContext, ReviewDep

router = APIRouter(prefix="/v1/review/{name}", tags=["Review"])


class Overview(FrozenModel):
    """`predecessor` is the version that rolling back would restore, of those `restorable`."""

    status: Status
    progress: Progress
    candidate: Release | None
    predecessor: str | None
    restorable: list[str]
    history: list[Release]
    job: Job | None


class PromoteRequest(EditorRequest):
    version: str


class RollbackRequest(EditorRequest):
    version: str | None = Field(None, description="The one before this, unless given.")


@router.get("/overview")
def overview(review: ReviewDep) -> Overview:
    """Progress, the candidate beside the model in service, and the record of releases."""
    # The job is read first, so that one reported as done has its result in the history.
    run = review.registry.jobs.latest.get(review.name)
    job = run and run.report(review.request)
    history, version = review.releases.history(), review.info.version
    return Overview(
        status=status(review.database),
        progress=progress(review.database),
        candidate=pending_candidate(history, version),
        predecessor=predecessor(history, version),
        restorable=[each for each in served_versions(history) if each != version],
        history=history,
        job=job,
    )


@router.post("/retrain", status_code=202)
def retrain(body: EditorRequest, review: ReviewDep) -> Job:
    """Start training a candidate on the verdicts, without the audit set."""
    editor = review.editor(body)

    def work(run: Run) -> None:
        run.begin("training")
        review.releases.retrain(review.model, review.info.version, editor)

    return review.start("retraining", work)


@router.post("/promote")
def promote(body: PromoteRequest, review: ReviewDep) -> Job | None:
    """Put the candidate in service, and start labelling and ranking the documents with it."""
    editor = review.editor(body)
    return _switch(review, body.version, partial(review.releases.promote, body.version, editor))


@router.post("/rollback")
def rollback(body: RollbackRequest, review: ReviewDep) -> Job | None:
    """Restore a version that has been in service."""
    editor = review.editor(body)
    return _switch(review, body.version, partial(review.releases.roll_back, editor, body.version))


@router.post("/refill", status_code=202)
def refill(review: ReviewDep) -> Job:
    """Start filling the queue again, with the most useful documents that are left."""
    return review.start("queueing", partial(requeue, review.registry))


@router.get("/{what}.{suffix}", **DOWNLOAD)
def export(
    what: Literal["labels", "verdicts"], suffix: Literal["jsonl", "csv", "xlsx"], review: ReviewDep
) -> Response:
    """Every document's final labels with their sources, or every entry that editors made."""
    database = review.database
    rows = final_labels(database, review.model) if what == "labels" else export_entries(database)
    return download(f"{what}.{suffix}", partial(write, rows))


def _switch(review: ReviewContext, version: str | None, switch: Callable[[], None]) -> Job | None:
    """A request for the version that is in service already does nothing."""
    if version == review.info.version:
        return None
    review.registry.jobs.check_idle(review.name)
    switch()
    review.registry.models[review.name].refresh()
    review.registry.publish_verdicts()
    return review.start("queueing", partial(relabel, review.registry))

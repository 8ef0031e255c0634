"""Routes that edit a reviewed model's subjects, and apply the edits by training it again."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from decisis.errors import InputError
from decisis.learning.answers import FrozenModel
from decisis.models import load_subject_model
from decisis.review.usage import labels_in_use
from decisis.server.bodies import Body
from decisis.server.downloads import DOWNLOAD, download
from decisis.server.jobs import Job, Run
from decisis.server.refreshing import relabel
from decisis.server.review_context import EditorRequest, Name, ReviewContext, ReviewDep
from decisis.server.subject_edits import SubjectEdits, revision_of
from decisis.subjects.taxonomy import editing
from decisis.subjects.taxonomy.file import write_taxonomy
from decisis.subjects.taxonomy.schema import Subject, Taxonomy

router = APIRouter(prefix="/v1/review/{name}/subjects", tags=["Subjects"])

Names = Annotated[list[Name], Field(max_length=500)]
MIN_TRAINED_SHARE = 0.5  # with fewer of the model's documents under review, editors must compare


class SubjectFields(Body):
    """`broader` are ids. A decision whose catchwords have one of the `phrases` gets the subject."""

    name: Name
    broader: Names = []  # noqa: RUF012
    synonyms: Names = []  # noqa: RUF012
    provisions: Names = []  # noqa: RUF012
    phrases: Names = []  # noqa: RUF012
    note: str | None = Field(None, min_length=1, max_length=10_000, pattern=r"\S")


class SubjectRequest(Body):
    id: Name
    revision: str = Field(description="As listed. If it has changed since, the status is 409.")


class ChangeRequest(SubjectRequest):
    fields: SubjectFields


class RemoveRequest(SubjectRequest):
    into: Name | None = Field(None, description="The id of a subject to merge it into.")


class Saved(FrozenModel):
    id: str


@router.post("/add")
def add(body: SubjectFields, review: ReviewDep) -> Saved:
    """Like the next two, this takes effect with `apply`."""
    edits = _edits(review)
    with edits.locked():
        taxonomy, subject = editing.with_new(edits.edited(), dict(body))
        edits.save(taxonomy)
    return Saved(id=subject.id)


@router.post("/change")
def change(body: ChangeRequest, review: ReviewDep) -> Saved:
    _edit(review, body, partial(editing.with_changed, fields=dict(body.fields)))
    return Saved(id=body.id)


@router.post("/remove", status_code=204)
def remove(body: RemoveRequest, review: ReviewDep) -> None:
    """A subject that a person has given to a document can only be merged into another."""

    def removed(taxonomy: Taxonomy, subject: Subject) -> Taxonomy:
        if body.into:
            return editing.with_merged(taxonomy, subject, _found(taxonomy, body.into))
        if any(taxonomy.find(name) == subject for name in labels_in_use(review.database)):
            cause = f'Documents have been given "{subject.name}", so it cannot be deleted.'
            raise InputError(cause, "bad-value", "into", "Merge it into another with {}.")
        return editing.without(taxonomy, subject)

    _edit(review, body, removed)


@router.post("/discard", status_code=204)
def discard(review: ReviewDep) -> None:
    """Drop the edits that have not been applied."""
    with (edits := _edits(review)).locked():
        edits.discard()


@router.post("/apply", status_code=202)
def apply(body: EditorRequest, review: ReviewDep) -> Job:
    """Start training with the edited subjects, and then put that model in service."""
    edits, editor = _edits(review), review.editor(body)

    def work(run: Run) -> None:
        run.begin("training")
        model = load_subject_model(edits.model_path).adopt(taxonomy := edits.edited())
        candidate = review.releases.retrain(model, review.info.version, editor)
        compared = candidate.comparison
        assert compared
        if compared.candidate.trained_on < MIN_TRAINED_SHARE * compared.current.trained_on:
            raise InputError(
                "Most of the model's training documents are not under review, so the result "
                "may be worse. It is kept as a candidate.",
                "too-few",
            )
        review.releases.promote(candidate.version, editor)
        review.registry.models[review.name].refresh()
        relabel(review.registry, run)
        with edits.locked():  # last, so that an interrupted job can be started again
            if edits.pending and edits.edited() == taxonomy:  # nobody has edited it meanwhile
                edits.discard()

    return review.start("applying", work)


@router.get("/vocabulary.{suffix}", **DOWNLOAD)
def vocabulary(suffix: Literal["xlsx", "csv", "ttl", "yaml"], review: ReviewDep) -> Response:
    """The subjects as edited."""
    return download(f"vocabulary.{suffix}", partial(write_taxonomy, _edits(review).edited()))


def _edits(review: ReviewContext) -> SubjectEdits:
    return SubjectEdits(review.model, review.releases.path)


def _edit(
    review: ReviewContext, body: SubjectRequest, edit: Callable[[Taxonomy, Subject], Taxonomy]
) -> None:
    edits = _edits(review)
    with edits.locked():
        subject = _found(taxonomy := edits.edited(), body.id)
        if revision_of(subject) != body.revision:
            cause = f'"{subject.name}" has been changed meanwhile, so this was not saved.'
            raise InputError(cause, "conflict")
        edits.save(edit(taxonomy, subject))


def _found(taxonomy: Taxonomy, name: str) -> Subject:
    if not (subject := taxonomy.find(name)):
        raise InputError(f'There is no subject "{name}".', "bad-value")
    return subject

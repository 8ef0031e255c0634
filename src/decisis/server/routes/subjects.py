"""Routes that show a model's subjects with their quality, and edit them."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from decisis.archive.identity import short_digest
from decisis.errors import InputError
from decisis.learning.answers import FrozenModel
from decisis.models import load_subject_model
from decisis.review.progress import Outcomes, progress
from decisis.review.quality import Quality, overall_quality, quality
from decisis.review.usage import labels_in_use
from decisis.server.bodies import Body
from decisis.server.downloads import DOWNLOAD, download
from decisis.server.jobs import Job, Run
from decisis.server.refreshing import relabel
from decisis.server.registry import RegistryDep
from decisis.server.review_context import EditorRequest, Name, ReviewContext, ReviewDep
from decisis.server.subject_edits import SubjectEdits
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.taxonomy import editing
from decisis.subjects.taxonomy.file import write_taxonomy
from decisis.subjects.taxonomy.schema import Subject, Taxonomy

router = APIRouter(prefix="/v1", tags=["Subjects"])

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


class ListedSubject(FrozenModel):
    """`label` is its name in the model in service, if it is there, and `documents` counts those
    that the model's index has under it. `revision` changes with each edit.
    """

    id: str
    revision: str
    name: str
    broader: list[str]
    synonyms: list[str]
    provisions: list[str]
    phrases: list[str]
    note: str | None
    label: str | None
    documents: int | None
    quality: Quality | None
    outcomes: Outcomes | None
    confused_with: str | None


class SubjectList(FrozenModel):
    """With `pending` edits, the subjects differ from those in service."""

    subjects: list[ListedSubject]
    quality: Quality | None
    pending: bool
    has_rules: bool


class SubjectRequest(Body):
    id: Name
    revision: str = Field(description="As listed. If it has changed since, the status is 409.")


class ChangeRequest(SubjectRequest):
    fields: SubjectFields


class RemoveRequest(SubjectRequest):
    into: Name | None = Field(None, description="The id of a subject to merge it into.")


class Saved(FrozenModel):
    id: str


@router.get("/subjects")
def subjects(model: str, registry: RegistryDep) -> SubjectList:
    """A model's subjects as edited, each with its documents and its quality."""
    classifier = registry.loaded(model).model
    if not isinstance(classifier, SubjectClassifier):
        raise InputError("Only a subject model has subjects.", "wrong-task")
    edits = SubjectEdits(classifier, registry.models[model].path)
    taxonomy, served = edits.edited(), {s.id: s.name for s in edits.in_service().labels}
    index = registry.index_for(registry.loaded(model))
    counts = registry.indexes[index].counts("label") if index else None
    outcomes = progress(registry.reviews[model]).outcomes if model in registry.reviews else {}
    validations = {classifier.names_[name]: label for name, label in classifier.labels.items()}

    def listed(subject: Subject) -> ListedSubject:
        label = served.get(subject.id)
        validation, met = validations.get(label or ""), outcomes.get(label or "")
        return ListedSubject(
            **{name: getattr(subject, name) for name in ("id", *SubjectFields.model_fields)}
            | {"broader": [parent.id for parent in taxonomy.parents(subject)]},
            revision=_revision(subject),
            label=label,
            documents=None if counts is None else counts.get(label or "", 0),
            quality=quality(validation, met),
            outcomes=met,
            confused_with=validation and validation.confused_with,
        )

    return SubjectList(
        subjects=list(map(listed, taxonomy.labels)),
        quality=overall_quality(validations.values(), classifier.header.counts["documents"]),
        pending=edits.pending,
        has_rules=taxonomy.has_rules,
    )


@router.post("/review/{name}/subjects/add")
def add(body: SubjectFields, review: ReviewDep) -> Saved:
    """Like the next two, this takes effect with `apply`."""
    edits = _edits(review)
    with edits.locked():
        taxonomy, subject = editing.with_new(edits.edited(), dict(body))
        edits.save(taxonomy)
    return Saved(id=subject.id)


@router.post("/review/{name}/subjects/change")
def change(body: ChangeRequest, review: ReviewDep) -> Saved:
    _edit(review, body, partial(editing.with_changed, fields=dict(body.fields)))
    return Saved(id=body.id)


@router.post("/review/{name}/subjects/remove", status_code=204)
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


@router.post("/review/{name}/subjects/discard", status_code=204)
def discard(review: ReviewDep) -> None:
    """Drop the edits that have not been applied."""
    with (edits := _edits(review)).locked():
        edits.discard()


@router.post("/review/{name}/subjects/apply", status_code=202)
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


@router.get("/review/{name}/subjects/vocabulary.{suffix}", **DOWNLOAD)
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
        if _revision(subject) != body.revision:
            cause = f'"{subject.name}" has been changed meanwhile, so this was not saved.'
            raise InputError(cause, "conflict")
        edits.save(edit(taxonomy, subject))


def _found(taxonomy: Taxonomy, name: str) -> Subject:
    if not (subject := taxonomy.find(name)):
        raise InputError(f'There is no subject "{name}".', "bad-value")
    return subject


def _revision(subject: Subject) -> str:
    return short_digest(subject.model_dump_json())

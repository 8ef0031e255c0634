"""The route that lists a model's subjects with their quality."""

from fastapi import APIRouter

from decisis.errors import InputError
from decisis.learning.answers import FrozenModel
from decisis.review.progress import Outcomes, progress
from decisis.review.quality import Quality, overall_quality, quality
from decisis.server.registry import RegistryDep
from decisis.server.subject_edits import SubjectEdits, revision_of
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.taxonomy.schema import Subject

router = APIRouter(prefix="/v1", tags=["Subjects"])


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


@router.get("/subjects")
def subjects(model: str, registry: RegistryDep) -> SubjectList:
    """A model's subjects as edited, each with its documents and its quality."""
    loaded = registry.loaded(model)
    if not isinstance(classifier := loaded.model, SubjectClassifier):
        raise InputError("Only a subject model has subjects.", "wrong-task")
    edits = SubjectEdits(classifier, registry.models[model].path)
    taxonomy, served = edits.edited(), {s.id: s.name for s in edits.in_service().labels}
    index = registry.index_for(loaded)
    counts = registry.indexes[index].counts("label") if index else None
    outcomes = progress(registry.reviews[model]).outcomes if model in registry.reviews else {}
    validations = {classifier.names_[name]: label for name, label in classifier.labels.items()}

    def listed(subject: Subject) -> ListedSubject:
        label = served.get(subject.id)
        validation, met = validations.get(label or ""), outcomes.get(label or "")
        return ListedSubject(
            **subject.model_dump(
                include={"id", "name", "synonyms", "provisions", "phrases", "note"}
            ),
            broader=[parent.id for parent in taxonomy.parents(subject)],
            revision=revision_of(subject),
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

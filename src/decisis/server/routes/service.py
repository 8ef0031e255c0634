"""Routes about the service itself: its models, the caller's session and the jobs."""

from fastapi import APIRouter, Request

from decisis.corpus.formats import SUFFIXES
from decisis.judgment.facts.overrides import AMOUNT_UNITS, circumstance_terms
from decisis.judgment.law.offences import offences
from decisis.languages.zh.measures import WEAKER_DRUGS
from decisis.languages.zh.provinces import PROVINCES
from decisis.learning.answers import FrozenModel
from decisis.server.jobs import Job
from decisis.server.loaded_model import LoadedModel, ModelInfo
from decisis.server.registry import Registry, RegistryDep
from decisis.server.routes.indexes import IndexSummary, indexes
from decisis.server.settings import Limits
from decisis.server.tokens import Role

router = APIRouter(tags=["Service"])


class Overrides(FrozenModel):
    """What the options can give. Amounts come with units, and circumstances with Chinese terms.

    `charges` are the model's labels, then every other offence in force.
    """

    charges: list[str]
    amounts: dict[str, str]
    circumstances: dict[str, str]
    drugs: list[str]
    provinces: list[str]


class ModelSummary(ModelInfo):
    """`index` names the model's index, and `review` says whether it has a review queue.

    Documents can be added to one that is `extendable`. One of the workspace is `deletable`.
    """

    task: str
    method: str
    language: str
    labels: dict[str, list[str]]
    counts: dict[str, int]
    validation: dict[str, float]
    overrides: Overrides | None
    index: str | None
    review: bool
    extendable: bool
    deletable: bool
    example: str | None


class Session(FrozenModel):
    """`name` is the token's. With a `workspace`, models can be trained from uploads.

    With a `statute`, answers have the text of their articles.
    """

    name: str | None
    roles: list[Role]
    models: list[ModelSummary]
    indexes: list[IndexSummary]
    workspace: bool
    statute: bool
    suffixes: list[str]
    limits: Limits


class Activity(FrozenModel):
    """The latest jobs, for those who may train or review, and each model's version.

    `withdrawals` changes whenever a decision has been withdrawn.
    """

    jobs: list[Job]
    versions: dict[str, str]
    withdrawals: str


@router.get("/v1/models")
def models(registry: RegistryDep) -> list[ModelSummary]:
    """The models in service."""
    return [_summary(registry, name) for name in registry.models]


@router.get("/v1/session")
def session(request: Request, registry: RegistryDep) -> Session:
    """The caller's roles, and the models, indexes and limits of the service."""
    return Session(
        name=request.user.name,
        roles=sorted(request.user.roles),
        models=models(registry),
        indexes=indexes(registry) if Role.PREDICT in request.user.roles else [],
        workspace=registry.workspace is not None,
        statute="statute" in registry.law_files,
        suffixes=sorted(SUFFIXES),
        limits=registry.limits,
    )


@router.get("/v1/activity")
def activity(request: Request, registry: RegistryDep) -> Activity:
    """What a page polls, to show progress and to notice a change."""
    roles = request.user.roles
    runs = registry.jobs.latest.values()
    # The error of a job on uploaded files can quote them.
    needed = {"training": Role.TRAIN, "adding": Role.TRAIN}
    return Activity(
        jobs=[run.report(request) for run in runs if needed.get(run.kind, Role.REVIEW) in roles],
        versions={name: file.value.version for name, file in registry.models.items()},
        withdrawals=registry.withdrawal_stamp(),
    )


def _summary(registry: Registry, name: str) -> ModelSummary:
    loaded = registry.loaded(name)
    header = loaded.model.header
    return ModelSummary(
        **loaded.info,
        **header.model_dump(include={"task", "method", "labels", "counts", "validation"}),
        language=header.pipeline.language,
        overrides=_overrides(loaded),
        index=registry.index_for(loaded),
        review=name in registry.reviews,
        extendable=name in registry.indexes,
        deletable=registry.in_workspace(name),
        example=registry.examples.get(name),
    )


def _overrides(loaded: LoadedModel) -> Overrides | None:
    if not loaded.applies_law:
        return None
    in_force = [offence.name for offence in offences().values() if not offence.until]
    return Overrides(
        charges=list(dict.fromkeys([*loaded.model.header.labels["charges"], *in_force])),
        amounts=AMOUNT_UNITS,
        circumstances=circumstance_terms(),
        drugs=[name for name in WEAKER_DRUGS if not name.startswith("某")],
        provinces=list(PROVINCES),
    )

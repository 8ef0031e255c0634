"""Routes that withdraw decisions, delete models, and supply the statute's text."""

from pathlib import Path

from fastapi import APIRouter, UploadFile
from starlette.exceptions import HTTPException

from decisis import workspace as stores
from decisis.archive.ledger import Ledger
from decisis.corpus.records import readable
from decisis.corpus.writing.outputs import write
from decisis.errors import InputError
from decisis.languages.zh.statute import split_articles
from decisis.learning.answers import FrozenModel
from decisis.server.bodies import Body, Text
from decisis.server.registry import STATUTE, Registry, RegistryDep, lookup
from decisis.server.unpacking import read_uploads
from decisis.server.workspace import delete

router = APIRouter(prefix="/v1/manage", tags=["Managing"])

MIN_ARTICLES = 400  # the Criminal Law has 452; with fewer, it is another law or a part


class DecisionRequest(Body):
    id: Text


class Withdrawn(FrozenModel):
    id: str
    at: str


class Deleted(FrozenModel):
    """`verdicts` is the file in the workspace that keeps them, if there were any."""

    verdicts: str | None


class Statute(FrozenModel):
    articles: int


@router.post("/indexes/{name}/withdraw", status_code=204)
def withdraw(name: str, body: DecisionRequest, registry: RegistryDep) -> None:
    """Erase the index's decision from every store in service or in its folder, and keep it out."""
    folder, others = _scope(registry, name)
    stores.withdraw(body.id, workspace=folder, stores=others, id_in=registry.indexes[name].path)
    registry.withdrawals += 1


@router.get("/indexes/{name}/withdrawn")
def withdrawn(name: str, registry: RegistryDep) -> list[Withdrawn]:
    """Latest first."""
    times = Ledger(_scope(registry, name)[0]).times()
    return [Withdrawn(id=identifier, at=at) for identifier, at in times.items()]


@router.post("/indexes/{name}/restore", status_code=204)
def restore(name: str, body: DecisionRequest, registry: RegistryDep) -> None:
    """Let a withdrawn decision in again, when it is next added."""
    folder, others = _scope(registry, name)
    stores.restore(body.id, workspace=folder, stores=others)


@router.post("/models/{name}/delete")
def delete_model(name: str, registry: RegistryDep) -> Deleted:
    """Delete a model of the workspace, with its index and its review. Its verdicts are kept."""
    registry.loaded(name)
    if not registry.in_workspace(name):
        raise HTTPException(409, "Only a model of the workspace can be deleted.")
    registry.jobs.check_idle(name)
    kept = delete(registry, name)
    return Deleted(verdicts=kept and f"{kept.parent.name}/{kept.name}")


@router.post("/statute")
def statute(file: UploadFile, registry: RegistryDep) -> Statute:
    """Keep a copy of the Criminal Law, in any format, for answers to quote its articles."""
    if registry.workspace is None:
        raise HTTPException(404, "To keep a statute, the service must be started with a workspace.")
    documents = readable(read_uploads([file], registry.limits))
    articles = split_articles("\n".join(document.text for document in documents))
    if len(articles) < MIN_ARTICLES or "盗窃" not in articles.get("264", ""):
        raise InputError(f"{file.filename}: this is not the whole Criminal Law, in Chinese.")
    rows = ({"article": number, "text": text} for number, text in articles.items())
    write(rows, registry.workspace / STATUTE)
    registry.law_files["statute"] = registry.workspace / STATUTE
    return Statute(articles=len(articles))


def _scope(registry: Registry, index: str) -> tuple[Path, list[str]]:
    """The folder whose list of withdrawals binds the index, and the stores in service.

    The demo's fictional decisions are kept apart from real ones.
    """
    folder = lookup(registry.indexes, index, "index").path.resolve().parent
    if registry.workspace and folder.is_relative_to(registry.workspace.resolve()):
        folder = registry.workspace
    served = [
        *((name, str(each.path)) for name, each in registry.indexes.items()),
        *((name, review.location) for name, review in registry.reviews.items()),
    ]
    fictional = registry.is_fictional(index)
    return folder, [place for name, place in served if registry.is_fictional(name) == fictional]

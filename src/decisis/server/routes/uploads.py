"""Routes that take files in several requests, for a training or an addition to name later."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, UploadFile
from starlette.exceptions import HTTPException

from decisis.learning.answers import FrozenModel
from decisis.server.registry import RegistryDep
from decisis.server.workspace import check_new_name

router = APIRouter(prefix="/v1/training/uploads", tags=["Training"])


class OpenUpload(FrozenModel):
    id: str


@router.post("", status_code=201)
def begin_upload(
    registry: RegistryDep,
    name: Annotated[
        str | None, Query(description="A new model's, to have it checked first.")
    ] = None,
) -> OpenUpload:
    """For more files than one request may hold. It is deleted after half an hour without use."""
    if name is not None:
        check_new_name(registry, name.strip())
    return OpenUpload(id=registry.uploads.begin(registry.scratch_parent))


@router.post("/{upload}", status_code=204)
def continue_upload(
    upload: str,
    files: list[UploadFile],
    registry: RegistryDep,
    offset: Annotated[int, Form(ge=0, description="Where this part of a file begins.")] = 0,
) -> None:
    """Add whole files, or a part of one. A request that is sent again changes nothing."""
    opened, most = registry.uploads.get(upload), registry.limits.max_upload_gb
    for file in files:
        opened.save(file, offset)
    if sum(opened.sizes.values()) > most * 1e9:
        registry.uploads.take(upload).close()
        raise HTTPException(413, f"An upload may be {most:g} GB at most.")


@router.delete("/{upload}", status_code=204)
def abandon_upload(upload: str, registry: RegistryDep) -> None:
    registry.uploads.take(upload).close()

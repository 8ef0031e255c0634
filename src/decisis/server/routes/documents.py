"""Routes that need no model: reading the text of files, and extracting references."""

from typing import Any

from fastapi import APIRouter, Request, UploadFile
from pydantic import Field

from decisis.corpus.records import Record, Unreadable
from decisis.extraction import Extraction, extract
from decisis.learning.answers import Answer, FrozenModel
from decisis.server.bodies import Column, DocumentInput, JsonResponse, Text
from decisis.server.errors import ErrorRow, error_row
from decisis.server.registry import RegistryDep
from decisis.server.unpacking import read_uploads

router = APIRouter(prefix="/v1", tags=["Predicting"])


class ExtractRequest(DocumentInput):
    language: Text | None = Field(None, description="hu, en or zh. Detected unless given.")


class DocumentText(Answer):
    text: str
    area: str | None


class ReadResponse(FrozenModel):
    documents: list[DocumentText | ErrorRow]


@router.post("/read", response_model=ReadResponse)
def read(
    file: list[UploadFile], request: Request, registry: RegistryDep, text_column: Column = "text"
) -> JsonResponse:
    """The text of a file's documents. Offsets in answers refer to this text."""
    records = read_uploads(file, registry.limits, text_column=text_column)
    return JsonResponse({"documents": [_text_row(record, request) for record in records]})


@router.post("/extract", response_model=Extraction)
def extraction(body: ExtractRequest) -> JsonResponse:
    """Law references, quantities and the subject phrase."""
    return JsonResponse(extract(body.document(), body.language).to_dict())


def _text_row(record: Record, request: Request) -> dict[str, Any]:
    if isinstance(record, Unreadable):
        return error_row(record, request)
    metadata = {"metadata": record.metadata} if record.metadata else {}
    return {"id": record.id, "text": record.text, "area": record.area} | metadata

"""Routes that ask a model about one document, a batch or uploaded files."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, UploadFile
from pydantic import Field, Json
from starlette.concurrency import run_in_threadpool

from decisis.corpus.records import Document, Record, Unreadable
from decisis.errors import InputError
from decisis.judgment.answers import Judgment
from decisis.judgment.settings import CaseOptions
from decisis.learning.answers import FrozenModel
from decisis.server.bodies import (
    Body,
    Column,
    DocumentInput,
    JsonResponse,
    Options,
    Text,
    check_batch_size,
)
from decisis.server.errors import ErrorRow, error_row
from decisis.server.loaded_model import LoadedModel, ModelInfo
from decisis.server.messages import Language, language_of, translate_answer
from decisis.server.registry import Registry, RegistryDep
from decisis.server.unpacking import read_uploads
from decisis.subjects.answers import Subjects

router = APIRouter(prefix="/v1", tags=["Predicting"])


class PredictRequest(DocumentInput):
    text: Text = Field("", description="Needed unless `options.charges` names a charge.")
    options: Options = Field(default_factory=Options)


class BatchRequest(Body):
    documents: list[DocumentInput | Text]
    options: Options = Field(default_factory=Options)


class _UploadForm(Body):
    options: Json[Options]


class SubjectsResponse(Subjects):
    model: ModelInfo


class JudgmentResponse(Judgment):
    model: ModelInfo


class BatchResponse(FrozenModel):
    """One answer for each document, in order."""

    model: ModelInfo
    answers: list[Subjects | Judgment | ErrorRow]


@router.post("/models/{name}/predict", response_model=SubjectsResponse | JudgmentResponse)
async def predict(
    name: str, body: PredictRequest, request: Request, registry: RegistryDep
) -> JsonResponse:
    """Label one decision, or predict the judgment on one case's facts or on a charge alone."""
    if "text" not in body.model_fields_set and not body.options.charges:
        raise InputError("text: Field required, unless options.charges names a charge.")
    loaded, language = registry.loaded(name), language_of(request)
    return await predict_one(registry, loaded, body.document(), body.options, language)


@router.post("/models/{name}/batch", response_model=BatchResponse)
def batch(name: str, body: BatchRequest, request: Request, registry: RegistryDep) -> JsonResponse:
    """Answer several documents, each a text or a record."""
    check_batch_size(len(body.documents), registry.limits)
    records: list[Record] = [
        Document(str(number), item) if isinstance(item, str) else item.document(number)
        for number, item in enumerate(body.documents, 1)
    ]
    return _predict_many(request, registry.loaded(name), records, body.options)


@router.post("/models/{name}/upload", response_model=BatchResponse)
def upload(
    name: str,
    file: list[UploadFile],
    request: Request,
    registry: RegistryDep,
    options: Annotated[str, Form(description="The options, as JSON.")] = "{}",
    text_column: Column = "text",
    id_column: Column = "id",
    keep_columns: Column = "",
) -> JsonResponse:
    """Answer each document in one or more files, of any format that Decisis reads."""
    loaded, parsed = registry.loaded(name), _UploadForm.parse({"options": options}).options
    columns = {"text_column": text_column, "id_column": id_column, "keep_columns": keep_columns}
    records = read_uploads(file, registry.limits, **columns)
    return _predict_many(request, loaded, records, parsed)


async def predict_one(
    registry: Registry,
    loaded: LoadedModel,
    document: Document,
    options: Options,
    language: Language = "en",
) -> JsonResponse:
    if "precedents" in options.model_fields_set:  # choosing their index may wait for its lock
        given = await run_in_threadpool(_options, registry, loaded, options)
    else:
        given = _options(registry, loaded, options)
    answer = await registry.batcher.answer(loaded, document, given)
    registry.metrics.documents.labels(loaded.name).inc()
    return JsonResponse(translate_answer(answer, language) | {"model": loaded.info})


def _predict_many(
    request: Request, loaded: LoadedModel, records: list[Record], options: Options
) -> JsonResponse:
    registry, language = request.app.state.registry, language_of(request)
    found = loaded.predict(records, _options(registry, loaded, options))
    answers = [
        error_row(record, request)
        if isinstance(record, Unreadable)
        else translate_answer(answer, language)
        for record, answer in zip(records, found, strict=True)
    ]
    registry.metrics.documents.labels(loaded.name).inc(len(records))
    return JsonResponse({"model": loaded.info, "answers": answers})


def _options(registry: Registry, loaded: LoadedModel, options: Options) -> dict[str, Any]:
    """The client's options, and for a judgment model the files that the service was given."""
    given = options.model_dump(exclude_unset=True)
    if loaded.model.task == "subjects":
        return given
    CaseOptions.parse(given)  # the model's own error would offer clients the file options
    index = registry.index_for(loaded) if given.get("precedents") else None
    given |= {"index": registry.indexes[index].path} if index else {}
    return given | registry.law_files_for(loaded)

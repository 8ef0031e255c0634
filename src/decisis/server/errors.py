"""Turning exceptions into error responses, worded for a client of the API."""

import re
import traceback
from collections.abc import Mapping
from http import HTTPStatus
from inspect import get_annotations
from tempfile import gettempdir
from typing import Any, Literal

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from decisis.corpus.records import Unreadable
from decisis.errors import DecisisError, InputError, Problem, SettingName
from decisis.files import unwritable
from decisis.learning.answers import Answer
from decisis.progress import log
from decisis.server.bodies import JsonResponse, Options
from decisis.server.messages import language_of, translate
from decisis.similar.entries import Filter

DISTILLER_PATHS = ("/process", "/process_ml")  # their clients expect 400 for bad input, not 422
INTERNAL_ERROR = Problem("The service had an internal error. Its log says where.", "internal-error")
_UNION_MEMBER = re.compile(r"DocumentInput$|function-")  # Pydantic puts these in an error's path
# Any other status has its name for a code, such as "not-found".
_CODES = {400: "bad-input", 413: "too-large", 503: "unavailable"}
_STATUSES = {"withdrawn": 404, "conflict": 409}  # of the library's codes
# Messages of Starlette and FastAPI that name no remedy, by their first sentence.
_FRAMEWORK_MESSAGES = {
    "There was an error parsing the body": "The body cannot be read. Send JSON as UTF-8.",
    "Too many files": "That is too many files for one request. Put them in one ZIP archive.",
    "Not Found": "See /apidocs for the addresses.",
    "Method Not Allowed": "See /apidocs for the addresses and their methods.",
}


class Explanation(BaseModel):
    """What went wrong, in parts, for a client that names settings by its own controls.

    `cause` and `advice` are in the language of the header Accept-Language: en, zh or hu.
    """

    code: str = Field(description="The kind of failure. It stays when the wording changes.")
    setting: str | None = Field(description="The setting that would mend it, if there is one.")
    cause: str = Field(description="What is wrong. It can stand alone.")
    advice: str = Field(description="A further sentence, with {} for the setting; or empty.")


class Failure(Explanation):
    status: Literal["failed"] = "failed"
    error: str = Field(description="The name of the HTTP status.")
    detail: str = Field(description="The cause and the remedy, in English.")


class ErrorRow(Answer):
    """Takes the place of an input that could not be read."""

    error: str
    explanation: Explanation


def explained(problem: Problem, request: Request) -> Explanation:
    """In the request's language. Even in English, it leaves out what only a terminal can use."""
    language = language_of(request)
    cause, advice = translate(problem.cause, language), translate(problem.advice, language)
    return Explanation(code=problem.code, setting=problem.setting, cause=cause, advice=advice)


def field_names(request: Request) -> SettingName:
    """Names a setting as the request's route takes it. Routes call their JSON parameter `body`."""

    def name_of(setting: str) -> str | None:
        parameters = get_annotations(request.scope["endpoint"])
        if sources := parameters.get("sources"):  # a class of further form fields
            parameters |= get_annotations(sources.__origin__)
        body = parameters.get("body")
        kind, fields = ("JSON", body.model_fields) if body else ("form", parameters)
        if "options" in fields and setting in Options.model_fields:
            return f"the {kind} field options.{setting}"
        return f"the {kind} field {setting}" if setting in fields else None

    return name_of


def error_row(record: Unreadable, request: Request) -> dict[str, Any]:
    explanation = explained(record.problem, request).model_dump()
    return {**record.to_dict(field_names(request)), "explanation": explanation}


def failure(
    request: Request, status: int, problem: Problem, headers: Mapping[str, str] | None = None
) -> JsonResponse:
    status = 400 if status == 422 and request.scope["path"] in DISTILLER_PATHS else status
    phrase, detail = HTTPStatus(status).phrase, problem.worded(field_names(request))
    body = Failure(error=phrase, detail=detail, **dict(explained(problem, request)))
    return JsonResponse(body.model_dump(), status, headers)


def log_crash(error: BaseException) -> None:
    """Log the exception's type and traceback, but not its message, which may quote a document."""
    log.error("%s in:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


async def on_http_error(request: Request, error: HTTPException) -> JsonResponse:
    # While FastAPI reads a body, it lets only an HTTPException through, and blames the body.
    if isinstance(error.__cause__, InputError):
        return await on_library_error(request, error.__cause__)
    if isinstance(error.__cause__, OSError):
        return await on_library_error(request, unwritable(gettempdir(), error.__cause__))
    status = HTTPStatus(error.status_code)
    cause = _FRAMEWORK_MESSAGES.get(error.detail.partition(".")[0], error.detail)
    code = _CODES.get(status, status.name.lower().replace("_", "-"))
    return failure(request, status, Problem(cause, code), error.headers)


async def on_library_error(request: Request, error: DecisisError) -> JsonResponse:
    if isinstance(error, InputError):
        return failure(request, _STATUSES.get(error.code, 422), error.problem)
    log.error("%s", error)  # the message names files and hosts, which a client must not see
    cause = "A file or database of the service cannot be used. Its log says why."
    return failure(request, 503, Problem(cause, error.code))


async def on_invalid_request(request: Request, error: RequestValidationError) -> JsonResponse:
    """FastAPI's own response would quote the input, and with it the document."""
    first, setting = error.errors()[0], None
    if isinstance(first.get("input"), bytes):
        cause = "Send JSON, with the header Content-Type: application/json."
    elif first["type"] == "json_invalid":
        reason = first["ctx"]["error"].removesuffix(" at")
        cause = f"The body is not valid JSON: {reason} at character {first['loc'][-1]}."
    else:
        path = [step[:100] for step in map(str, first["loc"][1:]) if not _UNION_MEMBER.match(step)]
        cause = f"{'.'.join(path) or first['loc'][0]}: {first['msg']}."
        match path:
            case ["options", name, *_]:
                setting = name
            case [name] if name in Filter.model_fields:
                setting = name
    return failure(request, 422, Problem(cause, "bad-setting" if setting else "bad-input", setting))

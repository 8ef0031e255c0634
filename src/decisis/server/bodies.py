"""Request and response bodies, and reading uploads. No field may name a file on the server."""

import json
from threading import Semaphore
from typing import Annotated, Any

from fastapi import UploadFile
from pydantic import AfterValidator, ConfigDict
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from decisis.corpus.reading.inputs import read_bytes
from decisis.corpus.reading.limits import MB, UnpackBudget
from decisis.corpus.records import Document, Record, Unreadable
from decisis.errors import InputError
from decisis.judgment.settings import CaseOptions
from decisis.learning.settings import Settings
from decisis.server.settings import Limits
from decisis.subjects.settings import SubjectOptions
from decisis.threads import thread_count

MAX_EXPANSION = 4  # times the largest request, for one file's text with its markup
_unpacking = Semaphore(max(4, thread_count()))  # each may take several hundred megabytes


class JsonResponse(JSONResponse):
    def render(self, content: Any) -> bytes:
        # Starlette's own fails on a lone surrogate. Here it comes out as a JSON escape.
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        return text.encode("utf-8", "backslashreplace")


def _replace_surrogates(text: str) -> str:
    """JSON can carry half of a surrogate pair. It becomes one "?", so that no offset moves."""
    try:
        text.encode("utf-16")  # the fastest way to detect one
    except UnicodeEncodeError:
        return text.encode("utf-8", "replace").decode()
    return text


Text = Annotated[str, AfterValidator(_replace_surrogates)]


class Body(Settings):
    # FastAPI warns about models that Pydantic builds lazily, as it does `Settings`.
    model_config = ConfigDict(defer_build=False)


class Options(SubjectOptions, CaseOptions):
    """`max_labels` and `threshold` are for subject models, `explain` for all, and the rest for
    judgment models. `GET /v1/models` lists the charges, amounts, circumstances and provinces.
    """


def check_batch_size(size: int, limits: Limits) -> None:
    if size > limits.max_batch:
        cause = f"A request may hold {limits.max_batch:,} documents at most. Split it."
        raise InputError(cause, "too-large")


def read_uploads(files: list[UploadFile], limits: Limits, **reading: Any) -> list[Record]:
    """The limits are checked again here, since a small archive can unpack to a great deal."""
    most = max(MAX_EXPANSION * limits.max_body, MB)
    budget = UnpackBudget(sum(file.size or 0 for file in files), most)
    records: list[Record] = []
    size = 0
    with _unpacking:
        for file in files:
            data, name = file.file.read(), file.filename or ""
            for record in read_bytes(data, name, budget, with_labels=False, **reading):
                if budget.remaining < 0 and isinstance(record, Unreadable):
                    raise HTTPException(413, record.error)
                records.append(record)
                size += len(record.text) if isinstance(record, Document) else 0
                check_batch_size(len(records), limits)
                if size > limits.max_body:
                    detail = f"That is more than {limits.max_body_mb:g} MB of text."
                    raise HTTPException(413, detail)
    return records

"""Request and response bodies. No field may name a file on the server."""

import json
from typing import Annotated, Any

from fastapi import Form
from pydantic import AfterValidator, ConfigDict, Field, StrictInt
from starlette.responses import JSONResponse

from decisis.corpus.records import Document
from decisis.errors import InputError
from decisis.judgment.settings import CaseOptions
from decisis.learning.settings import Settings
from decisis.server.settings import Limits
from decisis.subjects.settings import SubjectOptions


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
Column = Annotated[str, Form(max_length=200)]


class Body(Settings):
    # FastAPI warns about models that Pydantic builds lazily, as it does `Settings`.
    model_config = ConfigDict(defer_build=False)


class DocumentInput(Body):
    text: Text
    id: Text | StrictInt | None = Field(None, description="Returned with the answer.")
    area: Text | None = Field(None, description="The law area, where it is known.")
    metadata: dict[Text, Text] = Field(
        {},
        max_length=100,
        description="The court, date, title and so on. Returned with the answer.",
    )

    def document(self, number: int = 1) -> Document:
        document = Document(str(number if self.id is None else self.id), self.text, area=self.area)
        return document.with_metadata(self.metadata) if self.metadata else document


class Options(SubjectOptions, CaseOptions):
    """`max_labels`, `threshold` and `depth` are for subject models, `explain` for all, and the
    rest for judgment models. `GET /v1/models` lists the charges, amounts, circumstances and
    provinces.
    """


def check_batch_size(size: int, limits: Limits) -> None:
    if size > limits.max_batch:
        cause = f"A request may hold {limits.max_batch:,} documents at most. Split it."
        raise InputError(cause, "too-large")

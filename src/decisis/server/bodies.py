"""Request and response bodies. No field may name a file on the server."""

import json
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict
from starlette.responses import JSONResponse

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


class Body(Settings):
    # FastAPI warns about models that Pydantic builds lazily, as it does `Settings`.
    model_config = ConfigDict(defer_build=False)


class Options(SubjectOptions, CaseOptions):
    """`max_labels`, `threshold` and `depth` are for subject models, `explain` for all, and the
    rest for judgment models. `GET /v1/models` lists the charges, amounts, circumstances and
    provinces.
    """


def check_batch_size(size: int, limits: Limits) -> None:
    if size > limits.max_batch:
        cause = f"A request may hold {limits.max_batch:,} documents at most. Split it."
        raise InputError(cause, "too-large")

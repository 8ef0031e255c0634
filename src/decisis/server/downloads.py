"""Answering with a file that a writer makes."""

from collections.abc import Callable
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from starlette.responses import Response

from decisis.server.scratch import scratch_folder

_TYPE = "application/octet-stream"
DOWNLOAD: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {_TYPE: {"schema": {"type": "string", "format": "binary"}}}}},
}
"""The arguments that describe such a route."""


def download(name: str, write: Callable[[Path], None]) -> Response:
    with scratch_folder(Path(gettempdir())) as folder:
        write(path := folder / name)
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(path.read_bytes(), 200, headers, _TYPE)

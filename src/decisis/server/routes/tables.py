"""Saving a client's table as a spreadsheet."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Response, UploadFile
from pydantic import Field, TypeAdapter, ValidationError

from decisis.corpus.writing.outputs import write
from decisis.errors import InputError
from decisis.server.downloads import DOWNLOAD, download

router = APIRouter(prefix="/v1", tags=["Predicting"])

_Whole = Annotated[int, Field(gt=-(10**15), lt=10**15)]  # a spreadsheet holds no more digits
_ROWS = TypeAdapter(list[dict[str, str | _Whole | float | None]])
MAX_BYTES, MAX_COLUMNS = 8_000_000, 100


@router.post("/table.{suffix}", **DOWNLOAD)
def table(suffix: Literal["xlsx", "csv"], rows: UploadFile) -> Response:
    """`rows` is a JSON list of objects, whose keys name the columns. Text stays text."""
    try:
        parsed = _ROWS.validate_json(rows.file.read(MAX_BYTES))
    except ValidationError:
        parsed = None
    if parsed is None or len({name for row in parsed for name in row}) > MAX_COLUMNS:
        raise InputError("A table is a JSON list of flat objects, of up to 8 MB and 100 columns.")
    return download(f"table.{suffix}", partial(write, parsed))

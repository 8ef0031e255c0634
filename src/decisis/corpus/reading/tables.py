"""Reading a table that holds no documents, such as a sheet of labels or of sentencing ranges."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from decisis.corpus import formats
from decisis.corpus.reading.columns import flatten_fields
from decisis.corpus.reading.decoding import PEEK_BYTES
from decisis.corpus.reading.failures import problem_of
from decisis.errors import InputError


def read_table(layout: formats.Layout) -> Iterator[tuple[str, dict[str, Any] | InputError]]:
    """For each row of the file `layout.origin`: its location, and its values or its error."""
    path = Path(layout.origin)
    try:
        stream: Any
        with path.open("rb", buffering=PEEK_BYTES) as stream:
            reader = formats.reader_for(path.suffix.lower(), stream, layout.required)
            if reader not in formats.TABLES.values():
                cause = f"is no table. Use one of {', '.join(formats.TABLES)}."
                raise InputError(cause, "unsupported-format")
            for place, row in formats.table_rows(reader, stream, layout):
                if not isinstance(row, dict | InputError):
                    row = InputError("is not a record.", "bad-value")
                yield f"{path}, {place}", flatten_fields(row) if isinstance(row, dict) else row
    except Exception as error:
        raise InputError(problem_of(error).at(path)) from None

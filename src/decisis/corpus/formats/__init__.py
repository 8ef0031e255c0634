"""One module for each kind of file, imported only when such a file is read.

A document format has `read_text(data, encoding)`; a table format has `read_rows(stream, layout)`.
"""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from decisis.corpus.reading.archives import COMPRESSIONS
from decisis.corpus.reading.cells import column_key
from decisis.corpus.reading.decoding import EMPTY
from decisis.corpus.reading.limits import UnpackBudget
from decisis.errors import InputError

PLAIN = "plain"
DOCUMENTS = {
    **dict.fromkeys((".txt", ".md"), PLAIN),
    **dict.fromkeys((".docx", ".docm"), "word"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    ".rtf": "rtf",
    ".pdf": "pdf",
}
TABLES = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json_records"),
    **dict.fromkeys((".csv", ".tsv"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm"), "workbook"),
    ".parquet": "parquet",
}
SUFFIXES = (*DOCUMENTS, *TABLES, ".zip", *COMPRESSIONS)

_CONVERSIONS = {
    **dict.fromkeys((".doc", ".odt", ".wps"), "docx"),
    **dict.fromkeys((".xls", ".ods"), "xlsx"),
}
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
_HTML_START = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')

# Each row's location, such as "row 12", with its values by column or an InputError.
Rows = Iterator[tuple[str, object]]


@dataclass(frozen=True)
class Layout:
    """A table's header has one of the `required` columns; `known` are all that will be used."""

    required: tuple[str, ...]
    known: frozenset[str]
    encoding: str | None
    origin: str
    budget: UnpackBudget | None = None  # of the upload or archive that the table is in


def reader_for(suffix: str, stream: io.BufferedReader, required: tuple[str, ...]) -> str:
    """The module for a file. Content beats the suffix, since courts publish RTF and HTML as .doc.

    A .txt file is a table, as Excel saves one, if its first line names a `required` column.
    """
    head = stream.peek(256)[:256]
    if not head and suffix in SUFFIXES and DOCUMENTS.get(suffix) != PLAIN:
        raise InputError(EMPTY)
    if head.startswith(b"%PDF-"):
        return "pdf"
    if head.startswith(b"{\\rtf"):
        return "rtf"
    if suffix in ("", ".doc", ".docx", ".rtf") and _HTML_START.match(head):
        return "html"
    if suffix in ("", ".doc") and head.startswith(b"PK\x03\x04"):
        return "word"
    if target := _CONVERSIONS.get(suffix):
        raise InputError(
            f"{suffix} files cannot be read. Save it as .{target}, "
            f"or convert many with: soffice --headless --convert-to {target} *{suffix}",
            "unsupported-format",
        )
    if head.startswith(_OLD_OFFICE_START):
        cause = "is an old Office file, or has a password. Save it as .docx or .xlsx without one."
        raise InputError(cause, "unsupported-format")
    if suffix in ("", ".txt"):
        return _reader_for_text(head, required)
    if reader := DOCUMENTS.get(suffix) or TABLES.get(suffix):
        return reader
    cause = f"{suffix} is an unknown format. Use one of {', '.join(SUFFIXES)}."
    raise InputError(cause, "unsupported-format")


def _reader_for_text(head: bytes, required: tuple[str, ...]) -> str:
    is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    start = head.decode("utf-16" if is_utf16 else "utf-8-sig", "ignore")
    if _JSON_START.match(start):
        return "json_records"
    header = start.partition("\n")[0]
    # A comma or semicolon followed by a space is prose, not a separator.
    cells = [column_key(cell.strip('"\r')) for cell in re.split(r"\t|[,;](?! )", header)]
    return "delimited" if len(cells) > 1 and any(name in cells for name in required) else PLAIN


def table_rows(reader: str, stream: io.BufferedReader, layout: Layout) -> Rows:
    return import_module(f"{__name__}.{reader}").read_rows(stream, layout)

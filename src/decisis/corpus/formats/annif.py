"""Annif's corpora: TSV without a header, and its fields in CSV and JSON.

Labels are read as URIs, which a taxonomy turns into names.
"""

import io
import re
from typing import Any

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.reading import limits
from decisis.corpus.reading.decoding import BAD_BYTES, text_stream, undecodable
from decisis.errors import InputError

URI = r"(?:<[^\s<>]+>|(?:https?|urn):[^\s<>]+)"
_URIS = re.compile(rf"\s*(?:{URI}(?:\s+{URI})*)?\s*")
LINES_SEARCHED = 30  # for one with subjects


def is_short_text_file(start: str) -> bool:
    """Whether the first lines are each a text, a tab and URIs. A header would have none."""
    rows = [
        line.partition("\t") for line in start.lstrip().split("\n", LINES_SEARCHED)[:LINES_SEARCHED]
    ]
    first = next((uris for *_, uris in rows if uris.strip()), None)
    return bool(rows[0][1] and first and _URIS.fullmatch(first))


def read_rows(stream: io.BufferedReader, encoding: str, layout: Layout) -> Rows:
    lines, number = text_stream(stream, encoding), 0
    while line := lines.readline(limits.DOCUMENT_BYTES):
        number += 1
        text, tab, uris = line.rstrip("\r\n").partition("\t")
        row: object = {layout.required[0]: text, "subject_uris": uris if tab else None}
        if len(line) == limits.DOCUMENT_BYTES:
            raise InputError(f"row {number} {limits.TOO_LARGE}", "too-large")
        if BAD_BYTES in line:
            row = undecodable(layout.encoding)
        elif not _URIS.fullmatch(uris):
            row = InputError("has something other than URIs after its first tab.", "bad-value")
        if line.strip():
            yield f"row {number}", row


def with_our_columns(fields: dict[str, Any]) -> dict[str, Any]:
    """A record that has Annif's subjects gains `id` and `labels`, unless it has its own."""
    uris, subjects = fields.get("subject_uris"), fields.get("subjects")
    if isinstance(uris, str):
        labels = [uri.strip("<>") for uri in uris.split()]
    elif isinstance(subjects, list) and subjects and all(isinstance(s, dict) for s in subjects):
        labels = [s.get("uri") or s.get("label") or s for s in subjects]
    else:
        return fields
    return {"id": fields.get("document_id"), "labels": labels} | fields

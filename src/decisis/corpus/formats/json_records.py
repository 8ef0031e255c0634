"""JSON Lines and JSON arrays, under either name: CAIL's .json files hold one record a line."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from pydantic_core import from_json

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.reading import limits
from decisis.corpus.reading.decoding import (
    BAD_BYTES,
    MARK_BAD_BYTES,
    peek_text,
    text_stream,
    undecodable,
)
from decisis.errors import InputError

_ARRAY_OR_INDENTED = re.compile(r"\s*(\[\s*[{\]]|\{\s*?[\r\n]\s*\"[^\"\r\n]*\"\s*:)")
_SEPARATOR = re.compile(r"[\s,]*")


def read_rows(stream: io.BufferedReader, layout: Layout) -> Rows:
    encoding, start = peek_text(stream, layout.encoding)
    if _ARRAY_OR_INDENTED.match(start):
        values = enumerate(_split_values(text_stream(stream, encoding)), 1)
        return ((f"record {number}", _parse(value, layout)) for number, value in values)
    if encoding != "utf-8-sig" or ("\r" in start and re.search(r"\r(?![\r\n]|$)", start)):
        return _read_lines(text_stream(stream, encoding), layout)
    return _read_lines(stream, layout)  # parsing UTF-8 bytes without decoding halves the time


def _read_lines(stream: IO[Any], layout: Layout) -> Rows:
    number = 0
    while line := stream.readline(limits.DOCUMENT_BYTES):
        number += 1
        if len(line) == limits.DOCUMENT_BYTES:
            while line and line[-1:] not in ("\n", b"\n"):
                line = stream.readline(limits.MB)
            yield f"row {number}", InputError(limits.TOO_LARGE)
            continue
        # Concatenating files leaves their byte-order marks in the middle.
        line = line.removeprefix(codecs.BOM_UTF8 if isinstance(line, bytes) else "\ufeff")
        if line and not line.isspace():
            yield f"row {number}", _parse(line, layout)


def _parse(value: str | bytes, layout: Layout) -> object:
    try:
        return from_json(value, cache_strings="keys")
    except (ValueError, TypeError) as error:
        text = value.decode("utf-8", MARK_BAD_BYTES) if isinstance(value, bytes) else value
        if BAD_BYTES in text:
            return undecodable(layout.encoding)
        cause = str(error).replace("line 1 ", "")
        return InputError(f"is not valid JSON ({cause}). Mend or remove it.", "damaged-file")


def _split_values(stream: IO[str]) -> Iterator[str]:
    """The JSON text of each item of an array, or of each indented object, in bounded memory."""
    decoder = json.JSONDecoder(strict=False)
    text, at, count, in_array = "", 0, 0, False
    while True:
        at = _SEPARATOR.match(text, at).end()  # type: ignore[union-attr]
        if text.startswith("]" if in_array else "[", at):
            at, in_array = at + 1, not in_array
            continue
        try:
            end = decoder.raw_decode(text, at)[1]
        except json.JSONDecodeError as error:
            size = len(text) - at
            room = limits.DOCUMENT_BYTES - size
            more = room > 0 and stream.read(min(max(limits.MB, size), room))
            if more:
                text, at = text[at:] + more, 0
                continue
            if not size and not in_array:
                return
            cause = "it is over the limit" if more is False else error.msg if size else "cut short"
            raise InputError(
                f"is not valid JSON from record {count + 1} on ({cause}). "
                "Mend it there; the rest could not be read.",
                "damaged-file",
            ) from None
        yield text[at:end]
        at, count = end, count + 1

"""CSV and TSV, with whichever separator the header uses."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import IO

from decisis.corpus.formats import Layout, Rows, annif
from decisis.corpus.formats.grid import HEADER_DEPTH, Grid, header_score, named_rows, split_header
from decisis.corpus.reading import limits
from decisis.corpus.reading.decoding import BAD_BYTES, peek_text, text_stream, undecodable
from decisis.corpus.writing.sheet_rows import unescape_formula
from decisis.errors import InputError

SEPARATORS = ",;\t|"


def read_rows(stream: io.BufferedReader, layout: Layout) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    encoding, start = peek_text(stream, layout.encoding)
    if annif.is_short_text_file(start):
        return annif.read_rows(stream, encoding, layout)
    separator = max(SEPARATORS, key=lambda candidate: _score(start[: 2**16], candidate, layout))
    grid = _grid(text_stream(stream, encoding), separator, layout)
    return named_rows(*split_header(grid, layout), layout)


def _reader(lines: Iterable[str], separator: str, strict: bool = True) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _score(start: str, separator: str, layout: Layout) -> tuple[int, int, int]:
    """Ranks a separator by known columns in the header, its width, and the rows that match it."""
    lines = io.StringIO(start, newline="")
    top = list(islice(filter(None, _reader(lines, separator, strict=False)), HEADER_DEPTH)) or [[]]
    header = max(top, key=lambda cells: header_score(cells, layout))
    return header_score(header, layout), len(header), sum(len(row) == len(header) for row in top)


class _RewindableLines:
    """A stream's lines, keeping those of the current row so that they can be read again."""

    def __init__(self, stream: IO[str]) -> None:
        self.stream = stream
        self.row_lines: list[str] = []
        self.unread: deque[str] = deque()
        self.remaining = limits.DOCUMENT_BYTES

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        line = self.unread.popleft() if self.unread else self.stream.readline(self.remaining)
        if not line:
            raise StopIteration
        self.remaining -= len(line)
        if self.remaining <= 0:
            cause = f"has a row that {limits.TOO_LARGE} The rest could not be read."
            raise InputError(cause, "too-large")
        self.row_lines.append(line)
        return line

    def start_row(self) -> None:
        self.row_lines, self.remaining = [], limits.DOCUMENT_BYTES


def _grid(stream: IO[str], separator: str, layout: Layout) -> Grid:
    lines = _RewindableLines(stream)
    reader = _reader(lines, separator)
    number = width = 0
    while True:
        number += 1
        lines.start_row()
        is_retry = bool(lines.unread)
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise InputError(f"row {number} {limits.TOO_LARGE}", "too-large") from None
            # An unclosed quote consumes the following rows. Read those again, but only once.
            lost = len(lines.row_lines) - 1
            if lost and not is_retry and _is_row(lines.row_lines[1], separator, width):
                lines.unread.extend(lines.row_lines[1:])
                lost = 0
            cause = "has a stray or unclosed quote" + (f" ({lost + 1} lines)" if lost else "")
            cause += '. Inside quotes, write " as "".'
            yield f"row {number}", InputError(cause, "damaged-file")
            continue
        width = len(cells) or width
        if any(BAD_BYTES in cell for cell in cells):
            yield f"row {number}", undecodable(layout.encoding)
        else:
            yield f"row {number}", [unescape_formula(cell) for cell in cells]


def _is_row(line: str, separator: str, width: int) -> bool:
    with suppress(csv.Error):
        return len(next(_reader([line], separator, strict=False))) == width
    return False

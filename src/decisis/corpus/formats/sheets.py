"""What every kind of workbook shares: several sheets, and cells that are merged, hidden or cut."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.formats.grid import (
    Grid,
    cell_name,
    header_score,
    is_blank,
    named_rows,
    split_header,
)
from decisis.errors import InputError
from decisis.progress import log

CELL_UNITS = 32_767  # of UTF-16, at which Excel silently cuts a text
_SHOW = "Unhide it, or delete it."


class Row(NamedTuple):
    """Columns count from 0. A row that a filter leaves out is not hidden, as no one concealed it.

    `merged` has the last row of each merged cell that starts here.
    """

    number: int
    cells: list[object]
    is_hidden: bool
    hidden_columns: Collection[int]
    merged: Mapping[int, int]


class Sheet(NamedTuple):
    title: str
    is_hidden: bool
    rows: Iterator[Row]


def sheet_rows(sheets: Sequence[Sheet], layout: Layout) -> Rows:
    """The rows of every visible sheet that has the header."""
    for hidden in (sheet.title for sheet in sheets if sheet.is_hidden):
        log.warning('%s: left out the sheet "%s", which is hidden.', layout.origin, hidden)
    sheets = [sheet for sheet in sheets if not sheet.is_hidden]
    tables = [split_header(_grid(sheet, len(sheets) > 1, layout), layout) for sheet in sheets]
    if not any(header for header, _ in tables):
        yield from named_rows(*(tables[0] if tables else (None, iter(()))), layout)
        return
    for sheet, (header, body) in zip(sheets, tables, strict=True):
        if header:
            yield from named_rows(header, body, layout, ragged=True)
        elif next(body, None):
            message = '%s: left out the sheet "%s", which has no "%s" column.'
            log.warning(message, layout.origin, sheet.title, layout.required[0])


def formatted(value: object, number_format: str) -> object:
    """The value as Excel shows it, where that matters."""
    if number_format == ";;;":
        return InputError(f"has a cell that its format hides. {_SHOW}", "bad-value")
    if isinstance(value, str) and _is_cut(value):
        return InputError(
            f"has a cell that was cut at Excel's limit of {CELL_UNITS:,} characters. "
            "Keep the texts in files.",
            "too-large",
            setting="labels",
            advice="Give this sheet with {}.",
        )
    if isinstance(value, int) and re.fullmatch("00+", number_format):
        return str(value).zfill(len(number_format))  # an id that is shown as 007
    return value


def error_cell(shown: object) -> InputError:
    return InputError(f"has a cell that holds the error {shown}. Mend it.", "bad-value")


def _is_cut(text: str) -> bool:
    """Other programs cut at as many characters. A cut between two surrogates loses the first."""
    if len(text) < CELL_UNITS // 2 or len(text) == CELL_UNITS:
        return len(text) == CELL_UNITS
    units = len(text.encode("utf-16-le", "surrogatepass")) // 2
    return units == CELL_UNITS or len(text) < units == CELL_UNITS - 1


def _grid(sheet: Sheet, name_the_sheet: bool, layout: Layout) -> Grid:
    """What is hidden becomes an error, so that it is neither read nor lost unnoticed."""
    prefix = f'sheet "{sheet.title}", ' if name_the_sheet else ""
    merged: dict[int, tuple[int, object]] = {}  # by column: the last row, and the value
    for number, cells, is_hidden, hidden_columns, merges in sheet.rows:
        if hidden_columns:
            is_header = header_score(cells, layout)
            for at in (at for at in hidden_columns if at < len(cells) and not is_blank(cells[at])):
                if not is_header:
                    cause = f"has a value in column {at + 1}, which is hidden. {_SHOW}"
                    cells[at] = InputError(cause, "bad-value")
                elif cell_name(cells[at]) not in layout.known:
                    cells[at] = ""
        merged |= {at: (last, cells[at]) for at, last in merges.items() if at < len(cells)}
        if all(map(is_blank, cells)):
            continue
        for at, (last, value) in merged.items():
            if number <= last:
                cells += [""] * (at + 1 - len(cells))
                cells[at] = value
        hidden = InputError(f"is hidden. {_SHOW}", "bad-value") if is_hidden else None
        yield f"{prefix}row {number}", hidden or cells

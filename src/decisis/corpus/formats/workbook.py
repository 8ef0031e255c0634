"""Excel workbooks: every visible sheet that has the header.

python-calamine is faster, but hides number formats and reads an uncomputed formula as empty.
"""

import io
import re
import warnings
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.formats.grid import Grid, named_rows, split_header
from decisis.corpus.reading.archives import open_zip
from decisis.errors import InputError
from decisis.progress import log

CELL_CHARACTERS = 32_767  # Excel silently cuts longer text
# openpyxl's read-only mode reports neither merged cells nor formulas that were never computed.
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]+\d+):[A-Z]+(\d+)"')
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>|</c>)'
)
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")

# These warnings concern styles and extensions, which do not affect the values.
warnings.filterwarnings(
    "ignore", category=UserWarning, module=r"openpyxl\.(reader|styles|worksheet)"
)


def read_rows(stream: io.BufferedReader, layout: Layout) -> Rows:
    with open_zip(stream, layout.budget, read_whole=True) as archive:
        book = load_workbook(archive.fp, read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for hidden in (sheet.title for sheet in book.worksheets if sheet not in sheets):
            log.warning('%s: left out the sheet "%s", which is hidden.', layout.origin, hidden)
        tables = [split_header(_grid(s, archive, len(sheets) > 1), layout) for s in sheets]
        if not any(header for header, _ in tables):
            yield from named_rows(*tables[0], layout)
            return
        for sheet, (header, body) in zip(sheets, tables, strict=True):
            if header:
                yield from named_rows(header, body, layout, ragged=True)
            elif next(body, None):
                message = '%s: left out the sheet "%s", which has no "%s" column.'
                log.warning(message, layout.origin, sheet.title, layout.required[0])


def _grid(sheet: Any, archive: Any, name_the_sheet: bool) -> Grid:
    source = archive.read(sheet._worksheet_path)
    merges = {coordinate_to_tuple(at.decode()): int(last) for at, last in _MERGED.findall(source)}
    uncomputed = {coordinate_to_tuple(at.decode()) for at in _UNCOMPUTED.findall(source)}
    del source
    merged: dict[int, tuple[int, object]] = {}  # by column: the last row, and the value
    prefix = f'sheet "{sheet.title}", ' if name_the_sheet else ""
    sheet.reset_dimensions()  # some programs declare a wrong size, which would cut rows off
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_value(cell) for cell in row]
        for column in range(1, len(cells) + 1) if merges or uncomputed else ():
            if (number, column) in uncomputed:
                cause = "holds a formula without its result. Save the file again in Excel."
                cells[column - 1] = InputError(cause, "bad-value")
            if (number, column) in merges:
                merged[column] = merges[number, column], cells[column - 1]
        for column, (last, value) in merged.items():
            if number <= last and any(cell != "" for cell in cells):
                cells += [""] * (column - len(cells))
                cells[column - 1] = value
        yield f"{prefix}row {number}", cells


def _value(cell: Any) -> object:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return InputError(f"cell {cell.coordinate} holds the error {value}. Mend it.", "bad-value")
    if isinstance(value, str):
        if len(value) == CELL_CHARACTERS:
            return InputError(
                f"cell {cell.coordinate} was cut at Excel's limit of {CELL_CHARACTERS:,} "
                "characters. Keep the texts in files.",
                "too-large",
                setting="labels",
                advice="Give this sheet with {}.",
            )
        return _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), value)
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))  # an id that is shown as 007
    return value

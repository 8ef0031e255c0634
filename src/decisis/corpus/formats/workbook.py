"""XLSX workbooks.

python-calamine is faster, but hides number formats and reads an uncomputed formula as empty.
"""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.formats.sheets import Row, Sheet, error_cell, formatted, sheet_rows
from decisis.corpus.reading.archives import open_zip
from decisis.errors import InputError

# openpyxl's read-only mode reports nothing that is merged, hidden or was never computed.
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]+\d+):[A-Z]+(\d+)"')
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>|</c>)'
)
_HIDDEN = rb' (?:[^>]* )?(?:hidden="(?:1|true)"|(?:ht|width)="0(?:\.0*)?")[^>]*>'
_FILTER = re.compile(rb'<autoFilter ref="[A-Z]+(\d+):[A-Z]+(\d+)"[^>]*>\s*<filterColumn')
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")

# These warnings concern styles and extensions, which do not affect the values.
warnings.filterwarnings(
    "ignore", category=UserWarning, module=r"openpyxl\.(reader|styles|worksheet)"
)


def read_rows(stream: io.BufferedReader, layout: Layout) -> Rows:
    with open_zip(stream, layout.budget, read_whole=True) as archive:
        book = load_workbook(archive.fp, read_only=True, data_only=True, keep_links=False)
        sheets = [
            Sheet(sheet.title, sheet.sheet_state != "visible", _rows(sheet, archive))
            for sheet in book.worksheets
        ]
        yield from sheet_rows(sheets, layout)


def _rows(sheet: Any, archive: Any) -> Iterator[Row]:
    source = archive.read(sheet._worksheet_path)
    merges = {coordinate_to_tuple(at.decode()): int(last) for at, last in _MERGED.findall(source)}
    uncomputed = {coordinate_to_tuple(at.decode()) for at in _UNCOMPUTED.findall(source)}
    hidden_columns = [range(int(c["min"]), int(c["max"]) + 1) for c in _hidden(b"col", source)]
    hidden_rows = {int(row["r"]) for row in _hidden(b"row", source) if "r" in row}
    if hidden_rows:
        tables = (archive.read(n) for n in archive.namelist() if n.startswith("xl/tables/"))
        for filtered in (m for part in (source, *tables) for m in _FILTER.finditer(part)):
            rows = range(int(filtered[1]), int(filtered[2]) + 1)
            hidden_rows = {row for row in hidden_rows if row not in rows}
    del source
    sheet.reset_dimensions()  # some programs declare a wrong size, which would cut rows off
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_value(cell) for cell in row]
        columns = range(1, len(cells) + 1) if merges or uncomputed or hidden_columns else ()
        for column in columns:
            if (number, column) in uncomputed:
                cause = "holds a formula without its result. Save the file again in Excel."
                cells[column - 1] = InputError(cause, "bad-value")
        yield Row(
            number,
            cells,
            number in hidden_rows,
            {c - 1 for c in columns if any(c in hidden for hidden in hidden_columns)},
            {c - 1: merges[number, c] for c in columns if (number, c) in merges},
        )


def _hidden(tag: bytes, source: bytes) -> Iterator[dict[str, str]]:
    """The attributes of each such element that is hidden, or has no height or width."""
    for found in re.finditer(b"<" + tag + _HIDDEN, source):
        yield dict(re.findall(r'(\w+)="([^"]*)"', found[0].decode()))


def _value(cell: Any) -> object:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return error_cell(value)
    shown = formatted(value, cell.number_format or "")
    if isinstance(shown, str) and "_x00" in shown:
        return _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), shown)
    return shown

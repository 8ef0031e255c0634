"""Writing a workbook with openpyxl, without the named temporary files that it makes.

A killed run would leave those in the temporary folder, with the text of every cell.
"""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from decisis.corpus.writing.sheet_rows import Cell

SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_CELL_CHARACTERS = 16_000  # a cell holds 32,767 UTF-16 units, and a character may take two


def fit_to_cells(row: dict[str, Cell]) -> dict[str, Cell]:
    """Split over-long text across further columns, and escape characters that XML forbids."""
    fitted: dict[str, Cell] = {}
    for name, value in row.items():
        if isinstance(value, str):
            value = re.sub("[\0-\x08\x0b-\x1f\ufffe\uffff]", lambda c: f"_x{ord(c[0]):04X}_", value)
            if len(value.encode("utf-16-le", "replace")) > 4 * _CELL_CHARACTERS:
                for number, at in enumerate(range(0, len(value), _CELL_CHARACTERS), 1):
                    fitted[f"{name}_{number}" if at else name] = value[at : at + _CELL_CHARACTERS]
                continue
        fitted[name] = value
    return fitted


def write_workbook(header: Sequence[str], rows: Iterable[Sequence[Cell]], path: Path) -> None:
    book = Workbook(write_only=True)
    with ExitStack() as stack:
        for number, row in enumerate(rows):
            if number % SHEET_ROWS == 0:
                sheet = book.create_sheet()
                sheet.freeze_panes = "A2"
                spool = stack.enter_context(TemporaryFile(dir=path.parent))
                sheet._writer = WorksheetWriter(sheet, spool)
                sheet._writer.write_top()
                stack.callback(_close, sheet)
                sheet.append([_as_text(sheet, name) for name in header])
            sheet.append([_as_text(sheet, value) for value in row])
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            _FromOpenFiles(book, archive).save()


class _FromOpenFiles(ExcelWriter):  # type: ignore[misc]
    def write_worksheet(self, ws: Any) -> None:
        ws.close()
        ws._drawing, ws._rels, spool = SpreadsheetDrawing(), ws._writer._rels, ws._writer.out
        is_large = spool.seek(0, os.SEEK_END) > ZIP64_LIMIT
        spool.seek(0)
        with self._archive.open(ws.path[1:], "w", force_zip64=is_large) as member:
            shutil.copyfileobj(spool, member)
        self.manifest.append(ws)


def _as_text(sheet: Any, value: Cell) -> Any:
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"  # or text that starts with = would become a formula
    return cell


def _close(sheet: Any) -> None:
    """Left open after an error, a sheet would print another when it is freed."""
    with suppress(Exception):
        sheet.close()

"""XLS workbooks, of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import xlrd

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.formats.sheets import Row, Sheet, error_cell, formatted, sheet_rows
from decisis.corpus.reading import limits
from decisis.corpus.reading.streams import read_all

_CELL_BYTES = 16  # that xlrd holds for a cell, also for an empty one before a row's last


def read_rows(stream: io.BufferedReader, layout: Layout) -> Rows:
    data = read_all(stream)
    budget = layout.budget or limits.UnpackBudget(len(data))
    options = {"formatting_info": True, "ragged_rows": True, "on_demand": True}
    with xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options) as book:
        sheets = []
        for sheet in book:
            budget.spend(_CELL_BYTES * sum(map(sheet.row_len, range(sheet.nrows))))
            sheets.append(Sheet(sheet.name, bool(sheet.visibility), _rows(sheet, book, budget)))
        yield from sheet_rows(sheets, layout)


def _rows(sheet: Any, book: Any, budget: limits.UnpackBudget) -> Iterator[Row]:
    hidden_columns = {at for at, info in sheet.colinfo_map.items() if info.hidden}
    merged: dict[int, dict[int, int]] = {}
    for first, last, column, _ in sheet.merged_cells:
        merged.setdefault(first, {})[column] = last
    filtered = range(0)
    with suppress(KeyError, xlrd.XLRDError):  # there is no filter, or its rows were deleted
        area = book.name_and_scope_map["_filterdatabase", sheet.number]
        filtered = range(*area.area2d(clipped=False)[1:3])
    for at in range(sheet.nrows):
        cells = [_value(cell, book) for cell in sheet.row(at)]
        budget.spend(sum(len(c) for c in cells if isinstance(c, str)))  # cells share their texts
        is_hidden = at in sheet.rowinfo_map and sheet.rowinfo_map[at].hidden and at not in filtered
        yield Row(at + 1, cells, bool(is_hidden), hidden_columns, merged.get(at, {}))


def _value(cell: Any, book: Any) -> object:
    value = cell.value
    if cell.ctype in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
        return ""
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return error_cell(xlrd.error_text_from_code.get(value))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_DATE:
        value = xlrd.xldate_as_datetime(value, book.datemode)
    elif cell.ctype == xlrd.XL_CELL_NUMBER and value.is_integer():
        value = int(value)
    return formatted(value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str)

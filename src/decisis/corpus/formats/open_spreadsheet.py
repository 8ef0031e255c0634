"""ODS workbooks. Equal rows and cells are stored once with a count, which the budget bounds."""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.formats.appearance import Appearance
from decisis.corpus.formats.opendocument import Styles, check_package, text_of
from decisis.corpus.formats.sheets import Row, Sheet, error_cell, formatted, sheet_rows
from decisis.corpus.formats.xml_tree import attributes, parse_part
from decisis.corpus.reading.archives import open_zip
from decisis.corpus.reading.limits import UnpackBudget

MAX_COLUMNS = 16_384  # LibreOffice's limit
_ROW_BYTES, _CELL_BYTES = 1000, 8  # what a record and a cell cost in memory, besides their text


def read_rows(stream: io.BufferedReader, layout: Layout) -> Rows:
    budget = layout.budget or UnpackBudget(0)
    with open_zip(stream, budget, read_whole=True) as package:
        check_package(package, "spreadsheet")
        content = parse_part(package, "content.xml")
        styles = Styles(package, content)
    sheets = []
    for table in content.iterfind("{*}body/*/{*}table"):
        given = attributes(table)
        style = styles.of("table", given.get("style-name")).get("table-properties", {})
        is_hidden = style.get("display") == "false"
        sheets.append(Sheet(given.get("name", ""), is_hidden, _rows(table, styles, budget)))
    return sheet_rows(sheets, layout)


def _rows(table: Any, styles: Styles, budget: UnpackBudget) -> Iterator[Row]:
    hidden_columns, width, number = set[int](), 0, 1
    for column in map(attributes, table.iter("{*}table-column")):
        start, width = width, min(width + _count(column, "columns-repeated"), MAX_COLUMNS)
        hidden_columns.update(range(start, width) if _is_hidden(column) else ())
    for row in table.iter("{*}table-row"):
        cells, spans = _cells(row, styles)
        given = attributes(row)
        copies = _count(given, "rows-repeated")
        if cells:
            size = sum(len(cell) for cell in cells if isinstance(cell, str))
            budget.spend(_CELL_BYTES * len(cells) + size)
            budget.spend((copies - 1) * (_ROW_BYTES + _CELL_BYTES * len(cells) + size))
            merged = {at: number + rows - 1 for at, rows in spans.items()}
            for copy in range(copies):
                yield Row(number + copy, list(cells), _is_hidden(given), hidden_columns, merged)
        number += copies


def _cells(row: Any, styles: Styles) -> tuple[list[object], dict[int, int]]:
    """The values up to the last, and how many rows each merged cell spans."""
    cells: list[object] = []
    spans, at = {}, 0
    for cell in row.iterfind("*"):
        given = attributes(cell)
        copies = max(0, min(_count(given, "columns-repeated"), MAX_COLUMNS - at))
        # A merged cell may cover others that still hold their text.
        value = "" if cell.tag.endswith("covered-table-cell") else _value(cell, given, styles)
        if value != "":
            cells += [""] * (at - len(cells)) + [value] * copies
            if (rows := _count(given, "rows-spanned")) > 1:
                spans[at] = rows
        at += copies
    return cells, spans


def _value(cell: Any, given: dict[str, str], styles: Styles) -> object:
    paragraphs = (text_of(p, styles, Appearance(shading=None)) for p in cell.iterfind("{*}p"))
    shown = "".join(paragraphs).removeprefix("\n")
    kind = given.get("value-type")  # LibreOffice's own attribute comes last, and knows errors
    if kind == "error":
        return error_cell(shown)
    if kind in ("float", "currency", "percentage") and not re.fullmatch(r"(0\d+)?", shown):
        number = float(given["value"])
        return int(number) if number.is_integer() else number
    if kind == "boolean" and shown:
        return given["boolean-value"] == "true"
    if kind == "date" and shown:
        return datetime.fromisoformat(given["date-value"])
    return formatted(shown, "")


def _count(given: dict[str, str], what: str) -> int:
    return max(1, int(given.get(f"number-{what}", 1)))


def _is_hidden(given: dict[str, str]) -> bool:
    return given.get("visibility") == "collapse"

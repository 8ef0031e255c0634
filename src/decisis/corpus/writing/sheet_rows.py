"""Nested output records as the flat rows of a spreadsheet."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

Cell = str | int | float | bool | None
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")


def escape_formula(cell: Cell) -> Cell:
    """For CSV: put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def column_order(names: Iterable[str]) -> list[str]:
    """An error goes last, and an output without rows still needs a column."""
    return sorted(names, key=lambda name: name == "error") or ["id"]


def join_list(values: list[Any]) -> str:
    """`a; b`, or JSON where that could not be read back. A missing text leaves its place empty."""
    if all(isinstance(value, str | None) for value in values):
        values = [value or "" for value in values]
    simple = all(isinstance(value, str | int | float) for value in values)
    if simple and not any(re.search(r"^\[|[;；|｜\r\n]", str(value)) for value in values):
        return "; ".join(map(str, values))
    return json.dumps(values, ensure_ascii=False)


def flatten(
    row: Mapping[str, Any], prefix: str = "", join: Callable[[list[Any]], Any] = join_list
) -> dict[str, Cell]:
    """`term` becomes `term_label` and so on; scored `labels` become `labels` and `labels_score`."""
    cells: dict[str, Cell] = {}
    for key, value in row.items():
        name = f"{prefix}{key}"
        if isinstance(value, Mapping):
            cells |= flatten(value, f"{name}_", join)
        elif not isinstance(value, list | tuple):
            cells[name] = value
        elif value and all(isinstance(v, Mapping) and "label" in v for v in value):
            for part in dict.fromkeys(part for scored in value for part in scored):
                column = name if part == "label" else f"{name}_{part}"
                cells[column] = join([scored.get(part) for scored in value])
        else:
            cells[name] = join(list(value))
    return cells

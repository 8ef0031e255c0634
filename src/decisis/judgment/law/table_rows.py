"""Reading the law's tables."""

import csv
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import TypeVar

from decisis.errors import InputError

K = TypeVar("K")
T = TypeVar("T")
TABLES = Path(__file__).with_name("tables")


def read_rows(path: Path, parse: Callable[[dict[str, str]], T]) -> list[T]:
    """A table that may have been corrected in a spreadsheet, which adds a byte order mark."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, restval="")
        try:
            return [parse(row) for row in rows]
        except (KeyError, ValueError) as error:
            cause = f"unknown value or column {error}" if isinstance(error, KeyError) else error
            raise InputError(f"{path}, row {rows.line_num}: {cause}. Correct the table.") from None


def grouped(pairs: Iterable[tuple[K, T]]) -> dict[K, list[T]]:
    """The rows of each key, in their order."""
    groups: dict[K, list[T]] = {}
    for key, row in pairs:
        groups.setdefault(key, []).append(row)
    return groups


def listed(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(";")) if cell else ()


def optional_day(cell: str) -> date | None:
    return date.fromisoformat(cell) if cell else None

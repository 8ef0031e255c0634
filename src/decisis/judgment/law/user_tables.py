"""Reading a table of the law that the user supplies."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from decisis.corpus.formats import Layout
from decisis.corpus.reading.failures import problem_of
from decisis.corpus.reading.tables import read_table
from decisis.errors import InputError

T = TypeVar("T")


def user_rows(
    path: Path, columns: tuple[str, ...], parse: Callable[[dict[str, Any]], T]
) -> Iterator[T]:
    origin = str(path)
    for origin, row in read_table(Layout(columns, frozenset(columns), None, str(path))):
        try:
            if isinstance(row, InputError):
                raise row
            if missing := [name for name in columns if name not in row]:
                raise InputError(f'no "{missing[0]}" column. It needs: {", ".join(columns)}.')
            yield parse(row)
        except ValueError as error:
            raise InputError(problem_of(error).at(origin)) from None
    if origin == str(path):
        raise InputError(f"{path}: has no rows. It needs the columns {', '.join(columns)}.")


def file_stamp(path: Path) -> tuple[int, int]:
    """Changes when the file does, so that an edited file is read again."""
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(problem_of(error).at(path)) from None
    return status.st_mtime_ns, status.st_size

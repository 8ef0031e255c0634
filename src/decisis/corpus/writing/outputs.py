"""Writing output records, in the format that the file's name asks for."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from operator import methodcaller
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from decisis.corpus.writing.sheet_rows import column_order, escape_formula, flatten
from decisis.errors import InputError
from decisis.files import PathLike, replacing

Row = Mapping[str, Any]

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def json_line(row: Row | str) -> str:
    """A string is a line already."""
    return row if isinstance(row, str) else _ENCODER.encode(row) + "\n"


def converter_for(target: PathLike | None) -> Callable[[Any], Row | str]:
    """What turns an answer into its row. For JSON Lines that is the line, which pickles quickly."""
    if target and _WRITERS.get(Path(target).suffix.lower()) is not _write_json_lines:
        return methodcaller("to_dict")
    return _answer_line


def _answer_line(answer: Any) -> str:
    return json_line(answer.to_dict())


def write(rows: Iterable[Row], target: PathLike) -> None:
    """Write atomically, in the format that `target`'s extension names."""
    check_format(target)
    with replacing(target) as path:
        _WRITERS[Path(target).suffix.lower()](rows, path)


def check_format(target: PathLike) -> None:
    if Path(target).suffix.lower() not in _WRITERS:
        cause = f"{target}: unknown output format. End the name in {', '.join(_WRITERS)}."
        raise InputError(cause, "unsupported-format")


def _write_json_lines(rows: Iterable[Row], path: Path) -> None:
    # A large buffer: after each write, this thread waits for those that predict to let it run.
    with path.open("w", 1 << 20, encoding="utf-8", errors="backslashreplace", newline="") as out:
        out.writelines(map(json_line, rows))


@contextmanager
def _spooled(rows: Iterable[Row], path: Path) -> Iterator[tuple[list[str], IO[bytes]]]:
    """The columns, and the rows in a temporary file: the last row may still add a column."""
    columns: dict[str, Any] = {}
    with TemporaryFile(dir=path.parent) as spool:
        for row in rows:
            columns.update(row)
            spool.write(json_line(row).encode("utf-8", "replace"))
        spool.seek(0)
        yield column_order(columns), spool


def _write_delimited(separator: str, rows: Iterable[Row], path: Path) -> None:
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    with (
        _spooled(map(flatten, rows), path) as (columns, spool),
        path.open("w", encoding="utf-8-sig", newline="") as out,
    ):
        writer = csv.writer(out, delimiter=separator)
        writer.writerow(map(escape_formula, columns))
        writer.writerows(
            [escape_formula(row.get(c)) for c in columns] for row in map(json.loads, spool)
        )


def _write_workbook(rows: Iterable[Row], path: Path) -> None:
    from decisis.corpus.writing.workbooks import fit_to_cells, write_workbook

    with _spooled(map(fit_to_cells, map(flatten, rows)), path) as (columns, spool):
        stored = map(json.loads, spool if spool.peek(1) else ["{}"])  # type: ignore[attr-defined]
        write_workbook(columns, ([row.get(column) for column in columns] for row in stored), path)


def _write_parquet(rows: Iterable[Row], path: Path) -> None:
    import polars

    with _spooled(map(_null_if_empty, rows), path) as (columns, spool):
        if spool.peek(1):  # type: ignore[attr-defined]
            table = polars.scan_ndjson(spool, infer_schema_length=None).select(columns)
        else:
            table = polars.LazyFrame(schema={"id": polars.String})
        try:
            table.sink_parquet(path)
        except polars.exceptions.PolarsError as error:
            raise OSError(str(error)) from error


def _null_if_empty(value: Any) -> Any:
    """Replace empty dicts with None, since Parquet has no struct without fields."""
    if isinstance(value, Mapping):
        return {key: _null_if_empty(item) for key, item in value.items()} or None
    return [_null_if_empty(item) for item in value] if isinstance(value, list) else value


_WRITERS: dict[str, Callable[[Iterable[Row], Path], None]] = {
    ".jsonl": _write_json_lines,
    ".csv": partial(_write_delimited, ","),
    ".tsv": partial(_write_delimited, "\t"),
    ".xlsx": _write_workbook,
    ".parquet": _write_parquet,
}

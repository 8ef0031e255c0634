"""Answers as a data frame."""

from typing import Any, TypeVar

from decisis.corpus.writing.sheet_rows import flatten

T = TypeVar("T")


class Answers(list[T]):
    """A list of answers, with a row for each in its frames.

    The columns are those of a spreadsheet output, except that lists stay lists.
    """

    def to_pandas(self) -> Any:
        import pandas

        return pandas.DataFrame(self._columns())

    def to_polars(self) -> Any:
        import polars

        columns = self._columns()
        rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        return polars.from_dicts(list(rows), list(columns), infer_schema_length=None, strict=False)

    def _columns(self) -> dict[str, list[Any]]:
        rows = [flatten(answer.to_dict(), join=list) for answer in self]  # type: ignore[attr-defined]
        names = dict.fromkeys(["id", *(name for row in rows for name in row)])
        return {n: [row.get(n) for row in rows] for n in sorted(names, key="error".__eq__)}

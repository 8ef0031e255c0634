"""Answers as a data frame."""

from typing import Any, TypeVar, get_args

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
        rows = list(map(_row, self))
        names = dict.fromkeys(["id", *(name for row in rows for name in row)])
        return {n: [row.get(n) for row in rows] for n in sorted(names, key="error".__eq__)}


def _row(answer: Any) -> dict[str, Any]:
    """An empty list of labels has its scores too, so that the column is there for any batch."""
    row: dict[str, Any] = flatten(answer.to_dict(), join=list)
    for name, field in getattr(type(answer), "model_fields", {}).items():
        if row.get(name) == [] and any(map(_has_score, get_args(field.annotation))):
            row[f"{name}_score"] = []
    return row


def _has_score(kind: object) -> bool:
    return "score" in getattr(kind, "model_fields", ())

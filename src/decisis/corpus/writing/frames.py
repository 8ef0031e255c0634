"""Answers as a data frame."""

from typing import Any, TypeVar, get_args

from decisis.corpus.writing.sheet_rows import column_order, flatten

T = TypeVar("T")


class Answers(list[T]):
    """A list of answers, with a row for each in its frames.

    The columns are those of a spreadsheet output, except that lists stay lists.
    """

    def to_pandas(self) -> Any:
        import pandas

        rows, names = self._table()
        return pandas.DataFrame({name: [row.get(name) for row in rows] for name in names})

    def to_polars(self) -> Any:
        import polars

        return polars.from_dicts(*self._table(), infer_schema_length=None, strict=False)

    def _table(self) -> tuple[list[dict[str, Any]], list[str]]:
        rows = list(map(_row, self))
        return rows, column_order(dict.fromkeys(["id", *(name for row in rows for name in row)]))


def _row(answer: Any) -> dict[str, Any]:
    """An empty list of labels has its scores too, so that the column is there for any batch."""
    row: dict[str, Any] = flatten(answer.to_dict(), join=list)
    for name, field in getattr(type(answer), "model_fields", {}).items():
        if row.get(name) == [] and any(map(_has_score, get_args(field.annotation))):
            row[f"{name}_score"] = []
    return row


def _has_score(kind: object) -> bool:
    return "score" in getattr(kind, "model_fields", ())

"""Parquet, a few rows at a time."""

import io
import json
from collections.abc import Iterator

import polars

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.formats.parquet_size import unpacked_size
from decisis.corpus.reading.columns import HEADING_COLUMNS, field_name
from decisis.corpus.reading.hugging_face import class_names, with_class_names
from decisis.corpus.reading.limits import UnpackBudget
from decisis.corpus.reading.streams import seekable


def read_rows(stream: io.BufferedReader, layout: Layout) -> Rows:
    with seekable(stream) as file:
        try:
            table = polars.scan_parquet(file)
            columns = table.collect_schema().names()
            if any(field_name(column) in layout.required for column in columns):
                unused = (c for c in columns if field_name(c) not in layout.known | HEADING_COLUMNS)
                table = table.drop(polars.selectors.by_name(list(unused)))
            file.seek(0)
            described = polars.read_parquet_metadata(file).get("huggingface", "{}")
            names = class_names(json.loads(described).get("info", {}).get("features", {}))
            budget = layout.budget or UnpackBudget(file.seek(0, io.SEEK_END))
            budget.spend(paid := unpacked_size(file, table.collect_schema()))
            number, declared = 0, table.select(polars.len()).collect().item()
            batches = _metered(table.collect_batches(chunk_size=256), budget, paid)
            values = (row for b in batches for row in b.iter_rows(named=True, buffer_size=8))
            for number, row in enumerate(values, 1):
                yield f"row {number}", with_class_names(row, names)
            if number < declared:  # a panic in one of Polars' threads just ends the batches
                raise ValueError(f"damaged from row {number + 1} of {declared} on")
        except polars.exceptions.PanicException as error:  # escapes `except Exception`
            raise ValueError(str(error)) from None


def _metered(
    batches: Iterator[polars.DataFrame], budget: UnpackBudget, paid: int
) -> Iterator[polars.DataFrame]:
    """A string from a dictionary is stored once, and is copied for each row that is read."""
    for batch in batches:
        size = int(batch.estimated_size())
        budget.spend(max(0, size - paid))
        paid = max(0, paid - size)
        yield batch

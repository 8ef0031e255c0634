"""Parquet, a few rows at a time."""

import io
from collections.abc import Iterator

import polars

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.formats.parquet_size import unpacked_size
from decisis.corpus.reading.archives import seekable
from decisis.corpus.reading.fields import field_name
from decisis.corpus.reading.limits import UnpackBudget


def read_rows(stream: io.BufferedReader, layout: Layout) -> Rows:
    with seekable(stream) as file:
        try:
            table = polars.scan_parquet(file)
            columns = table.collect_schema().names()
            if any(field_name(column) in layout.required for column in columns):
                unused = (c for c in columns if field_name(c) not in layout.known)
                table = table.drop(polars.selectors.by_name(list(unused)))
            budget = layout.budget or UnpackBudget(file.seek(0, io.SEEK_END))
            budget.spend(paid := unpacked_size(file, table.collect_schema()))
            number, declared = 0, table.select(polars.len()).collect().item()
            batches = _metered(table.collect_batches(chunk_size=256), budget, paid)
            values = (row for b in batches for row in b.iter_rows(named=True, buffer_size=8))
            for number, row in enumerate(values, 1):
                yield f"row {number}", row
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

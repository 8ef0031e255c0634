"""The rows of what Python programs pass: lists, data frames, and Hugging Face data sets.

They are recognised by their methods, so that none of their libraries is imported.
"""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from decisis.corpus.reading.columns import field_name, text_columns
from decisis.corpus.reading.hugging_face import class_names, with_class_names
from decisis.corpus.reading.settings import Reading
from decisis.corpus.records import Document
from decisis.errors import InputError


def as_items(inputs: Any) -> Iterable[Any]:
    if isinstance(inputs, Mapping) and any(map(_is_data_set, inputs.values())):
        cause = f"Expected one data set. Choose a split: {', '.join(map(str, inputs))}."
        raise InputError(cause)
    if is_batch(inputs):
        columns = dict(inputs)
        return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    if isinstance(inputs, str | bytes | Mapping | Document | os.PathLike):
        return [inputs]
    if _is_data_set(inputs):
        names = class_names(inputs.features.to_dict() if inputs.features else {})
        return (with_class_names(row, names) for row in inputs.with_format(None))
    if hasattr(inputs, "collect_batches"):  # a Polars LazyFrame
        return (row for batch in inputs.collect_batches() for row in as_items(batch))
    if hasattr(inputs, "iter_rows"):  # Polars
        return inputs.iter_rows(named=True)
    if hasattr(inputs, "itertuples"):  # pandas
        frame = inputs.reset_index() if inputs.index.name not in (None, *inputs) else inputs
        return (dict(zip(frame, row, strict=True)) for row in frame.itertuples(False, None))
    if getattr(inputs, "shape", ())[1:] == (1,):  # an array of one column
        return inputs[:, 0]
    if not isinstance(inputs, Iterable):
        raise InputError(f"Expected texts, records or a data frame, not {type(inputs).__name__}.")
    return inputs


def is_batch(inputs: Any) -> bool:
    """Whether it is a dict of equally long columns, one of them the texts, as `dataset[:3]` is."""
    if not isinstance(inputs, Mapping):
        return False
    columns = [inputs[name] for name in inputs]
    return (
        any(field_name(name) in text_columns(Reading()) for name in inputs)
        and all(isinstance(c, list | tuple) or getattr(c, "ndim", 0) for c in columns)
        and len(set(map(len, columns))) == 1
    )


def _is_data_set(inputs: Any) -> bool:
    return hasattr(inputs, "with_format") and hasattr(inputs, "features")

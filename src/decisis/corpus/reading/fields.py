"""From a row of named values to a document. `cases` adds a criminal case's fields."""

import json
from collections.abc import Mapping
from datetime import date
from itertools import islice
from typing import Any

from decisis.corpus.formats.annif import with_our_columns
from decisis.corpus.reading import cases, limits, paths
from decisis.corpus.reading.cells import (
    clean_text,
    column_key,
    first_value,
    is_missing,
    parse_bool,
    parse_list,
    parse_text,
)
from decisis.corpus.reading.columns import (
    CASE_NUMBER,
    CAUSE_OF_ACTION,
    HEADING_NAMES,
    METADATA,
    WHOLE_TEXT,
    field_name,
    flatten_fields,
    missing_column,
    named_columns,
    text_columns,
)
from decisis.corpus.reading.settings import Reading
from decisis.corpus.records import Document, Label, Record, Source, Unreadable
from decisis.corpus.writing.sheet_rows import join_list
from decisis.errors import InputError

_INDICATORS = ("0", "1", "False", "True")


def to_record(row: object, default_id: str, origin: str, reading: Reading) -> Record:
    """An invalid row is returned as `Unreadable`, with the reason."""
    identifier = default_id
    try:
        if isinstance(row, InputError):
            raise row
        if not isinstance(row, Mapping):
            raise InputError('expected a text, or a record such as {"text": "..."}.', "bad-value")
        fields = with_our_columns(flatten_fields(row))
        for name in filter(paths.is_path, named_columns(reading)):
            fields = _with_path(fields, row, name)
        id_column = column_key(reading.id_column)
        if id_column not in fields and id_column != Reading.id_column:
            raise InputError(missing_column("id_column", reading, fields))
        identifier = parse_text(fields.get(id_column, fields.get(CASE_NUMBER))) or default_id
        return make_document(fields, identifier, _text(fields, reading), origin, reading)
    except InputError as error:
        return Unreadable(identifier, error.problem.at(origin))


def _with_path(fields: dict[str, Any], row: Mapping[Any, Any], path: str) -> dict[str, Any]:
    """A flat table may have a column of that very name."""
    if (found := paths.follow(row, path)) is None:
        found = fields.get(field_name(path))
    return fields if found is None else {column_key(path): found} | fields


def _text(fields: dict[str, Any], reading: Reading) -> str:
    name = next((name for name in text_columns(reading) if name in fields), None)
    if name is None:
        raise InputError(missing_column("text_column", reading, fields))
    if isinstance(fields[name], InputError):
        raise fields[name]
    if name in WHOLE_TEXT and is_missing(fields[name]) and first_value(fields, (CASE_NUMBER,)):
        return ""  # an export also lists the decisions whose text was not published
    text = fields[name] if isinstance(fields[name], str) else _paragraphs(fields[name], name)
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise InputError(limits.TOO_LARGE)
    return str(text)


def _paragraphs(value: Any, name: str) -> str:
    """A list of texts as one, a line for each."""
    items = list(paths.items(value))
    if inner := next((item for item in items if isinstance(item, Mapping)), None):
        cause = f'"{name}" holds fields ({", ".join(islice(paths.leaves({name: inner}), 12))}).'
        raise InputError(cause, "missing-column", "text_column", "Name the text's with {}.")
    if not items or not all(isinstance(item, str) for item in items):
        raise InputError(f'"{name}" holds no text. Fill it in or remove the row.', "bad-value")
    return "\n".join(items)


def make_document(
    fields: dict[str, Any], identifier: str, text: str, origin: str, reading: Reading
) -> Document:
    """A `Case` if `fields` has any of a case's columns, and otherwise a `Document`."""
    common: dict[str, Any] = {"id": identifier, "text": text, "origin": origin}
    common |= {
        key: parse_text(first_value(fields, (key,))) or None for key in METADATA if key in fields
    }
    for key, names in HEADING_NAMES.items():  # none is needed, so an odd cell is no error
        if isinstance(value := first_value(fields, names), str | int | float | date):
            common[key] = parse_text(value)
    if reading.kept:
        kept = ((name, _as_text(first_value(fields, (column_key(name),)))) for name in reading.kept)
        common["columns"] = tuple((name, value) for name, value in kept if value)
    if CAUSE_OF_ACTION in fields and not common.get("subject"):
        common["subject"] = parse_text(first_value(fields, (CAUSE_OF_ACTION,))) or None
    if reading.with_labels:
        labels = first_value(fields, (column_key(reading.labels_column), "label"))
        complete = first_value(fields, ("complete",))
        common["labels"] = () if labels is None else tuple(map(_label, _label_items(labels)))
        common["complete"] = labels is not None if complete is None else parse_bool(complete)
    if cases.MARKS_CASE.isdisjoint(fields):
        return Document(**common)
    return cases.make_case(fields, common, reading.with_labels)


def _as_text(value: Any) -> str:
    """Always text, so that a column has one type in every output. A list becomes `a; b`."""
    items = list(paths.items(value))
    if any(isinstance(item, Mapping) for item in items):
        return json.dumps(items[0] if len(items) == 1 else items, ensure_ascii=False, default=str)
    return join_list(list(map(parse_text, items))) if len(items) > 1 else parse_text(*items or [""])


def _label_items(cell: Any) -> list[Any]:
    """A list that repeats 0 or 1 is a row of an indicator matrix, whose positions are labels."""
    items = parse_list(cell)
    if not all(item in _INDICATORS for item in items) or len(set(items)) == len(items):
        return items
    if len(items) == 2:  # the same column's [0, 1] could not be told from the labels 0 and 1
        raise InputError("the labels are a pair of 0 and 1. Give their names.", "bad-value")
    return [str(at) for at, item in enumerate(items) if parse_bool(item)]


def _label(item: Any) -> Label:
    if isinstance(item, Label):
        return item
    if isinstance(item, str):
        return Label(item)
    name = clean_text(parse_text(item.get("label")))
    source = item.get("source") or Source.GIVEN
    if not name or source not in tuple(Source):
        cause = f'a label needs a "label", and a "source" of: {", ".join(Source)}.'
        raise InputError(cause, "bad-value")
    applies = item.get("applies")
    return Label(name, Source(source), applies is None or parse_bool(applies))

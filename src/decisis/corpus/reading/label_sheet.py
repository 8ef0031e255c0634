"""Labels or judgments kept apart from the texts, joined to them by id or file name."""

from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import PurePosixPath
from typing import Any

from decisis.corpus import formats
from decisis.corpus.reading.cells import clean_text, column_key, parse_text
from decisis.corpus.reading.columns import known_columns, missing_column
from decisis.corpus.reading.fields import make_document
from decisis.corpus.reading.settings import Reading
from decisis.corpus.reading.tables import read_table
from decisis.corpus.records import Case, Document, Record, Unreadable
from decisis.errors import InputError, Problem

_FILE_COLUMNS = ("id", "file", "filename", "file_name", "path")
_NEVER_MERGED = ("id", "text", "origin")


class LabelSheet:
    """Several rows for one document are merged."""

    def __init__(self, path: str, reading: Reading) -> None:
        self.path = path
        self.entries: dict[str, Document] = {}
        self.bad_rows: list[Unreadable] = []
        self._matches: dict[str, str] = {}  # for each entry's key, the document that matched first
        self._columns = (column_key(reading.id_column), *_FILE_COLUMNS)
        known = known_columns(reading).union(self._columns)
        for origin, row in read_table(formats.Layout(self._columns, known, reading.encoding, path)):
            if isinstance(row, InputError):
                self.bad_rows.append(Unreadable(origin, row.problem.at(origin)))
            else:
                self._add(row, origin, reading)

    def _add(self, values: dict[str, Any], origin: str, reading: Reading) -> None:
        names = [values[column] for column in self._columns if column in values]
        if not names:
            raise InputError(missing_column("id_column", reading, values).at(self.path))
        try:
            aliases = list(filter(None, map(parse_text, names)))
            if not aliases:
                raise InputError("names no document. Fill in its id or file name.", "bad-value")
            entry = make_document(values, aliases[0], "", origin, reading)
        except InputError as error:
            self.bad_rows.append(Unreadable(origin, error.problem.at(origin)))
            return
        label_columns = {column_key(reading.labels_column), "label", "subject"}
        if label_columns.isdisjoint(values) and not isinstance(entry, Case):
            raise InputError(missing_column("labels_column", reading, values).at(self.path))
        for key in dict.fromkeys(map(_key, aliases)):
            self.entries[key] = _merge(self.entries[key], entry) if key in self.entries else entry

    def join(self, record: Record) -> Record:
        """The record with the sheet's labels added, or unchanged if the sheet has no row for it."""
        key = next((key for key in _candidate_keys(record.id) if key in self.entries), None)
        if key is None:
            return record
        first_id = self._matches.setdefault(key, record.id)
        if isinstance(record, Unreadable):
            return record
        entry = self.entries[key]
        if first_id != record.id:
            cause = f'"{entry.id}" fits both {first_id} and {record.id}. Give the whole id or path.'
            return Unreadable(record.id, Problem(cause, "duplicate-id").at(entry.origin))
        return _merge(record, entry)

    def unmatched_rows(self) -> Iterator[Unreadable]:
        """The rows that named no document, whose labels would otherwise be lost unnoticed."""
        seen = {self.entries[key].origin for key in self._matches}
        for entry in self.entries.values():
            if entry.origin not in seen:
                seen.add(entry.origin)
                cause = f'no document has the id or file name "{entry.id}". Mend or remove the row.'
                yield Unreadable(entry.id, Problem(cause, "bad-value").at(entry.origin))


def _key(name: str) -> str:
    return clean_text(name).casefold().replace("\\", "/").removeprefix("./")


def _candidate_keys(identifier: str) -> Iterator[str]:
    """The names that a sheet may use for a document, most exact first: 2020/007.pdf down to 7."""
    parts = _key(identifier).split("/")
    yield "/".join(parts)
    name = PurePosixPath(parts[-1])
    is_file = name.suffix in (*formats.SUFFIXES, ".doc")
    for start in range(len(parts)) if is_file else ():
        yield "/".join(parts[start:])
        yield "/".join([*parts[start:-1], name.stem])
    number = name.stem if is_file else "/".join(parts)
    if number.isdecimal():
        yield number.lstrip("0") or "0"  # Excel drops leading zeros


def _merge(document: Document, entry: Document) -> Document:
    """Lists are concatenated. For other fields, the entry's value wins where it has one."""
    kept = {field.name: getattr(document, field.name) for field in fields(document)}
    for field in fields(entry):
        value = getattr(entry, field.name)
        if isinstance(value, tuple):
            kept[field.name] = tuple(dict.fromkeys(kept.get(field.name, ()) + value))
        elif value is not None and value is not False and field.name not in _NEVER_MERGED:
            kept[field.name] = value
    return replace(entry if isinstance(entry, Case) else document, **kept)

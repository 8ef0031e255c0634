"""Streaming records from files, folders, uploads and Python objects."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from decisis.corpus.reading.decoding import PEEK_BYTES
from decisis.corpus.reading.failures import problem_of
from decisis.corpus.reading.fields import to_record
from decisis.corpus.reading.label_sheet import LabelSheet
from decisis.corpus.reading.limits import UnpackBudget
from decisis.corpus.reading.objects import as_items
from decisis.corpus.reading.parsing import PendingRecord, parse_stream, resolve_in_order
from decisis.corpus.reading.settings import Reading
from decisis.corpus.reading.sources import STANDARD_INPUT, SourceFile, decode_name, source_files
from decisis.corpus.reading.streams import peekable
from decisis.corpus.reading.subject_files import subject_file, with_subjects
from decisis.corpus.records import Document, Record, Unreadable
from decisis.errors import InputError
from decisis.files import PathLike
from decisis.progress import log

MAX_LOGGED_FAILURES = 20  # further ones are only counted


def read(*sources: PathLike | Iterable[PathLike], **settings: Any) -> Iterator[Record]:
    """Yield a record, or an `Unreadable` in its place, for each input in files and folders.

    "-" is standard input. See `Reading` for the keywords.
    """
    reading = Reading(**settings)
    files = source_files([path for source in sources for path in as_items(source)], reading.labels)
    sheet = _label_sheet(reading)

    def records() -> Iterator[Record]:
        yield from sheet.bad_rows if sheet else ()
        yield from (record for _, record in _read_and_join(files, reading, sheet))
        yield from sheet.unmatched_rows() if sheet else ()

    return skip_bad_records(records()) if reading.skip_bad else records()


def read_files(
    files: Iterable[SourceFile], reading: Reading
) -> Iterator[tuple[SourceFile, Record]]:
    """Each record with the file that it came from. Unreadable ones are kept, despite `skip_bad`."""
    sheet = _label_sheet(reading)
    if sheet and sheet.bad_rows and not reading.skip_bad:
        raise InputError(sheet.bad_rows[0].problem)
    return _read_and_join(files, reading, sheet)


def read_bytes(
    data: bytes, name: str, budget: UnpackBudget | None = None, **settings: Any
) -> Iterator[Record]:
    """The records of an uploaded file. Its name only gives the format and the ids."""
    name = name.replace("\\", "/").rpartition("/")[2] or "upload"
    stream: Any = io.BufferedReader(io.BytesIO(data), PEEK_BYTES)
    items = parse_stream(stream, budget or UnpackBudget(len(data)), name, name, Reading(**settings))
    return (record for _, record in resolve_in_order((None, item) for item in items))


def as_records(
    inputs: Any, *, with_labels: bool = True, keep_columns: Any = None
) -> Iterator[Record]:
    """Records from a text, a path, a data frame, or any iterable of texts, dicts and records.

    With `with_labels`, a single string is taken as a path, since a bare text has no labels.
    """
    reading = Reading(with_labels=with_labels, keep_columns=keep_columns)
    if with_labels and isinstance(inputs, str):
        yield from read(inputs, keep_columns=keep_columns)
        return
    for number, item in enumerate(as_items(inputs), 1):
        if isinstance(item, Document | Unreadable):
            yield item
        elif isinstance(item, os.PathLike):
            yield from read(item, with_labels=with_labels, keep_columns=keep_columns)
        else:
            row = {"text": item} if isinstance(item, str) else item
            yield to_record(row, str(number), f"input {number}", reading)


def _label_sheet(reading: Reading) -> LabelSheet | None:
    return LabelSheet(os.fspath(reading.labels), reading) if reading.labels else None


def _read_and_join(
    files: Iterable[SourceFile], reading: Reading, sheet: LabelSheet | None
) -> Iterator[tuple[SourceFile, Record]]:
    records = resolve_in_order((f, item) for f in files for item in _parse_file(f, reading))
    unseen, any_read = set(reading.kept), False
    for file, record in records:
        record = sheet.join(record) if sheet else record
        if unseen and isinstance(record, Document):
            unseen, any_read = unseen - dict(record.columns).keys(), True
        yield file, record
    for name in sorted(unseen) if any_read else ():
        log.warning('No document that was read has a value in the column "%s".', name)


def _parse_file(file: SourceFile, reading: Reading) -> Iterator[PendingRecord]:
    if file.path == STANDARD_INPUT:
        piped = peekable(sys.stdin.buffer)
        yield from parse_stream(piped, UnpackBudget(0), file.name, "standard input", reading)
        return
    origin = decode_name(file.path)
    try:
        with Path(file.path).open("rb", buffering=PEEK_BYTES) as opened:
            status = os.fstat(opened.fileno())
            stream: Any = opened if stat.S_ISREG(status.st_mode) else peekable(opened)
            records = parse_stream(stream, UnpackBudget(status.st_size), file.name, origin, reading)
            if reading.with_labels and (subjects := subject_file(file.path)):
                records = (with_subjects(record, subjects) for record in records)
            yield from records
    except OSError as error:
        yield Unreadable(file.name, problem_of(error).at(origin))


def skip_bad_records(
    records: Iterable[Record], check: Callable[[Document], object] | None = None
) -> Iterator[Document]:
    """Skip, log and count unreadable records, and those for which `check` raises InputError."""
    skipped = 0
    for record in records:
        try:
            if isinstance(record, Unreadable):
                raise InputError(record.problem)
            if check:
                check(record)
        except InputError as error:
            if (skipped := skipped + 1) <= MAX_LOGGED_FAILURES:
                log.warning("Skipped %s", error.problem)
        else:
            yield record
    if skipped:
        log.warning("Skipped %s of the inputs, which could not be used.", f"{skipped:,}")

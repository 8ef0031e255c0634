"""From an open file of any format to its records."""

import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from decisis.corpus import formats
from decisis.corpus.reading import limits
from decisis.corpus.reading.archives import OpenFile, open_zip, unpack
from decisis.corpus.reading.columns import known_columns, text_columns
from decisis.corpus.reading.decoding import decode
from decisis.corpus.reading.fields import make_document, to_record
from decisis.corpus.reading.settings import Reading
from decisis.corpus.reading.streams import read_all
from decisis.corpus.records import Document, Record, Unreadable
from decisis.errors import InputError, Problem
from decisis.parallel.threads import thread_count

T = TypeVar("T")
# A record, or a slow function that returns one and can run in another thread.
PendingRecord = Record | Callable[[], Record]
_READ_AHEAD = 4  # records queued for each core: enough to keep it busy, in bounded memory


def parse_stream(
    stream: io.BufferedReader, budget: limits.UnpackBudget, name: str, origin: str, reading: Reading
) -> Iterator[PendingRecord]:
    for file in unpack(OpenFile.of(stream, name, origin), budget):
        if isinstance(file, Unreadable):
            yield file
            continue
        try:
            reader = formats.reader_for(file.suffix, file.stream, text_columns(reading))
            if reader in formats.TABLES.values():
                yield from _parse_table(reader, file, reading, budget)
            else:
                yield _parse_document(reader, file, reading, budget)
        except Exception as error:
            yield file.unreadable(error)


def _parse_table(
    reader: str, file: OpenFile, reading: Reading, budget: limits.UnpackBudget
) -> Iterator[Record]:
    known = known_columns(reading)
    layout = formats.Layout(text_columns(reading), known, reading.encoding, file.origin, budget)
    for number, (place, row) in enumerate(formats.table_rows(reader, file.stream, layout), 1):
        yield to_record(row, f"{file.name}:{number}", f"{file.origin}, {place}", reading)


def _parse_document(
    reader: str, file: OpenFile, reading: Reading, budget: limits.UnpackBudget
) -> PendingRecord:
    content = read_all(file.stream)
    if reader == formats.PLAIN:
        text = decode(content, reading.encoding)
        if len(text) > limits.DOCUMENT_CHARACTERS:
            raise InputError(limits.TOO_LARGE)
        return Document(file.name, text, origin=file.origin)

    if reader in formats.ZIPPED_DOCUMENTS:  # the parser's process cannot charge the budget
        with open_zip(io.BytesIO(content), budget):
            pass

    from decisis.corpus.reading.workers import extract_fields

    def extract() -> Record:
        fields = extract_fields(reader, content, reading.encoding)
        if isinstance(fields, Problem):
            return Unreadable(file.name, fields.at(file.origin))
        try:
            return make_document(fields, file.name, fields["text"], file.origin, reading)
        except InputError as error:
            return file.unreadable(error)

    return extract


def resolve_in_order(tagged: Iterable[tuple[T, PendingRecord]]) -> Iterator[tuple[T, Record]]:
    """Run the pending records' functions in parallel, and yield the records in input order."""
    cores = thread_count()
    limit = _READ_AHEAD * cores
    waiting: deque[tuple[T, Record | Future[Record]]] = deque()
    pool = ThreadPoolExecutor(cores)
    try:
        for tag, item in tagged:
            waiting.append((tag, pool.submit(item) if callable(item) else item))
            while waiting and (len(waiting) > limit or not isinstance(waiting[0][1], Future)):
                yield _result(*waiting.popleft())
        while waiting:
            yield _result(*waiting.popleft())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _result(tag: T, item: Record | Future[Record]) -> tuple[T, Record]:
    return tag, item.result() if isinstance(item, Future) else item

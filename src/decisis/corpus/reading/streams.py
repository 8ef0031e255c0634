"""Streams of bytes that can be peeked at, sought in or read whole, within the limits."""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from decisis.corpus.reading import limits
from decisis.corpus.reading.decoding import PEEK_BYTES
from decisis.errors import InputError


class _CountingReader(io.RawIOBase):
    """Charges every byte that is read to the budget, if there is one."""

    def __init__(self, stream: IO[bytes], budget: limits.UnpackBudget | None) -> None:
        self._stream, self._budget, self._spent = stream, budget, 0
        self._failure: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """A read error is raised only after the good bytes before it have been returned."""
        size = 0
        try:
            while size < len(buffer) and not self._failure:
                if not (piece := self._stream.read1(len(buffer) - size)):  # type: ignore[attr-defined]
                    break
                buffer[size : size + len(piece)] = piece
                size += len(piece)
        except Exception as error:
            self._failure = error
        if self._failure and not size:
            raise self._failure
        if self._budget:
            self._budget.spend(size, self._spent)
            self._spent += size
        return size


def peekable(stream: IO[bytes], budget: limits.UnpackBudget | None = None) -> io.BufferedReader:
    """A view of `stream` whose start can be peeked at, and which leaves it open."""
    return io.BufferedReader(_CountingReader(stream, budget), PEEK_BYTES)


@contextmanager
def seekable(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """The stream or a temporary copy of it, since ZIP, XLSX and Parquet are read from the end."""
    if stream.seekable():
        yield stream
        return
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(limits.DOCUMENT_BYTES) as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def read_all(stream: io.BufferedReader) -> bytes:
    """In pieces, since `read` would set aside room for the whole limit."""
    data = bytearray()
    while piece := stream.read1():
        data += piece
        if len(data) > limits.DOCUMENT_BYTES:
            raise InputError(limits.TOO_LARGE)
    return bytes(data)

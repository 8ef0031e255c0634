"""Unpacking compressed files and ZIP archives into the files that they hold."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import PurePosixPath
from typing import IO, Any

from decisis.corpus.reading import limits
from decisis.corpus.reading.decoding import detect_encoding
from decisis.corpus.reading.failures import problem_of
from decisis.corpus.reading.sources import is_ignored
from decisis.corpus.reading.streams import peekable, seekable
from decisis.corpus.records import Unreadable
from decisis.errors import InputError

COMPRESSIONS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}
_NAME_ENCODINGS = ("gb18030", "cp852")  # of file names zipped on Chinese and Hungarian Windows
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # bits of a ZIP entry's flags


@dataclass(frozen=True)
class OpenFile:
    """An open file, on disk or in an archive. `origin` is its whole path, for messages."""

    stream: io.BufferedReader
    name: str
    origin: str
    suffixes: tuple[str, ...]

    @classmethod
    def of(cls, stream: io.BufferedReader, name: str, origin: str) -> "OpenFile":
        suffixes = name.rpartition("/")[2].lower().split(".")[1:]
        return cls(stream, name, origin, tuple(f".{suffix}" for suffix in suffixes))

    @property
    def suffix(self) -> str:
        return self.suffixes[-1] if self.suffixes else ""

    def unreadable(self, error: Exception) -> Unreadable:
        return Unreadable(self.name, problem_of(error).at(self.origin))


Contents = Iterator[OpenFile | Unreadable]


@contextmanager
def open_zip(
    stream: IO[bytes], budget: limits.UnpackBudget | None, *, read_whole: bool = False
) -> Iterator[Any]:
    """Charges the entries' sizes to `budget`. `read_whole` says that they will not be streamed."""
    from zipfile import ZipFile

    from decisis.corpus.reading.zip_sizes import check_sizes

    with seekable(stream) as file, ZipFile(file) as archive:
        budget = budget or limits.UnpackBudget(file.seek(0, io.SEEK_END))
        budget.spend(sum(entry.file_size for entry in archive.infolist()))
        check_sizes(archive, read_whole=read_whole)
        yield archive


def unpack(file: OpenFile, budget: limits.UnpackBudget, depth: int = 0) -> Contents:
    """The file itself, or the files in it. Each stays open only until the next is requested."""
    if file.suffix not in (".zip", *COMPRESSIONS):
        yield file
        return
    try:
        if depth == limits.ARCHIVE_DEPTH:
            cause = f"lies over the limit of {depth} archives deep. Unpack it first."
            raise InputError(cause, "too-large")
        if file.suffix == ".zip":
            yield from _unpack_zip(file, budget, depth + 1)
        else:
            with import_module(COMPRESSIONS[file.suffix]).open(file.stream) as stream:
                inner = replace(file, stream=peekable(stream, budget), suffixes=file.suffixes[:-1])
                yield from unpack(inner, budget, depth + 1)
    except Exception as error:
        yield file.unreadable(error)


def _unpack_zip(file: OpenFile, budget: limits.UnpackBudget, depth: int) -> Contents:
    with open_zip(file.stream, budget) as archive:
        entries = [
            (path, entry)
            for path, entry in _entry_paths(archive.infolist())
            if not entry.is_dir() and not any(map(is_ignored, path.parts))
        ]
        if not entries:
            raise InputError("holds no file. Pack it again, or remove it.", "damaged-file")
        for path, entry in sorted(entries, key=lambda named: named[0].parts):
            name, origin = f"{file.name}/{path}", f"{file.origin}/{path}"
            try:
                if entry.flag_bits & _ENCRYPTED:
                    cause = "is protected by a password. Unpack it first."
                    raise InputError(cause, "unsupported-format")
                with archive.open(entry) as stream:
                    yield from unpack(OpenFile.of(peekable(stream), name, origin), budget, depth)
            except Exception as error:
                yield Unreadable(name, problem_of(error).at(origin))


def _entry_paths(entries: list[Any]) -> Iterator[tuple[PurePosixPath, Any]]:
    """zipfile decodes names without the UTF-8 flag as cp437, but they are in a local encoding."""
    raw = {
        e: e.filename.encode("cp437", "replace") for e in entries if not e.flag_bits & _UTF8_NAME
    }
    encoding = detect_encoding(b"\n".join(raw.values()), _NAME_ENCODINGS)
    for entry in entries:
        name = raw[entry].decode(encoding, "backslashreplace") if entry in raw else entry.filename
        yield PurePosixPath(name), entry

"""Checking that a ZIP archive's entries are no larger than they declare.

zipfile cuts an entry to its declared size only after unpacking a piece of it. That piece has no
bound for bzip2 and LZMA, nor for a deflated entry that is read whole, as openpyxl does.
"""

import bz2
import io
import lzma
import zipfile
import zlib
from contextlib import ExitStack, suppress
from copy import copy
from typing import IO, Any

from decisis.corpus.reading.limits import MB
from decisis.errors import InputError

_UNKNOWN_SIZE = b"\xff" * 8


def check_sizes(archive: zipfile.ZipFile, *, read_whole: bool) -> None:
    """Other damage is left for the entry's reader to report."""
    methods = {zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, *([zipfile.ZIP_DEFLATED] * read_whole)}
    for entry in (entry for entry in archive.infolist() if entry.compress_type in methods):
        size = 0
        damage = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, lzma.LZMAError, zlib.error)
        with suppress(*damage), ExitStack() as stack:
            stream = _uncut(archive, entry, stack)
            while size <= entry.file_size and (piece := stream.read1(MB)):
                size += len(piece)
        if size > entry.file_size:
            cause = "holds a file that is larger than it declares. Pack or save it again."
            raise InputError(cause, "damaged-file")


def _uncut(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, stack: ExitStack) -> Any:
    """The entry's whole content, as a stream that unpacks only what is asked for."""
    entry = copy(entry)
    del entry.CRC
    if entry.compress_type == zipfile.ZIP_DEFLATED:
        entry.file_size += 1
        return stack.enter_context(archive.open(entry))
    method, entry.compress_type = entry.compress_type, zipfile.ZIP_STORED
    entry.file_size = entry.compress_size
    packed: IO[bytes] = stack.enter_context(archive.open(entry))
    if method == zipfile.ZIP_BZIP2:
        return bz2.open(packed)
    # An entry has four bytes and the five of LZMA's properties; a .lzma file has those and a size.
    start = packed.read(9)[4:] + _UNKNOWN_SIZE
    return lzma.open(io.BytesIO(start + packed.read()), format=lzma.FORMAT_ALONE)

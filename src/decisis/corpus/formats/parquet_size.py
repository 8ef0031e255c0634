"""How far a Parquet file expands, read from its page headers without unpacking anything.

Polars does not report this, and PyArrow is not in the base install. The headers are in Thrift's
compact protocol, and the numbers below are those of their fields in parquet.thrift.
"""

import io
from collections.abc import Container, Iterator
from typing import IO, Any

VALUE_BYTES = 8  # run-length coding stores millions of values in a few bytes

_ROW_GROUPS, _COLUMNS, _METADATA = 4, 1, 3
_PATH, _CHUNK_SIZE, _DATA_OFFSET, _DICTIONARY_OFFSET, _SIZE_STATISTICS = 3, 7, 9, 11, 16
_STRING_BYTES = 1  # of the size statistics
_UNPACKED_SIZE, _PACKED_SIZE, _PAGE_KINDS, _VALUES = 2, 3, (5, 7, 8), 1
_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST, _SET = range(1, 11)
_STRUCT = 12


def unpacked_size(file: IO[bytes], columns: Container[str]) -> int:
    """About how many bytes the pages of `columns` take in memory."""
    end = file.seek(-8, io.SEEK_END)
    file.seek(end - int.from_bytes(file.read(4), "little"))
    chunks = (c[_METADATA] for group in _struct(file)[_ROW_GROUPS] for c in group[_COLUMNS])
    return sum(
        max(sum(_page_sizes(file, chunk)), chunk.get(_SIZE_STATISTICS, {}).get(_STRING_BYTES, 0))
        for chunk in chunks
        if chunk[_PATH][0].decode() in columns
    )


def _page_sizes(file: IO[bytes], chunk: dict[int, Any]) -> Iterator[int]:
    """The footer has their total too, but unpacking goes by the pages' own figures."""
    end = file.seek(chunk.get(_DICTIONARY_OFFSET) or chunk[_DATA_OFFSET]) + chunk[_CHUNK_SIZE]
    while file.tell() < end:
        page = _struct(file)
        values = sum(page[kind][_VALUES] for kind in _PAGE_KINDS if kind in page)
        if min(values, page[_UNPACKED_SIZE], page[_PACKED_SIZE]) < 0:
            raise ValueError("a page has a negative size")
        yield page[_UNPACKED_SIZE] + VALUE_BYTES * values
        file.seek(page[_PACKED_SIZE], io.SEEK_CUR)


def _struct(file: IO[bytes]) -> dict[int, Any]:
    fields, number = {}, 0
    while head := _byte(file):
        step, kind = divmod(head, 16)
        number = number + step if step else _value(file, _I16)
        fields[number] = kind == _TRUE if kind in (_TRUE, _FALSE) else _value(file, kind)
    return fields


def _value(file: IO[bytes], kind: int) -> Any:
    if kind in (_I16, _I32, _I64):
        zigzag = _varint(file)
        return (zigzag >> 1) ^ -(zigzag & 1)
    if kind in (_TRUE, _FALSE, _BYTE):
        return _byte(file)
    if kind in (_DOUBLE, _BINARY):
        return _read(file, 8 if kind == _DOUBLE else _varint(file))
    if kind in (_LIST, _SET):
        length, items = divmod(_byte(file), 16)
        length = _varint(file) if length == 15 else length
        return [_value(file, items) for _ in range(length)]
    if kind == _STRUCT:
        return _struct(file)
    raise ValueError("a header is damaged")


def _varint(file: IO[bytes]) -> int:
    value = 0
    for shift in range(0, 70, 7):
        byte = _byte(file)
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return value


def _byte(file: IO[bytes]) -> int:
    return _read(file, 1)[0]


def _read(file: IO[bytes], size: int) -> bytes:
    if len(data := file.read(size)) < size:
        raise ValueError("a header is cut short")
    return data

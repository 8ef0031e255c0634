"""Telling the kind of a stored file from its first bytes."""

import re
from enum import StrEnum
from pathlib import Path


class FileKind(StrEnum):
    """The kinds of file whose loss a user could not easily make good."""

    MODEL = "a model"
    DATABASE = "an index or a database"
    TOKENS = "a token file"
    TAXONOMY = "a taxonomy"


# Stores are known by their first bytes, since they may have any name.
_SIGNATURES = {
    FileKind.MODEL: rb'\A(?s:.{8})\{"__metadata__":\{"decisis"',
    FileKind.DATABASE: rb"\ASQLite format 3\0",
    FileKind.TOKENS: rb"^[0-9a-f]{64} [a-z,]+ \S",
    FileKind.TAXONOMY: rb"^labels:[ \t]*(\[|#|\r?$)",
}
_SIGNATURE_BYTES = 1 << 16


def kind_of(path: Path) -> FileKind | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        start = file.read(_SIGNATURE_BYTES)
    found = (kind for kind, mark in _SIGNATURES.items() if re.search(mark, start, re.MULTILINE))
    return next(found, None)

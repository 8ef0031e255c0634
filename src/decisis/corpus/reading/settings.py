"""How inputs are read. The command line makes its options from this declaration."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from decisis.errors import InputError


def _setting(default: Any, description: str, *, labelled: bool = False) -> Any:
    """`labelled` marks the settings that only matter where labels are read."""
    return field(default=default, metadata={"help": description, "labelled": labelled})


@dataclass(frozen=True)
class Reading:
    # The repr is hashed into journals and indexes: a new name or field has every file read again.
    text_column: str = _setting("text", "The column with the text, or its path in JSON.")
    id_column: str = _setting("id", "The column with the id.")
    labels_column: str = _setting("labels", "The column with the labels.", labelled=True)
    keep_columns: str | Sequence[str] | None = _setting(
        None, "Further columns to pass on with each document, separated by commas."
    )
    labels: str | None = _setting(
        None, "A separate sheet of labels or judgments, joined by id or file name.", labelled=True
    )
    encoding: str | None = _setting(
        None, "The encoding of text files, such as windows-1250. Detected unless given."
    )
    skip_bad: bool = _setting(
        False, "Leave out what cannot be read, and count it, rather than stop.", labelled=True
    )
    # False when predicting, so that a malformed label does not make its text unreadable.
    with_labels: bool = True

    @cached_property
    def kept(self) -> tuple[str, ...]:
        given = self.keep_columns or ()
        names = given.split(",") if isinstance(given, str) else given
        return tuple(filter(None, map(str.strip, names)))

    def __post_init__(self) -> None:
        try:
            if self.encoding:
                "".encode(codecs.lookup(self.encoding).name)  # hex and zlib are codecs too
        except LookupError:
            cause = f'"{self.encoding}" is no known encoding. Try utf-8, windows-1250 or gb18030.'
            raise InputError(cause, "bad-setting", "encoding") from None

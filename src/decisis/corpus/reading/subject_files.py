"""Annif's full-text corpus: beside each .txt file, a .tsv or .key file lists its subjects."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from decisis.corpus.reading.decoding import decode
from decisis.corpus.records import Document, Label
from decisis.errors import InputError

LARGEST_SUBJECT_FILE = 100_000  # bytes
_SUFFIXES = (".tsv", ".key")


def subject_file(text_file: str) -> str | None:
    """The .tsv or .key file that holds the subjects of a .txt file."""
    beside = (text_file.removesuffix(".txt") + suffix for suffix in _SUFFIXES)
    return next(filter(_lists_subjects, beside), None) if text_file.endswith(".txt") else None


def with_subjects(record: Any, path: str) -> Any:
    """Each line of the file has a <URI>, a name, or both."""
    if not isinstance(record, Document):
        return record
    lines = decode(Path(path).read_bytes(), None).splitlines()
    firsts = (line.strip().partition("\t")[0] for line in lines)
    labels = tuple(Label(name.strip().strip("<>")) for name in firsts if name)
    return replace(record, labels=labels, complete=True)


def holds_subjects(path: str, names: set[str]) -> bool:
    """Whether a file is read with a text beside it. `names` are those of the folder's files."""
    has_text = path.endswith(_SUFFIXES) and f"{Path(path).stem}.txt" in names
    return has_text and _lists_subjects(path)


def _lists_subjects(path: str) -> bool:
    """A table of texts does not."""
    try:
        # Making a Path takes longer than the call, and most texts have no such file.
        if not os.path.isfile(path) or Path(path).stat().st_size > LARGEST_SUBJECT_FILE:  # noqa: PTH113
            return False
        content = decode(Path(path).read_bytes(), None).strip()
    except (OSError, InputError):
        return False  # it is then read as an input of its own, which reports the error
    is_table = "\t" in content or content.lower().split()[:1] == ["text"]
    return path.endswith(".key") or content.startswith("<") or not is_table

"""Annif's full-text corpus: beside each .txt file, a .tsv or .key file lists its subjects."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from decisis.corpus.reading.decoding import decode
from decisis.corpus.records import Document, Label
from decisis.errors import InputError

LARGEST_SUBJECT_FILE = 100_000  # bytes


def subject_file(text_file: str) -> Path | None:
    """The .tsv or .key file that holds the subjects of a .txt file. A table of texts is none."""
    if not text_file.endswith(".txt"):
        return None
    for path in (Path(text_file).with_suffix(suffix) for suffix in (".tsv", ".key")):
        try:
            if path.is_file() and path.stat().st_size <= LARGEST_SUBJECT_FILE:
                content = decode(path.read_bytes(), None).strip()
                is_table = "\t" in content or content.lower().split()[:1] == ["text"]
                if path.suffix == ".key" or content.startswith("<") or not is_table:
                    return path
        except (OSError, InputError):
            continue  # it is then read as an input of its own, which reports the error
    return None


def with_subjects(record: Any, path: Path) -> Any:
    """Each line of the file has a <URI>, a name, or both."""
    if not isinstance(record, Document):
        return record
    firsts = (
        line.strip().partition("\t")[0] for line in decode(path.read_bytes(), None).splitlines()
    )
    labels = tuple(Label(name.strip().strip("<>")) for name in firsts if name)
    return replace(record, labels=labels, complete=True)


def holds_subjects(path: str, names: set[str]) -> bool:
    """Whether a file is read with a text beside it. `names` are those of the folder's files."""
    text = Path(path).with_suffix(".txt") if path.endswith((".tsv", ".key")) else None
    return bool(text and text.name in names and subject_file(str(text)))

"""Listing the files to read, given paths of files and folders."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from decisis.corpus.reading.subject_files import holds_subjects
from decisis.errors import InputError
from decisis.files import PathLike
from decisis.progress import log

STANDARD_INPUT = "-"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_SQLITE_FILES = (".sqlite-wal", ".sqlite-shm", ".db-wal", ".db-shm", ".db-journal")
_DECISIS_FILES = (".decisis", ".index", ".index-journal", ".db", ".sqlite", *_SQLITE_FILES)


@dataclass(frozen=True, slots=True)
class SourceFile:
    """`path` is as the user gave it, `name` prefixes its records' ids, `key` is its full path."""

    path: str
    name: str
    key: str


def is_ignored(name: str) -> bool:
    """Hidden files, Office's lock files, system files, and our own models and databases."""
    name = name.lower()
    hidden = name.startswith((".", "~$")) and name not in (".", "..")
    return hidden or name in _SYSTEM_FILES or name.endswith(_DECISIS_FILES)


def decode_name(name: str) -> str:
    """A file name as valid text, whatever bytes it is made of."""
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")


def check_present(inputs: Iterable[PathLike]) -> None:
    for source in inputs:
        if source != STANDARD_INPUT and not (source and os.path.exists(source)):  # noqa: PTH110
            raise InputError(f"{decode_name(str(source))}: no such file or folder.", "missing-file")


def source_files(inputs: Sequence[PathLike], labels: PathLike | None = None) -> list[SourceFile]:
    """The files of `inputs` in reading order. The `labels` sheet is left out of folders."""
    check_present(inputs)
    sheet = labels and str(Path(labels).resolve())
    files = []
    for source in (os.fspath(given) for given in inputs):
        key = str(Path(source).resolve())
        if source == STANDARD_INPUT:
            files.append(SourceFile(source, "stdin", source))
        elif Path(source).is_dir():
            folder, root = source.rstrip(os.sep) + os.sep, key.rstrip(os.sep) + os.sep
            found = [name for name in _walk(folder, "", (key,)) if root + name != sheet]
            if not found:
                log.warning("%s holds no file to read.", decode_name(source))
            files += [SourceFile(folder + name, _id(name), root + name) for name in found]
        elif not Path(source).name.startswith("~$"):  # a shell's *.docx also matches lock files
            files.append(SourceFile(source, _id(Path(source).name), key))
    # Files that share a name are identified by their whole path.
    uses = Counter(file.name for file in files)
    return [SourceFile(f.path, _id(f.path), f.key) if uses[f.name] > 1 else f for f in files]


def _id(name: str) -> str:
    return decode_name(name).replace(os.sep, "/")


def _walk(top: str, subfolder: str, ancestors: tuple[str, ...]) -> Iterator[str]:
    """Paths relative to `top`. `ancestors` are real paths, to detect cycles of links."""
    try:
        with os.scandir(top + subfolder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        yield subfolder.rstrip(os.sep)  # opening it will fail too, which reports the error
        return
    names = {entry.name for entry in entries}
    for entry in entries:
        if is_ignored(entry.name) or holds_subjects(entry.path, names):
            continue
        if entry.is_file(follow_symlinks=False):  # the listing tells, which saves asking the disk
            yield subfolder + entry.name
            continue
        if not os.path.isdir(entry):  # noqa: PTH112
            # Keep broken links, to report them. Skip pipes and sockets, which would block.
            if os.path.isfile(entry) or not os.path.exists(entry):  # noqa: PTH110, PTH113
                yield subfolder + entry.name
            continue
        page = entry.name.removesuffix("_files")  # where a browser saves a page's images
        is_assets = page != entry.name and not names.isdisjoint((f"{page}.html", f"{page}.htm"))
        real = os.path.realpath(entry.path)
        if not is_assets and real not in ancestors:
            yield from _walk(top, subfolder + entry.name + os.sep, (*ancestors, real))

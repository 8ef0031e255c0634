"""Which files are new, changed or withdrawn since the last run.

A file's stamp has three parts, separated by spaces: a hash of its content; a hash of its name, the
reading settings and any file of its subjects; and its `file_state`. The first two decide whether it
has changed; the third saves hashing a file that has not been touched.
"""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from decisis.corpus.reading.settings import Reading
from decisis.corpus.reading.sources import STANDARD_INPUT, SourceFile, source_files
from decisis.corpus.reading.subject_files import subject_file
from decisis.files import PathLike
from decisis.parallel.threads import in_threads

_BATCH_SIZE = 64  # files for each task of the thread pool


@dataclass(frozen=True)
class Changes:
    """`files` are all that the inputs hold, and `fresh` those that are new or changed.

    `stale` are the keys of changed or withdrawn files, whose earlier records must be dropped.
    `stamps` are to be stored for the next comparison.
    """

    files: list[SourceFile]
    fresh: list[SourceFile]
    stale: set[str]
    stamps: dict[str, str]


def compare(inputs: Sequence[PathLike], known: Mapping[str, str], reading: Reading) -> Changes:
    """Compare `inputs` with the `known` stamps, by key. Files outside `inputs` keep theirs."""
    files = source_files(inputs, reading.labels)
    sheet = content_hash(reading.labels) if reading.labels else None
    settings = repr(replace(reading, labels=sheet, skip_bad=False))

    def stamp_batch(batch: list[SourceFile]) -> list[str]:
        return [
            _stamp(file, known.get(file.key, ""), settings, reading.with_labels) for file in batch
        ]

    batches = (files[at : at + _BATCH_SIZE] for at in range(0, len(files), _BATCH_SIZE))
    found = (stamp for batch in in_threads(stamp_batch, batches) for stamp in batch)
    current = {file.key: stamp for file, stamp in zip(files, found, strict=True)}
    fresh = [f for f in files if not _unchanged(current[f.key], known.get(f.key, ""))]
    folders = tuple(str(Path(i).resolve()).rstrip(os.sep) + os.sep for i in inputs)
    gone = {key for key in known if key.startswith(folders) and key not in current}
    stale = gone | {f.key for f in fresh if f.key in known and f.path != STANDARD_INPUT}
    kept = {key: stamp for key, stamp in known.items() if key not in gone}
    return Changes(files, fresh, stale, kept | current)


def content_hash(path: PathLike) -> str:
    """An empty string if `path` is not a readable file."""
    try:
        if not Path(path).is_file():
            return ""
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError:
        return ""


def file_state(path: PathLike) -> str:
    """Changes with every write. Copying can keep a file's size and mtime, but not its ctime."""
    try:
        status = os.stat(path)  # noqa: PTH116 (making a Path takes longer than the call)
    except OSError:
        return ""
    return f"{status.st_size}.{status.st_mtime_ns}.{status.st_ctime_ns}"


def _stamp(file: SourceFile, before: str, settings: str, with_labels: bool) -> str:
    if file.path == STANDARD_INPUT:
        return ""
    state = file_state(file.path)
    content = before.partition(" ")[0] if before.endswith(f" {state}") else content_hash(file.path)
    if with_labels and (subjects := subject_file(file.path)):
        settings += content_hash(subjects)
    settings_hash = hashlib.sha256(f"{file.name} {settings}".encode("utf-8", "replace")).hexdigest()
    return f"{content} {settings_hash[:8]} {state}" if content else ""


def _unchanged(stamp: str, before: str) -> bool:
    return bool(stamp) and (stamp == before or stamp.split()[:2] == before.split()[:2])

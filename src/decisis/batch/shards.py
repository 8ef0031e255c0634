"""Files cut into shards: what a cluster's nodes hand back for each, and its part of the output."""

import json
import re
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import tee
from pathlib import Path
from typing import Any, TypeVar

from decisis.archive.arrivals import Arrival, Failure, Item, numbered
from decisis.archive.withdrawals import Withdrawal, Withdrawals
from decisis.batch.job import Job, content_of, hash_of_values, stored_answers
from decisis.corpus.formats import DOCUMENTS, TABLES
from decisis.corpus.reading.changes import content_hash, file_state
from decisis.corpus.reading.inputs import read_files
from decisis.corpus.reading.sources import SourceFile
from decisis.corpus.records import Document, Unreadable
from decisis.corpus.writing.outputs import write
from decisis.errors import InputError, Problem
from decisis.files import PathLike
from decisis.models import Model

T = TypeVar("T")
DOCUMENTS_PER_SHARD = 256  # on average
_PART = re.compile(r"part-\d+-[0-9a-f]{16}\.jsonl")


@dataclass(frozen=True)
class Shard:
    """`id` changes with the files and with the job, whose fingerprint is `recipe`."""

    id: str
    recipe: str
    files: tuple[SourceFile, ...]


def make_shards(recipe: str, files: Sequence[SourceFile]) -> list[Shard]:
    absolute = [replace(file, path=file.key) for file in files]  # nodes work in other folders
    return [
        Shard(
            hash_of_values(recipe, [(file, file_state(file.key)) for file in group]),
            recipe,
            tuple(group),
        )
        for group in _grouped(absolute, lambda file: file.name)
    ]


class ShardFolder:
    """Nodes write into a hidden folder, so the earlier output stays whole until all are done."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).resolve()
        if self.path.is_file() or self.path.suffix.lower() in TABLES:
            cause = f"{path}: a cluster writes a folder of JSON Lines. Name a folder."
            raise InputError(cause, "bad-setting", "output")
        self.staging = self.path / ".staging"

    def is_finished(self, shard: Shard) -> bool:
        return self._staged(shard).exists()

    def write_shard(
        self, shard: Shard, job: Job, model: Model, withdrawals: Sequence[Withdrawal]
    ) -> None:
        """A withdrawn document gets no answer, so that no quotation of it is staged."""
        withdrawn = Withdrawals(withdrawals)

        def described() -> Iterator[tuple[Item, Document | None]]:
            for file, ordinal, record in numbered(read_files(shard.files, job.reading)):
                if isinstance(record, Unreadable):
                    yield Failure(file, ordinal, record), None
                else:
                    new = Arrival.of(file, ordinal, record, content_of(record), shard.recipe)
                    new.document = None
                    yield new, None if withdrawn.cover(new.id, new.digest, new.sketch) else record

        def rows() -> Iterator[dict[str, Any]]:
            ahead, behind = tee(described())
            answers = stored_answers(job, model, (document for _, document in ahead if document))
            for item, document in behind:
                answer = next(answers) if document else None
                if isinstance(item, Arrival) and not isinstance(answer, Unreadable):
                    yield asdict(item) | {"sketch": item.sketch.hex(), "payload": answer}
                else:
                    failure = item.record if isinstance(item, Failure) else answer
                    yield {"file": item.file, "ordinal": item.ordinal} | asdict(failure)  # type: ignore[arg-type]

        write(rows(), self._staged(shard))

    def read_shard(self, shard: Shard) -> Iterator[Item]:
        with self._staged(shard).open("rb") as lines:
            for row in map(json.loads, lines):
                if "problem" in row:
                    failure = Unreadable(row["id"], Problem(**row["problem"]))
                    yield Failure(row["file"], row["ordinal"], failure)
                else:
                    yield Arrival(**row | {"sketch": bytes.fromhex(row["sketch"])})

    def publish(
        self, names: Mapping[str, str], rows_of: Callable[[list[str]], Iterable[dict[str, Any]]]
    ) -> None:
        """Write the parts for the files that `names` lists, and remove those of earlier runs.

        A part is named after its place and its content.
        """
        self.clear_staging()
        self.staging.mkdir(mode=0o700)
        parts = {}
        for number, files in enumerate(_grouped(list(names), names.__getitem__)):
            write(rows_of(files), staged := self.staging / f"part-{number}.jsonl")
            parts[staged] = self.path / f"part-{number:06}-{content_hash(staged)[:16]}.jsonl"
        for old in {p for p in self.path.iterdir() if _PART.fullmatch(p.name)} - {*parts.values()}:
            old.unlink()
        for staged, part in parts.items():
            staged.replace(part)
        self.clear_staging()

    def clear_staging(self) -> None:
        for folder in (self.staging, self.path / ".errors"):  # 0.1.0 kept failures in the second
            shutil.rmtree(folder, ignore_errors=True)

    def _staged(self, shard: Shard) -> Path:
        return self.staging / f"{shard.id}.jsonl"


def _grouped(files: Sequence[T], name_of: Callable[[T], str]) -> list[list[T]]:
    """A table or an archive stands alone; single documents are grouped.

    A group ends where a name's hash says so, so that a new file does not shift all later groups.
    """
    groups: list[list[T]] = [[]]
    for file in files:
        name = name_of(file)
        alone = Path(name).suffix.lower() not in DOCUMENTS
        if alone:
            groups.append([])
        groups[-1].append(file)
        if alone or zlib.crc32(name.encode()) % DOCUMENTS_PER_SHARD == 0:
            groups.append([])
    return list(filter(None, groups))

"""A workspace's list of withdrawn decisions."""

import base64
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from decisis.archive.identity import (
    marks,
    short_digest,
)
from decisis.archive.withdrawals import Withdrawal, Withdrawals
from decisis.corpus.records import Document, Record
from decisis.errors import ModelFileError
from decisis.files import replacing
from decisis.progress import log

LEDGER_NAME = ".withdrawn"


@dataclass(frozen=True)
class Ledger:
    """A workspace's withdrawals, as JSON Lines. They bind every store in or below its folder."""

    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / LEDGER_NAME

    def records(self) -> list[dict[str, str]]:
        """Each has the decision's `id`, and the time `at` which it was withdrawn."""
        try:
            records = [json.loads(line) for line in self.path.read_bytes().splitlines()]
            list(map(_withdrawal, records))
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (OSError, ValueError, KeyError, TypeError) as error:
            cause = "the list of withdrawn decisions cannot be read. Put it back from a backup"
            raise ModelFileError(f"{self.path}: {cause}, or check its permissions.") from error
        return records

    def times(self) -> dict[str, str]:
        """When each id was first withdrawn, the most recently withdrawn first."""
        return {record["id"]: record["at"] for record in reversed(self.records())}

    def withdrawals(self) -> list[Withdrawal]:
        return list(map(_withdrawal, self.records()))

    def add(self, withdrawals: Iterable[tuple[str, Withdrawal]]) -> None:
        """Each comes with the id that it is withdrawn by."""
        known, at = set(self.withdrawals()), datetime.now(UTC).isoformat("T", "seconds")
        new = [
            {
                "id": name,
                "at": at,
                "digest": w.digest,
                "sketch": base64.b64encode(w.sketch).decode(),
            }
            for name, w in withdrawals
            if w not in known
        ]
        self._write(self.records() + new)

    def remove(self, digests: set[str]) -> None:
        self._write([record for record in self.records() if record["digest"] not in digests])

    def _write(self, records: list[dict[str, str]]) -> None:
        with replacing(self.path) as path:
            path.write_text("".join(f"{json.dumps(record)}\n" for record in records), "ascii")


def withdrawn_around(folder: Path) -> list[Withdrawal]:
    """The withdrawals of every workspace that `folder` lies in."""
    folder = folder.resolve()
    return [w for each in (folder, *folder.parents) for w in Ledger(each).withdrawals()]


def without_withdrawn(records: Iterable[Record], folder: Path) -> Iterator[Record]:
    """For an output in `folder` that no store keeps up to date."""
    withdrawals = Withdrawals(withdrawn_around(folder))
    for record in records:
        if withdrawals.all and isinstance(record, Document) and withdrawals.cover(*marks(record)):
            log.info("Left out a decision that was withdrawn.")
        else:
            yield record


def _withdrawal(record: dict[str, str]) -> Withdrawal:
    return Withdrawal(
        short_digest(record["id"]), record["digest"], base64.b64decode(record["sketch"])
    )

"""Withdrawn decisions: how one is recognised again, and the workspace's list of them."""

import base64
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from decisis.archive.identity import (
    BLANK,
    digest,
    is_passage,
    is_row_number,
    likeness,
    marks,
    may_be_same,
    passage_candidates,
    version_candidates,
)
from decisis.archive.sketches import Sketches, sketch
from decisis.corpus.records import Document, Record
from decisis.errors import ModelFileError
from decisis.files import replacing
from decisis.progress import log

LEDGER_NAME = ".withdrawn"


class Withdrawal(NamedTuple):
    """`name` is a hash of the id, since an id is often a party's name."""

    name: str
    digest: str
    sketch: bytes


class Withdrawals:
    """Recognises a withdrawn text, and its anonymised or corrected versions, under any id."""

    def __init__(self, withdrawals: Iterable[Withdrawal]) -> None:
        self.all = list(withdrawals)
        self._digests = {withdrawal.digest for withdrawal in self.all} - {BLANK}
        self._sketches = Sketches([withdrawal.sketch for withdrawal in self.all])
        self._by_name: dict[str, list[bytes]] = {}
        for withdrawal in self.all:
            self._by_name.setdefault(withdrawal.name, []).append(withdrawal.sketch)

    def cover(self, identifier: str, text: str, new: bytes) -> bool:
        """Whether a document, given by its id, its text's digest and its sketch, is withdrawn.

        Under the id that it was withdrawn by, a text that is merely alike stays out too.
        """
        if not self.all:
            return False
        named = [] if is_row_number(identifier) else self._by_name.get(digest(identifier), [])
        candidates = version_candidates(self._sketches, new)
        return (
            text in self._digests
            or any(old == new or likeness(old, new) for old in named)
            or any(may_be_same(self.all[at].sketch, new) for at in candidates)
        )

    def cover_passage(self, passage: str) -> bool:
        part = sketch(passage)
        wholes = (self.all[at].sketch for at in passage_candidates(self._sketches, part))
        return any(is_passage(part, whole) for whole in wholes)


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
    return Withdrawal(digest(record["id"]), record["digest"], base64.b64decode(record["sketch"]))

"""Exporting and importing editors' entries, to move them or read them in a spreadsheet."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError, field_validator
from sqlalchemy import insert, select

from decisis.errors import InputError
from decisis.files import PathLike, cannot_be_read
from decisis.review.audit import audit_keys
from decisis.review.database import ReviewDatabase
from decisis.review.entries import Entry, append, history
from decisis.review.schema import audit, documents, entries


class _ExportedEntry(Entry):
    """`audit` is exported too, so that the importing database does not train on the audit set."""

    audit: bool

    @field_validator("at")
    @classmethod
    def _in_utc(cls, at: datetime) -> datetime:
        try:
            return at.astimezone(UTC)
        except OverflowError as error:
            raise ValueError(error) from None


@dataclass(frozen=True)
class ImportResult:
    """`unmatched` entries are about texts that the database does not hold yet."""

    added: int
    present: int
    unmatched: int


def export_entries(database: ReviewDatabase) -> Iterator[dict[str, Any]]:
    """Every entry, undone ones included, oldest first. None holds document text."""
    audit_set = audit_keys(database)
    with database.reading() as connection:
        for entry in history(connection):
            yield entry.model_dump(mode="json") | {"audit": entry.key in audit_set}


def import_entries(database: ReviewDatabase, path: PathLike) -> ImportResult:
    """Add the entries of an exported JSON Lines file: all that are new, or none."""
    imported = {entry.uid: entry for entry in _read(Path(path))}
    with database.writing() as connection:
        present = set(connection.scalars(select(entries.c.uid)))
        stored_keys = set(connection.scalars(select(documents.c.key)))
        new = [entry for uid, entry in imported.items() if uid not in present]
        for entry in new:
            append(connection, entry)
        audit_set = {entry.key for entry in imported.values() if entry.audit}
        for key in audit_set - set(connection.scalars(select(audit.c.key))):
            connection.execute(insert(audit).values(key=key))
    return ImportResult(
        len(new), len(imported) - len(new), sum(e.key not in stored_keys for e in new)
    )


def _read(path: Path) -> Iterator[_ExportedEntry]:
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise InputError(cannot_be_read(path, error), "missing-file") from error
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield _ExportedEntry.model_validate(json.loads(line))
        except (ValueError, RecursionError) as error:
            cause = "no JSON"
            if isinstance(error, ValidationError):
                first = error.errors()[0]
                cause = " ".join([*map(str, first["loc"]), first["msg"].lower()])
            raise InputError(
                f"{path}, row {number}: not a review entry ({cause}). "
                "Import an unchanged .jsonl export of a review.",
                "bad-value",
            ) from None

"""A model's versions: retraining a candidate, promoting it and rolling back."""

import secrets
import shutil
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path
from typing import Any, Literal

from pydantic import AwareDatetime
from sqlalchemy import Connection, insert, select

from decisis.corpus.reading.changes import content_hash
from decisis.errors import DecisisError, InputError
from decisis.files import replacing
from decisis.learning.answers import FrozenModel
from decisis.review.comparison import Comparison, compare
from decisis.review.database import ReviewDatabase, now
from decisis.review.document_store import stored_documents
from decisis.review.schema import releases
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.training import retrained, training_documents
from decisis.subjects.classifier import SubjectClassifier


def version_of(path: Path) -> str:
    """A model's version: the start of its file's SHA-256."""
    return content_hash(path)[:12]


def versions_folder(path: Path) -> Path:
    return path.with_name(f".{path.name}.versions")


class Release(FrozenModel):
    action: Literal["candidate", "promotion", "rollback"]
    version: str
    replaces: str
    editor: str
    at: AwareDatetime
    comparison: Comparison | None


@dataclass(frozen=True)
class Releases:
    """The versions of the model file at `path`, which are kept in a folder beside it."""

    database: ReviewDatabase
    path: Path

    def retrain(self, model: SubjectClassifier, version: str, editor: str) -> Release:
        """Train a candidate on the stored documents and verdicts, and compare it with `model`."""
        temporary = self._version_path(secrets.token_hex())
        stored, resolver = stored_documents(self.database), SubjectResolver(model)
        candidate = retrained(model, training_documents(self.database, stored, resolver))
        candidate.save(temporary)
        temporary.replace(self._version_path(new_version := version_of(temporary)))
        comparison = compare(self.database, model, version, candidate).model_dump()
        row = {"version": new_version, "replaces": version, "comparison": comparison}
        with self.database.writing() as connection:
            _record(connection, action="candidate", editor=editor, **row)
            return _history(connection)[-1]

    def history(self) -> list[Release]:
        with self.database.reading() as connection:
            return _history(connection)

    def promote(self, version: str, editor: str) -> None:
        """Asked again, it does nothing."""
        with self.database.writing() as connection:
            if version == version_of(self.path):
                return
            candidate = pending_candidate(_history(connection), version_of(self.path))
            if candidate is None or candidate.version != version:
                raise InputError("That candidate was not compared with this model. Retrain first.")
            self._switch(connection, "promotion", version, editor)

    def roll_back(self, editor: str, version: str | None = None) -> None:
        """Return to a `version` that has been in service, or else to the one before this."""
        with self.database.writing() as connection:
            history, current = _history(connection), version_of(self.path)
            if (version := version or predecessor(history, current)) is None:
                raise InputError("This model was not promoted here, so it has no earlier version.")
            if version == current:
                return
            if version not in served_versions(history):
                raise InputError("That version has never been in service here.")
            self._switch(connection, "rollback", version, editor)

    def _switch(self, connection: Connection, action: str, version: str, editor: str) -> None:
        if not self._version_path(version).is_file():
            raise InputError(f"Version {version} was deleted. Retrain instead.", "missing-file")
        current = version_of(self.path)
        backup, wanted = self._version_path(current), self._version_path(version)
        for source, target in ((self.path, backup), (wanted, self.path)):
            with replacing(target) as partial:
                shutil.copyfile(source, partial)
        _record(connection, action=action, version=version, replaces=current, editor=editor)

    def _version_path(self, version: str) -> Path:
        folder = versions_folder(self.path)
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise DecisisError(
                f"No version can be kept beside {self.path.name} ({error.strerror}). "
                "Serve it from a folder that the service may write to.",
                "unwritable",
            ) from error
        return folder / f"{version}.decisis"


def pending_candidate(history: list[Release], current: str) -> Release | None:
    """The latest candidate, if it was compared with the version that is in service."""
    candidates = [release for release in history if release.action == "candidate"]
    return candidates[-1] if candidates and candidates[-1].replaces == current else None


def predecessor(history: list[Release], current: str) -> str | None:
    """The version that was in service before `current` was promoted."""
    replaced = [r.replaces for r in history if r.action == "promotion" and r.version == current]
    return next((version for version in reversed(replaced) if version != current), None)


def served_versions(history: list[Release]) -> list[str]:
    """All that have been promoted or replaced, oldest first."""
    switches = (release for release in history if release.action != "candidate")
    return list(dict.fromkeys(v for r in switches for v in (r.replaces, r.version)))


def _record(connection: Connection, **row: Any) -> None:
    connection.execute(insert(releases).values(**row, at=now()))


def _history(connection: Connection) -> list[Release]:
    rows = connection.execute(select(releases).order_by(releases.c.number))
    return [Release(**row._asdict() | {"at": row.at.replace(tzinfo=UTC)}) for row in rows]

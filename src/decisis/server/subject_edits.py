"""Editors' changes to a model's subjects. They wait in a file until a training applies them."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from decisis.archive.identity import short_digest
from decisis.archive.local import file_lock
from decisis.corpus.reading.changes import content_hash
from decisis.review.releases import versions_folder
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.taxonomy.editing import including
from decisis.subjects.taxonomy.file import read_taxonomy, write_taxonomy
from decisis.subjects.taxonomy.schema import Subject, Taxonomy


@dataclass(frozen=True)
class SubjectEdits:
    model: SubjectClassifier
    model_path: Path

    @property
    def path(self) -> Path:
        return versions_folder(self.model_path) / "edited.yaml"

    @property
    def pending(self) -> bool:
        return self.path.exists()

    def in_service(self) -> Taxonomy:
        """Every label of the model, whether its taxonomy lists it or not."""
        return including(self.model.taxonomy, self.model.names_.values())

    def edited(self) -> Taxonomy:
        return _read(self.path, content_hash(self.path)) if self.pending else self.in_service()

    def locked(self) -> AbstractContextManager[None]:
        return file_lock(self.model_path)

    def save(self, taxonomy: Taxonomy) -> None:
        write_taxonomy(taxonomy, self.path)

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


def revision_of(subject: Subject) -> str:
    return short_digest(subject.model_dump_json())


@lru_cache(4)
def _read(path: Path, content: str) -> Taxonomy:
    """Cached by `content`, since thousands of subjects take a second to read."""
    return read_taxonomy(path)

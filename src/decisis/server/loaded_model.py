"""One version of a model, loaded and ready to answer."""

import shutil
from dataclasses import dataclass, replace
from operator import methodcaller
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from decisis.corpus.records import Record, Unreadable
from decisis.errors import ModelFileError
from decisis.files import cannot_be_read, is_disk_full, unwritable
from decisis.learning.answers import FrozenModel
from decisis.models import Model, is_built_in, load
from decisis.review.releases import version_of
from decisis.samples import sample

FICTIONAL_NOTICE = "fictional data, not for real cases"


class ModelInfo(FrozenModel):
    """The model that gave an answer. `notice` is there for one trained on fictional data."""

    name: str
    version: str
    notice: str | None = None


@dataclass(frozen=True, eq=False)
class LoadedModel:
    name: str
    version: str
    model: Model

    @property
    def info(self) -> dict[str, Any]:
        notice = {"notice": FICTIONAL_NOTICE} if self.model.header.fictional else {}
        return {"name": self.name, "version": self.version, **notice}

    @property
    def applies_law(self) -> bool:
        """The judgment paper's models do not, and take no option, not even `explain`."""
        return self.model.task == "judgment" and self.model.header.method in ("default", "law")

    def predict(self, records: list[Record], options: dict[str, Any]) -> list[dict[str, Any]]:
        rows = self.model.stream_converted(methodcaller("to_dict"), records, **options)
        return [row.to_dict() if isinstance(row, Unreadable) else row for row in rows]

    @classmethod
    def open(cls, path: Path) -> "LoadedModel":
        loaded = cls(path.stem, *(_built_in(path) if is_built_in(path) else _from_a_copy(path)))
        # Warm up: the first prediction loads kernels and dictionaries, and no client should wait.
        chinese = loaded.model.header.pipeline.language == "zh"
        text = sample("facts_zh.txt" if chinese else "decision_en.txt")
        loaded.model.predict(text, explain=loaded.applies_law or loaded.model.task == "subjects")
        return loaded


def _built_in(name: Path) -> tuple[str, Model]:
    """It has no file, so its version is the start of the hash of the law's tables."""
    model = load(name)
    return model.header.data_hash[:12], model


def _from_a_copy(path: Path) -> tuple[str, Model]:
    """The file is memory-mapped, so overwriting the original in place would crash the service."""
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "model"
        try:
            shutil.copyfile(path, copy)
            return version_of(copy), load(copy)
        except OSError as error:
            if is_disk_full(error):
                raise unwritable(f"A copy of {path} in {Path(folder).parent}", error) from error
            raise ModelFileError(cannot_be_read(path, error), "missing-file") from error
        except ModelFileError as error:
            cause = error.problem.cause.replace(str(copy), str(path))
            raise ModelFileError(replace(error.problem, cause=cause)) from error

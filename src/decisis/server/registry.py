"""The models, indexes and review databases that a running service serves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import gettempdir
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from starlette.exceptions import HTTPException

from decisis.archive.ledger import Ledger
from decisis.errors import InputError
from decisis.review.database import ReviewDatabase
from decisis.review.publishing import publish_verdicts
from decisis.review.subject_resolver import SubjectResolver
from decisis.server.admission import Admission
from decisis.server.batching import Batcher
from decisis.server.jobs import Jobs, Run
from decisis.server.loaded_model import LoadedModel
from decisis.server.metrics import Metrics
from decisis.server.settings import Limits
from decisis.server.tokens import Caller
from decisis.server.uploads import Uploads
from decisis.server.watched_file import WatchedFile
from decisis.similar.index import Index
from decisis.subjects.classifier import SubjectClassifier

T = TypeVar("T")
MODEL_SUFFIX, INDEX_SUFFIX, REVIEW_SUFFIX = ".decisis", ".index", ".sqlite"
STATUTE = "statute.jsonl"  # in the workspace


@dataclass
class Registry:
    """A model or index is named after its file, and a review database after its model.

    `law_files` holds the `statute`, `ranges` and `provinces` options of judgment models.
    The mappings are replaced instead of mutated, because requests read them while a training
    thread adds to them.
    """

    limits: Limits = field(default_factory=Limits)
    tokens: WatchedFile[dict[str, Caller]] | None = None
    workspace: Path | None = None
    law_files: dict[str, Path] = field(default_factory=dict)
    models: Mapping[str, WatchedFile[LoadedModel]] = field(default_factory=dict)
    indexes: Mapping[str, Index] = field(default_factory=dict)
    reviews: Mapping[str, ReviewDatabase] = field(default_factory=dict)
    examples: dict[str, str] = field(default_factory=dict)
    metrics: Metrics = field(default_factory=Metrics)
    batcher: Batcher = field(default_factory=Batcher)
    jobs: Jobs = field(default_factory=Jobs)
    uploads: Uploads = field(default_factory=Uploads)
    withdrawals: int = 0  # those that this service has completed

    @cached_property
    def admission(self) -> Admission:
        return Admission(self.limits)

    @property
    def scratch_parent(self) -> Path:
        return self.workspace or Path(gettempdir())

    def add_model(self, path: Path) -> None:
        self.models = _adding(self.models, path, WatchedFile(path, LoadedModel.open))
        if files := self.law_files_for(loaded := self.loaded(path.stem)):
            loaded.model.predict("", **files)  # a bad file should fail now, not in a request

    def law_files_for(self, loaded: LoadedModel) -> dict[str, Path]:
        return self.law_files if loaded.applies_law else {}

    def add_index(self, path: Path) -> None:
        self.indexes = _adding(self.indexes, path, Index.open(path))
        self.publish_verdicts()

    def add_review(self, database: ReviewDatabase, name: str | None = None) -> None:
        """Attach a review to the model `name`, or to the first that labels subjects."""
        subject_models = (n for n in self.models if self.loaded(n).model.task == "subjects")
        if not (name := name or next(subject_models, None)):
            raise InputError("Review needs a subject model. Name one as well.", "wrong-task")
        self.reviews = {**self.reviews, name: database}
        self.publish_verdicts()

    def publish_verdicts(self) -> None:
        """Bring editors' labels into the indexes, under the names that the models now use."""
        for name, database in self.reviews.items():
            if isinstance(model := self.loaded(name).model, SubjectClassifier):
                publish_verdicts(database, self.indexes.values(), SubjectResolver(model))

    def add_workspace(self) -> None:
        for path in sorted(self.workspace.glob(f"*{MODEL_SUFFIX}")) if self.workspace else ():
            self.add_from_workspace(path)

    def add_from_workspace(self, model: Path) -> None:
        """Add a model, and the index and review database of the same name if they exist."""
        self.add_model(model)
        if model.with_suffix(INDEX_SUFFIX).exists():
            self.add_index(model.with_suffix(INDEX_SUFFIX))
        if model.with_suffix(REVIEW_SUFFIX).exists():
            self.add_review(ReviewDatabase(model.with_suffix(REVIEW_SUFFIX)), model.stem)

    def resume(self) -> None:
        """Take up what an earlier service left: an uploaded statute, and unfinished jobs."""
        if self.workspace and (self.workspace / STATUTE).exists():
            self.law_files.setdefault("statute", self.workspace / STATUTE)
        beside_models = (file.path.parent for file in self.models.values())
        for folder in filter(None, {self.workspace, *beside_models}):
            self.jobs.find_interrupted(folder)

    def start(self, run: Run, work: Callable[[Run], object]) -> Run:
        """Its marker goes where `resume` looks: beside its model, or in the workspace."""
        is_new = run.kind == "training"
        folder = self.scratch_parent if is_new else self.models[run.model].path.parent
        return self.jobs.start(run, work, folder)

    def in_workspace(self, name: str) -> bool:
        path = self.models[name].path
        return bool(
            self.workspace and path.suffix == MODEL_SUFFIX and path.parent == self.workspace
        )

    def withdrawal_stamp(self) -> str:
        """Changes with each withdrawal, by this service or by a command."""
        folders = filter(None, {self.workspace, *(i.path.parent for i in self.indexes.values())})
        ledgers = (Ledger(folder).path for folder in folders)
        latest = max((path.stat().st_mtime_ns for path in ledgers if path.exists()), default=0)
        return f"{self.withdrawals} {latest}"

    def remove(self, name: str) -> None:
        """Stop serving a model, and the index and review database of its name."""
        review = self.reviews.get(name)
        self.reviews = {key: item for key, item in self.reviews.items() if key != name}
        self.indexes = {key: item for key, item in self.indexes.items() if key != name}
        self.models = {key: item for key, item in self.models.items() if key != name}
        self.jobs.forget(name)
        if review:
            review.close()

    def loaded(self, name: str) -> LoadedModel:
        return lookup(self.models, name, "model").value

    def index_for(self, loaded: LoadedModel) -> str | None:
        """The index that suits the model's language and task, preferring one of the same name.

        Fictional cases are precedents only for a model that was trained on such.
        """
        kind = (loaded.model.header.pipeline.language, loaded.model.task == "judgment")
        filled = {name: index for name, index in self.indexes.items() if len(index)}
        suitable = [name for name, i in filled.items() if (i.language, i.holds_cases) == kind]
        if not loaded.model.header.fictional:
            suitable = [name for name in suitable if not self.is_fictional(name)]
        return loaded.name if loaded.name in suitable else next(iter(suitable), None)

    def is_fictional(self, name: str) -> bool:
        """Of a demo model, and so of the index that shares its name."""
        return name in self.models and self.loaded(name).model.header.fictional

    def refresh(self) -> None:
        for file in filter(None, [self.tokens, *self.models.values()]):
            file.refresh()
        self.uploads.close_idle()

    def close(self) -> None:
        self.uploads.close_idle(0)
        for database in self.reviews.values():
            database.close()


def lookup(items: Mapping[str, T], name: str, kind: str) -> T:
    if name not in items:
        known = ", ".join(items) or "none"
        raise HTTPException(404, f"There is no such {kind}. These exist: {known}.")
    return items[name]


def _adding(items: Mapping[str, T], path: Path, item: T) -> dict[str, T]:
    if path.stem in items:
        cause = f'{path}: two files would be served as "{path.stem}". Rename one.'
        raise InputError(cause, "duplicate-id")
    return {**items, path.stem: item}


async def _current_registry(request: Request) -> Any:
    return request.app.state.registry


RegistryDep = Annotated[Registry, Depends(_current_registry)]

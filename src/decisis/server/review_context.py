"""What the routes of a model under review share: its stores, its jobs and the editor."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Request
from pydantic import Field

from decisis.errors import InputError
from decisis.review import entries
from decisis.review.entries import Entry
from decisis.review.publishing import publish_verdicts
from decisis.review.releases import Releases
from decisis.review.session import EditorSession
from decisis.review.subject_resolver import SubjectResolver
from decisis.server.bodies import Body
from decisis.server.jobs import Job, Kind, Run
from decisis.server.loaded_model import ModelInfo
from decisis.server.registry import RegistryDep, lookup
from decisis.subjects.classifier import SubjectClassifier

Name = Annotated[entries.Name, Field(max_length=300)]
LabelName = Annotated[entries.Name, Field(max_length=10_000)]  # a corpus may have whole catchwords


class EditorRequest(Body):
    editor: Name | None = Field(None, description="Who decides. Ignored if a token is sent.")


class ReviewContext:
    """`caller` is the token's name, if tokens are in use."""

    def __init__(self, name: str, request: Request, registry: RegistryDep) -> None:
        self.name, self.registry, self.caller = name, registry, request.user.name
        self.request = request
        self.database = lookup(registry.reviews, name, "model under review")
        loaded = registry.loaded(name)
        if not isinstance(loaded.model, SubjectClassifier):
            raise InputError("Only a subject model can be reviewed.", "wrong-task")
        self.model, self.info = loaded.model, ModelInfo(**loaded.info)
        self.releases = Releases(self.database, registry.models[name].path)

    def editor(self, body: EditorRequest) -> str:
        if name := self.caller or body.editor:
            return name
        raise InputError("No editor is named.", "bad-input", "editor", "Say who decides in {}.")

    def session(self, body: EditorRequest) -> EditorSession:
        options = body.model_dump(include={"uid", "overrule", "release", "follows"})
        return EditorSession(
            self.database, SubjectResolver(self.model), self.editor(body), **options
        )

    def start(self, kind: Kind, work: Callable[[Run], object]) -> Job:
        return self.registry.start(Run(kind, self.name), work).report(self.request)

    def published(self, entry: Entry) -> Entry:
        """Pass what is now in force for the entry's document on to the indexes."""
        indexes = self.registry.indexes.values()
        publish_verdicts(self.database, indexes, SubjectResolver(self.model), entry.key)
        return entry


ReviewDep = Annotated[ReviewContext, Depends()]

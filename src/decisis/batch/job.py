"""A prediction job, and the form in which its answers are kept between runs."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from decisis import __version__
from decisis.archive import identity
from decisis.corpus.reading.changes import content_hash
from decisis.corpus.reading.settings import Reading
from decisis.corpus.records import Document
from decisis.errors import SettingName, keyword
from decisis.files import PathLike
from decisis.models import Model, is_built_in, load


@dataclass(frozen=True)
class Job:
    """A model file, the options of its `predict`, and how to read the inputs."""

    model: PathLike
    options: Mapping[str, Any] = field(default_factory=dict)
    reading: Reading = field(default_factory=Reading)
    name_of: SettingName = keyword  # words the error rows of the output

    @cached_property
    def loaded_model(self) -> Model:
        return load(self.model)

    def fingerprint(self) -> str:
        """A hash of everything that can change an answer, apart from the input itself."""
        options = {
            name: content_hash(value) if isinstance(value, os.PathLike) else value
            for name, value in sorted(self.options.items())
        }
        model = self.loaded_model.header if is_built_in(self.model) else content_hash(self.model)
        return hash_of_values(__version__, model, options, self.reading)


def content_of(document: Document) -> str:
    """A hash of all in a record that can change its answer."""
    ignored = ("id", "origin", "text")
    others = [getattr(document, f.name) for f in fields(document) if f.name not in ignored]
    return identity.short_digest(document.text, repr(others))


def stored_answers(job: Job, model: Model, documents: Iterable[Document]) -> Iterator[Any]:
    """Each answer as JSON without its id, which may change while the answer stays."""
    return model.stream_converted(_without_id, documents, **job.options)


def _without_id(answer: Any) -> str:
    return json.dumps({name: v for name, v in answer.to_dict().items() if name != "id"})


def hash_of_values(*parts: object) -> str:
    """Short, since it goes into the names of files."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]

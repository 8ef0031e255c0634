"""What every model does the same way: settings, streaming prediction, saving and opening."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import tee
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import ValidationError

from decisis.corpus.reading.inputs import as_records
from decisis.corpus.records import (
    Document,
    Record,
    Unreadable,
    chunks,
    has_very_long_text,
    readable,
)
from decisis.corpus.writing.frames import Answers
from decisis.errors import DecisisError, InputError
from decisis.files import PathLike
from decisis.learning.answers import Answer
from decisis.learning.metrics import Evaluation
from decisis.learning.model_file import FORMAT, Arrays, Header, ModelFile
from decisis.learning.settings import Settings
from decisis.progress import track
from decisis.threads import in_threads

S = TypeVar("S", bound=Settings)
P = TypeVar("P", bound=Settings)
A = TypeVar("A", bound=Answer)


class Estimator(ABC, Generic[S, P, A]):
    """A model with training settings S and prediction options P, which gives answers A."""

    task: ClassVar[str]
    settings_type: type[S]
    options_type: type[P]
    header_: Header

    def __init__(self, **settings: Any) -> None:
        self._given: dict[str, Any] = {}
        self.set_params(**settings)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self._given.items())})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, as scikit-learn asks for them."""
        return dict(self.settings) | self._given

    def set_params(self, **settings: Any) -> Self:
        self.settings = self.settings_type.parse(self._given | settings)
        self._given |= settings
        return self

    @property
    def header(self) -> Header:
        """What the model is and what it was trained on."""
        if not hasattr(self, "header_"):
            cause = "The model is not trained yet. Call fit, or decisis.load a file."
            raise DecisisError(cause, "not-trained")
        return self.header_

    def predict(self, inputs: Any, **options: Any) -> Answers[A | Unreadable]:
        """One answer for each text, dict or record, in order."""
        return Answers(self.stream(inputs, **options))

    def stream(
        self, inputs: Any, *, keep_columns: Any = None, **options: Any
    ) -> Iterator[A | Unreadable]:
        """Like `predict`, but yields the answers, so memory does not grow with the input."""
        _ = self.header  # raises now if the model is untrained, not at the first answer
        parsed = self.options_type.parse(options)

        def answer(chunk: list[Record]) -> list[A | Unreadable]:
            documents = [record for record in chunk if isinstance(record, Document)]
            answers = iter(self._answer(documents, parsed) if documents else ())
            return [
                r if isinstance(r, Unreadable) else _with_metadata(next(answers), r) for r in chunk
            ]

        records = as_records(inputs, with_labels=False, keep_columns=keep_columns)
        return (
            a
            for answers in in_threads(answer, chunks(records), has_very_long_text)
            for a in answers
        )

    def pairs(self, inputs: Any, **options: Any) -> Iterator[tuple[Document, A]]:
        """Each document with its answer. Unlike `stream`, it raises on an unreadable input."""
        documents, again = tee(readable(as_records(inputs)))
        answers = (a for a in self.stream(again, **options) if not isinstance(a, Unreadable))
        return zip(documents, answers, strict=True)

    def evaluate(self, inputs: Any, **options: Any) -> Evaluation:
        """Score the model's answers against the records' own labels."""
        return self.measure(track(self.pairs(inputs, **options), "Evaluating"))

    def save(self, path: PathLike) -> None:
        ModelFile(self.header, self._arrays()).write(path)

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        try:
            if file.header.format < FORMAT:
                file = cls._migrated(file).with_header(format=FORMAT)
            model = cls(**file.header.settings)
            model.header_ = file.header
            model._restore(file)
        except (InputError, ValidationError, KeyError, TypeError) as error:
            raise file.damaged("its header") from error
        return model

    @classmethod
    def _migrated(cls, file: ModelFile) -> ModelFile:
        """A file of an earlier format, with the header and arrays that today's code expects."""
        return file

    @abstractmethod
    def fit(self, inputs: Any) -> Self: ...

    @abstractmethod
    def measure(self, pairs: Iterator[tuple[Document, A]]) -> Evaluation:
        """The task's scores for documents and their answers."""

    @abstractmethod
    def _answer(self, documents: Sequence[Document], options: P) -> list[A]:
        """Answer one chunk. Several threads call this at once."""

    @abstractmethod
    def _arrays(self) -> Arrays: ...

    @abstractmethod
    def _restore(self, file: ModelFile) -> None: ...


def _with_metadata(answer: A, document: Document) -> A:
    return answer.model_copy(update={"metadata": found}) if (found := document.metadata) else answer


def digest(*parts: str) -> str:
    """A hash of training data, or of the hashes of its chunks."""
    state = hashlib.sha256()
    for part in parts:
        state.update(part.encode("utf-8", "surrogatepass") + b"\0")
    return state.hexdigest()

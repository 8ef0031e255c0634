"""What every model does the same way: settings, streaming prediction, saving and opening."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import tee
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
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
from decisis.learning.answers import Answer, with_metadata
from decisis.learning.metrics import Evaluation
from decisis.learning.model_file import FORMAT, Arrays, Header, ModelFile
from decisis.learning.settings import Settings
from decisis.learning.targets import Key, Predictions, TargetForm, read_targets
from decisis.parallel.processes import Shared, fork_workers, in_processes
from decisis.parallel.threads import in_threads
from decisis.progress import track

S = TypeVar("S", bound=Settings)
P = TypeVar("P", bound=Settings)
A = TypeVar("A", bound=Answer)
Convert = Callable[[Any], Any] | None


class Estimator(ABC, Generic[S, P, A]):
    """A model with training settings S and prediction options P, which gives answers A."""

    task: ClassVar[str]
    target: ClassVar[str]  # the kind of label that `y`, `classes_` and `score` are about
    chunk_records: ClassVar[int | None] = None  # at most, where it differs from the usual
    settings_type: type[S]
    options_type: type[P]
    header_: Header
    form_: TargetForm | None = None  # of the `y` that `fit` was given. It is not saved.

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
        answers = self.stream(inputs, **options)
        if not self.form_:
            return Answers(answers)
        predictions = Predictions(answers)
        predictions.form, predictions.key = self.form_, self._label_key()
        return predictions

    @property
    def classes_(self) -> NDArray[Any]:
        """The columns of `predict_proba`: the classes of `y`, or else all that it can answer."""
        if not hasattr(self, "header_"):
            raise AttributeError("classes_ is set by fit.")
        return self.form_.classes if self.form_ else np.array(self._labels())

    def predict_proba(self, inputs: Any) -> NDArray[np.float64]:
        """A row for each input and a column for each of `classes_`. It raises on a bad input."""
        _ = self.header
        labels, documents = self._labels(), readable(as_records(inputs, with_labels=False))
        rows = in_threads(self._probabilities, chunks(documents), has_very_long_text)
        table = np.vstack([np.zeros((0, len(labels))), *rows])
        return self.form_.probabilities(table, labels, self._label_key()) if self.form_ else table

    def score(self, inputs: Any, y: Any = None) -> float:
        """Micro-F1 from 0 to 1, which scikit-learn's model selection uses unless told another."""
        scores = self.evaluate(self._with_targets(inputs, y)[0]).scores
        return scores[self.target].micro.f1 / 100

    def __sklearn_tags__(self) -> Any:
        """Only a trained model is called a classifier, which its scorers need to know.

        Otherwise scikit-learn would stratify the folds, and refuse a `y` of lists of labels.
        """
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            "classifier" if hasattr(self, "header_") else None,
            TargetTags(False),
            classifier_tags=ClassifierTags(multi_label=True),
            input_tags=InputTags(two_d_array=False, string=True),
        )

    def _with_targets(self, inputs: Any, y: Any) -> tuple[Iterator[Document], TargetForm | None]:
        """The documents, with the labels in `y` in place of their own if it is given."""
        if y is None:
            return readable(as_records(inputs)), None
        documents, (cells, form) = list(readable(as_records(inputs))), read_targets(y)
        if len(documents) != len(cells):
            cause = f"There are {len(documents)} texts but {len(cells)} entries of labels."
            raise InputError(cause, "bad-value")
        given = readable(as_records({"text": "", "labels": cell} for cell in cells))
        return map(self._relabelled, documents, given), form

    def stream(
        self, inputs: Any, *, keep_columns: Any = None, **options: Any
    ) -> Iterator[A | Unreadable]:
        """Like `predict`, but yields the answers, so memory does not grow with the input."""
        return self._stream(inputs, keep_columns, options, None)

    def stream_converted(self, convert: Convert, inputs: Any, **options: Any) -> Iterator[Any]:
        """`stream` with a picklable function of each answer, which worker processes share too."""
        return self._stream(inputs, None, options, convert)

    def _stream(
        self, inputs: Any, keep_columns: Any, options: dict[str, Any], convert: Convert
    ) -> Iterator[Any]:
        _ = self.header  # raises now if the model is untrained, not at the first answer
        parsed = self.options_type.parse(options)
        records = as_records(inputs, with_labels=False, keep_columns=keep_columns)
        parts = chunks(records, self.chunk_records)
        answer = partial(Estimator._answer_chunk, options=parsed, convert=convert)
        if backlog := self._backlog_if_shareable(parsed):
            answers = in_processes(answer, self._shared(), parts, backlog, has_very_long_text)
        else:
            answers = in_threads(partial(answer, self), parts, has_very_long_text)
        return (each for chunk in answers for each in chunk)

    def _answer_chunk(self, chunk: list[Record], options: P, convert: Convert) -> list[Any]:
        documents = [record for record in chunk if isinstance(record, Document)]
        found = map(with_metadata, self._answer(documents, options) if documents else (), documents)
        answers = map(convert, found) if convert else found
        return [record if isinstance(record, Unreadable) else next(answers) for record in chunk]

    def _backlog_if_shareable(self, options: P) -> int | None:
        """A worker could not import a user's own class, and might see another file under a name."""
        is_ours = type(self).__module__.startswith("decisis.")
        names_file = any(isinstance(value, Path) for _, value in options)
        return self._backlog_for_worker(options) if is_ours and not names_file else None

    def _shared(self) -> Shared[Self]:
        def recipe() -> Callable[[], Self]:
            return partial(type(self).restore, ModelFile(self.header, self._arrays()))

        return Shared(self, self.header, recipe)

    def fork_workers(self, wanted: float, options: Mapping[str, Any]) -> None:
        """For the command line, before a long prediction. A library must not fork its caller."""
        if self._backlog_if_shareable(self.options_type.parse(dict(options))):
            fork_workers(self._shared(), wanted)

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
    def fit(self, inputs: Any, y: Any = None) -> Self: ...

    @abstractmethod
    def measure(self, pairs: Iterator[tuple[Document, A]]) -> Evaluation:
        """The task's scores for documents and their answers."""

    @abstractmethod
    def _answer(self, documents: Sequence[Document], options: P) -> list[A]:
        """Answer one chunk. Several threads call this at once."""

    @abstractmethod
    def _backlog_for_worker(self, options: P) -> int | None:
        """How many waiting chunks repay the second that a process takes to start, if any do."""

    @abstractmethod
    def _labels(self) -> list[str]: ...

    @abstractmethod
    def _probabilities(self, documents: Sequence[Document]) -> NDArray[Any]:
        """For one chunk, a column for each of `_labels`. A declined document's are all 0."""

    @abstractmethod
    def _label_key(self) -> Key: ...

    @abstractmethod
    def _relabelled(self, document: Document, entry: Document) -> Document:
        """The document with the labels of an `entry` of `y`."""

    @abstractmethod
    def _arrays(self) -> Arrays: ...

    @abstractmethod
    def _restore(self, file: ModelFile) -> None: ...

"""The bi-feedback network as a general multi-task text classifier, for any label columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field

from decisis.corpus.reading.objects import as_items
from decisis.corpus.records import CHUNK_RECORDS
from decisis.errors import DecisisError, InputError, ModelFileError, require_extra
from decisis.files import PathLike
from decisis.judgment.networks.examples import Example
from decisis.judgment.networks.graph import TaskGraph
from decisis.judgment.networks.settings import NetworkSettings
from decisis.judgment.single_label import Probabilities
from decisis.languages.catalogue import language_named
from decisis.learning.hashes import digest
from decisis.learning.model_file import Header, ModelFile, Pipeline

require_extra("judgment", "torch", "BiFeedbackClassifier")

from decisis.judgment.networks.model import NetworkModel  # noqa: E402

TASK = "label columns"


class BiFeedbackSettings(NetworkSettings):
    method: Literal["mpbfn-wca", "mpbfn", "mpfp", "topjudge", "cnn", "harnn"] = "mpbfn-wca"
    text_column: str = Field("text", description="The column with the text.")


class BiFeedbackClassifier:
    """Predicts one label for each column. `tasks` maps a column to those that it depends on.

    `{"field": [], "topic": ["field"]}` predicts the topic with the field's help, and verifies the
    field by the topic. See `BiFeedbackSettings` for the keywords.
    """

    def __init__(self, tasks: Mapping[str, Iterable[str]], **settings: Any) -> None:
        self.graph = TaskGraph.of(tasks)
        self.settings = BiFeedbackSettings.parse(settings)

    def fit(self, rows: Any, validation: Any = ()) -> Self:
        """Learn from dicts or a data frame. `validation` rows decide when to stop."""
        settings, held_out = self.settings, list(self._examples(validation))
        examples = list(self._examples(rows))
        self.model_ = NetworkModel.fit(settings.method, self.graph, examples, held_out, settings)
        self.header_ = Header(
            task=TASK,
            method=settings.method,
            settings=settings.model_dump(mode="json"),
            pipeline=Pipeline.of(language_named("zh")),
            labels=self.model_.labels,
            counts={"texts": len(examples)},
            data_hash=digest(*(f"{text}{labels}" for text, labels in examples)),
            validation=self.model_.validation,
            details=self.model_.details | {"tasks": list(self.graph.prerequisites().items())},
        )
        return self

    @property
    def classes_(self) -> dict[str, list[str]]:
        """Each task's labels, in the order of `predict_proba`'s columns."""
        return self._model.labels

    def predict_proba(self, texts: Iterable[str]) -> Probabilities:
        model, listed = self._model, [texts] if isinstance(texts, str) else list(texts)
        if not all(isinstance(text, str) for text in listed):
            raise InputError("Expected texts. Pass the text column alone.", "bad-value")
        starts = range(0, max(1, len(listed)), CHUNK_RECORDS)
        parts = [model.probabilities(model.tokenize(listed[i : i + CHUNK_RECORDS])) for i in starts]
        return {task: np.concatenate([part[task] for part in parts]) for task in model.labels}

    def predict(self, texts: Iterable[str]) -> list[dict[str, str]]:
        """Each text's likeliest label in every task."""
        found = self.predict_proba(texts)
        columns = [[self.classes_[task][i] for i in p.argmax(1)] for task, p in found.items()]
        return [dict(zip(found, labels, strict=True)) for labels in zip(*columns, strict=True)]

    def save(self, path: PathLike) -> None:
        arrays = self._model.arrays()  # first, since it explains that a model is untrained
        ModelFile(self.header_, arrays).write(path)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        file = ModelFile.read(path)
        if file.header.task != TASK:
            cause = f"{path} is a {file.header.task} model. Open it with decisis.load."
            raise ModelFileError(cause, "wrong-task")
        try:
            loaded = cls(dict(file.header.details["tasks"]), **file.header.settings)
            loaded.header_ = file.header
            loaded.model_ = NetworkModel.restore(
                file, loaded.settings.method, loaded.graph, loaded.settings, file.header.labels
            )
        except (KeyError, TypeError, ValueError) as error:
            raise file.damaged("its header") from error
        return loaded

    @property
    def _model(self) -> NetworkModel:
        if not hasattr(self, "model_"):
            raise DecisisError("The model is not trained. Call fit, or load a file.", "not-trained")
        return self.model_

    def _examples(self, rows: Any) -> Iterator[Example]:
        columns = self.settings.text_column, *self.graph.names
        for number, row in enumerate(as_items(rows), 1):
            text, *labels = _cells(row, columns, number)
            yield text, tuple((label,) for label in labels)


def _cells(row: Any, columns: Sequence[str], number: int) -> Iterator[str]:
    if not isinstance(row, Mapping):
        cause = f"Row {number} is not a dict. Each row needs: {', '.join(columns)}."
        raise InputError(cause, "bad-value")
    for column in columns:
        value = row.get(column)
        if not isinstance(value, str | int | float | np.generic) or value != value or value == "":
            raise InputError(
                f'Row {number} needs one value in "{column}" (its columns: '
                f"{', '.join(map(str, row))}). Fill it in or remove the row.",
                "bad-value" if column in row else "missing-column",
            )
        yield str(value)

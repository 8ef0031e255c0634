"""What `JudgmentPredictor` asks of each method."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from decisis.corpus.records import Case, Document
from decisis.judgment.answers import Judgment
from decisis.judgment.settings import JudgmentOptions, JudgmentSettings
from decisis.learning.model_file import Arrays, ModelFile


@dataclass(frozen=True)
class Summary:
    """A trained method's part of the model's header."""

    labels: dict[str, list[str]]
    validation: dict[str, float] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)


class Method(Protocol):
    @classmethod
    def fit(
        cls, cases: Iterable[Case], validation: Sequence[Case], settings: JudgmentSettings
    ) -> Self:
        """`cases` can be read only once. Only the default method is given any without a term."""

    @classmethod
    def restore(cls, file: ModelFile) -> Self: ...

    def summary(self) -> Summary: ...

    def arrays(self) -> Arrays: ...

    def answer(self, documents: Sequence[Document], options: JudgmentOptions) -> list[Judgment]: ...

"""The parts that both tasks' answers share."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict

from decisis.corpus.records import Document


class FrozenModel(BaseModel):
    # Building each schema on first use keeps start-up short.
    model_config = ConfigDict(frozen=True, defer_build=True)


class Passage(FrozenModel):
    """Evidence for a label. `start` and `end` count characters of the text as given."""

    start: int
    end: int
    text: str
    weight: float
    reference: str | None = None


class Scored(FrozenModel):
    label: str
    score: float
    evidence: list[Passage] | None = None


class Answer(FrozenModel):
    """One input's output record. `metadata` is the document's court, date and the like."""

    id: str
    metadata: dict[str, str] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The record as JSON Lines output has it, without the fields that were never set."""
        return self.model_dump(exclude_unset=True, mode="json")


A = TypeVar("A", bound=Answer)


def with_metadata(answer: A, document: Document) -> A:
    return answer.model_copy(update={"metadata": found}) if (found := document.metadata) else answer

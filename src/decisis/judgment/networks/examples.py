"""Labelled texts, tokenised once into arrays that are small enough for millions of cases."""

import hashlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.records import CHUNK_RECORDS
from decisis.errors import InputError
from decisis.judgment.networks.facts import Facts, tokenize_facts
from decisis.judgment.networks.ragged import Indices
from decisis.judgment.networks.settings import NetworkName, NetworkSettings
from decisis.judgment.single_label import Outcome
from decisis.parallel.threads import in_threads

Example = tuple[str, Outcome]


@dataclass(frozen=True)
class Examples:
    """Text `i` has the labels `outcomes[outcome_ids[i]]`, so each combination is stored once."""

    facts: Facts
    outcome_ids: Indices
    outcomes: list[Outcome]

    @classmethod
    def read(
        cls, examples: Iterable[Example], name: NetworkName, settings: NetworkSettings
    ) -> "Examples":
        outcomes: dict[Outcome, int] = {}
        outcome_ids = array("q")

        def texts() -> Iterator[list[str]]:
            remaining = iter(examples)
            while chunk := list(islice(remaining, CHUNK_RECORDS)):
                for _, outcome in chunk:
                    outcome_ids.append(outcomes.setdefault(outcome, len(outcomes)))
                yield [text for text, _ in chunk]
            if not outcome_ids:
                raise InputError("There is nothing to train on: the input is empty.", "too-few")

        parts = in_threads(lambda chunk: tokenize_facts(chunk, name, settings), texts())
        return cls(Facts.concatenate(parts), np.array(outcome_ids), list(outcomes))

    def labels(self, task: int) -> list[str]:
        return sorted({label for outcome in self.outcomes for label in outcome[task]})

    def targets(self, task: int, labels: Sequence[str]) -> NDArray[np.float32]:
        """Each outcome's target distribution over `labels`, equal among its true labels."""
        columns = {label: column for column, label in enumerate(labels)}
        table = np.zeros((len(self.outcomes), len(labels)), np.float32)
        for row, outcome in zip(table, self.outcomes, strict=True):
            row[[columns[x] for x in outcome[task] if x in columns]] = 1 / len(outcome[task])
        return table

    def fingerprint(self) -> str:
        state = hashlib.sha256(ascii(self.outcomes).encode())
        for rows in (self.facts.words, self.facts.pairs):
            state.update(rows.values.reshape(-1).data)
            state.update(rows.bounds.data)
        state.update(self.outcome_ids.data)
        return state.hexdigest()

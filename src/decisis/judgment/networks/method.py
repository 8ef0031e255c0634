"""Adapts a `NetworkModel` to the interface of `JudgmentPredictor`'s methods."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.records import Case, Document
from decisis.judgment import single_label
from decisis.judgment.method import Summary
from decisis.judgment.networks.graph import TaskGraph
from decisis.judgment.networks.lexicon import FIRST_WORD
from decisis.judgment.networks.model import NetworkModel
from decisis.judgment.networks.settings import NetworkName
from decisis.judgment.settings import JudgmentSettings
from decisis.judgment.single_label import (
    Probabilities,
    SingleLabelMethod,
    TermMedians,
    labels_by_task,
)
from decisis.learning.model_file import Arrays, ModelFile

GRAPH = TaskGraph.of({"article": [], "charge": ["article"], "term": ["article", "charge"]})


@dataclass(frozen=True)
class NetworkMethod(SingleLabelMethod):
    model: NetworkModel
    labels: dict[str, list[str]]
    months: dict[str, int]

    @classmethod
    def fit(
        cls, cases: Iterable[Case], validation: Sequence[Case], settings: JudgmentSettings
    ) -> Self:
        medians = TermMedians()
        examples = ((case.text, labels_by_task(case)) for case in medians.collect(cases))
        held_out = [(case.text, labels_by_task(case)) for case in validation]
        name = cast(NetworkName, settings.method)
        model = NetworkModel.fit(name, GRAPH, examples, held_out, settings)
        return cls(model, model.labels, medians.months())

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        settings = JudgmentSettings.parse(file.header.settings)
        name = cast(NetworkName, settings.method)
        model = NetworkModel.restore(file, name, GRAPH, settings, single_label.stored_labels(file))
        return cls(model, model.labels, TermMedians.restore(file))

    def summary(self) -> Summary:
        details = self.model.details | {"months": self.months}
        return Summary(single_label.header_labels(self.labels), self.model.validation, details)

    def arrays(self) -> Arrays:
        return self.model.arrays()

    def probabilities(self, texts: Sequence[str]) -> Probabilities:
        """For article, charge and term, a row for each text and a column for each label."""
        return self.model.probabilities(self.model.tokenize(texts))

    def _scored(self, documents: Sequence[Document]) -> tuple[Probabilities, NDArray[Any]]:
        facts = self.model.tokenize([document.text for document in documents])
        known = np.bincount(facts.words.row_ids(), facts.words.values >= FIRST_WORD, len(facts))
        return self.model.probabilities(facts), known

"""One part of the default method's answer, such as the charges or the fine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np

from decisis.corpus.records import Document
from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.charges.labels import Charge
from decisis.judgment.facts.features import Features
from decisis.judgment.facts.overrides import resolved
from decisis.judgment.facts.reading import Facts, read_facts
from decisis.judgment.facts.situation import situation_of
from decisis.judgment.hyperparameters import Decision
from decisis.judgment.law.assessment import Assessment, LocalLaw, Situation
from decisis.judgment.law.provinces import read_provinces
from decisis.judgment.law.ranges import Ranges, read_ranges
from decisis.judgment.settings import JudgmentOptions
from decisis.judgment.training_set import TrainingSet
from decisis.languages.zh.recommendations import Recommendation
from decisis.learning.model_file import Arrays, ModelFile

# Fields of a `Judgment` as plain values. Validating them all at once is several times quicker.
Fields = dict[str, Any]


@dataclass
class Batch:
    """The cases that are being answered. Lists and arrays have a row for each."""

    documents: Sequence[Document]
    facts: list[Facts]
    features: Features
    options: JudgmentOptions
    situations: list[Situation]
    ranges: Ranges
    law: LocalLaw
    answers: list[Fields]

    # What an output leaves for the later ones.
    charges: list[list[Charge]] = field(init=False)
    charge_probabilities: Floats = field(init=False)
    assessments: list[Assessment | None] = field(init=False)  # None where there is no sentence
    sentence_features: Floats = field(init=False)
    # By row, the term's distribution within the law, and with the chance of going below it too.
    lawful_terms: dict[int, Floats] = field(default_factory=dict)
    any_terms: dict[int, Floats] = field(default_factory=dict)

    @classmethod
    def read(cls, documents: Sequence[Document], options: JudgmentOptions) -> Self:
        options = resolved(options)
        ranges = read_ranges(options.ranges, options.statute)
        law = LocalLaw(read_provinces(options.provinces), ranges.limits)
        facts = read_facts(documents, options.defendant)
        situations = [situation_of(each, options) for each in facts]
        answers: list[Fields] = [{"id": document.id} for document in documents]
        features = Features.of(facts, options)
        return cls(documents, facts, features, options, situations, ranges, law, answers)

    def trained_charges(self, count: int) -> Flags:
        """A column for each of the `count` charges that the model has training cases of."""
        flags = np.zeros((len(self.charges), count), bool)
        for row, charges in enumerate(self.charges):
            for charge in charges:
                if charge.column < count:
                    flags[row, charge.column] = True
        return flags

    def agreement(self, row: int) -> Recommendation | None:
        """A plea agreement rests on the facts as written, so it says nothing of other ones.

        Nor does it of a supposed charge that they do not point to.
        """
        advice, supposed = self.facts[row].recommendation, self.options
        if not (advice and advice.agreed) or supposed.changes_the_facts:
            return None
        scores = (charge["score"] for charge in self.answers[row]["charges"])
        return None if supposed.charges and min(scores) < Decision.further_label else advice

    def refuse(
        self, row: int, code: str, reason: str, keep: Literal["charges", "candidates", None] = None
    ) -> None:
        """Give a case no sentence. Its charges can stay, or stay as runners-up."""
        old = self.answers[row]
        new = old if keep == "charges" else {"id": old["id"], "articles": [], "charges": []}
        if keep == "candidates":
            likely = old["charges"] + old["runners_up"]["charges"]
            new["runners_up"] = {"articles": [], "charges": likely}
        self.answers[row] = new | {"term": None, "reason": reason, "reason_code": code}

    def answered(self) -> Iterator[tuple[int, Facts, Fields]]:
        """The row, facts and answer so far of each case that has not been refused."""
        for row, (facts, answer) in enumerate(zip(self.facts, self.answers, strict=True)):
            if "reason_code" not in answer:
                yield row, facts, answer


class Output:
    """One that learns nothing needs only `answer`."""

    @classmethod
    def fit(cls, training: TrainingSet) -> Self:
        return cls()

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        return cls()

    def arrays(self) -> Arrays:
        return {}

    def details(self) -> dict[str, Any]:
        """What goes into the model's header."""
        return {}

    def answer(self, batch: Batch) -> None:
        """Add this output's fields to `batch.answers`."""
        raise NotImplementedError

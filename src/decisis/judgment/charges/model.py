"""The charges and articles of a trained model: the descriptions, and what its cases teach."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.charges.from_descriptions import DescribedCharges, Ranking, scored_label
from decisis.judgment.charges.labels import Charge, ChargeLabels
from decisis.judgment.charges.network import Network
from decisis.judgment.charges.plausibility import share_one_sum
from decisis.judgment.charges.scoring import Scorer
from decisis.judgment.facts.characters import Characters
from decisis.judgment.facts.numeric_features import median_and_last_year
from decisis.judgment.facts.reading import Facts
from decisis.judgment.hyperparameters import Decision, Novelty
from decisis.judgment.output import Batch, Fields
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.vocabulary import Vocabulary


@dataclass(frozen=True)
class ChargeModel(DescribedCharges):
    """By the training cases, and by the descriptions where those have few examples or none."""

    scorer: Scorer
    network: Network | None
    articles: list[str]
    last_year: int  # of the training cases
    several_charges: bool  # whether any training case has more than one
    several_articles: bool

    @classmethod
    def fit(cls, training: TrainingSet) -> Self:
        labels = ChargeLabels(training.charges.names)
        scorer, charges, articles = Scorer.fit(training, labels)
        network = Network.fit(training, [charges, articles]) if training.settings.network else None
        several = [
            bool(t.truth.sum(axis=1).max() > 1) for t in (training.charges, training.articles)
        ]
        predicted: Flags = (charges >= Decision.further_label) & several[0]
        predicted[np.arange(len(predicted)), charges.argmax(axis=1)] = True
        last_year = int(median_and_last_year(training.numeric)[1])
        training.predicted_charges = predicted
        training.scores["charge_accuracy"] = training.charges.accuracy(charges)
        training.scores["article_accuracy"] = training.articles.accuracy(articles)
        return cls(labels, scorer, network, training.articles.names, last_year, *several)

    def _probabilities(self, batch: Batch, described: Floats) -> tuple[Floats, Floats]:
        trained, unseen = np.hsplit(described, [len(self.labels.trained)])
        later = np.array([each.conduct.day.year > self.last_year for each in batch.situations])
        charges, articles, known = self.scorer.probabilities(
            batch.features.charge_ngrams, trained, unseen, later
        )
        for table, several in ((charges, self.several_charges), (articles, self.several_articles)):
            if not several:
                table /= np.maximum(table.sum(axis=1, keepdims=True), 1)
        if self.network:
            texts = Characters.of(batch.facts).texts()
            charges, articles = self.network.blend(texts, [charges, articles])
        among_unseen = unseen / (unseen.sum(axis=1, keepdims=True) + Novelty.floor)
        charges = np.hstack([known[:, None] * charges, (1 - known[:, None]) * among_unseen])
        return charges, known[:, None] * articles

    def _choose(self, ranked: list[Charge], probabilities: Floats, facts: Facts) -> list[Charge]:
        chosen = ranked[:1]
        for charge in ranked[1:] if self.several_charges else ():
            if probabilities[charge.column] >= Decision.further_label and not any(
                self.labels.exclude(charge.column, earlier.column)
                or share_one_sum(charge, earlier, facts)
                for earlier in chosen
            ):
                chosen.append(charge)
        return chosen

    def _articles(
        self, chosen: list[Charge], scored: list[Fields], probabilities: Floats, ranking: Ranking
    ) -> tuple[list[Fields], list[Fields]]:
        """A trained charge gets the likeliest of the articles that its cases cite for it."""
        cited: dict[str, Fields] = {}
        for charge, entry in zip(chosen, scored, strict=True):
            if charge.column >= len(self.labels.trained):
                own = super()._articles([charge], [entry], probabilities, ranking)[0]
            else:
                main_first = self.scorer.cooccurrence.own_articles[charge.column]
                # Where the facts speak for none, as with a supposed charge, the main one leads.
                best, *rest = sorted(
                    main_first, key=lambda c: -max(float(probabilities[c]), Decision.compared)
                )
                rest = [c for c in rest if probabilities[c] >= Decision.further_label]
                columns = [best, *rest] if self.several_articles else [best]
                own = [scored_label(self.articles[c], probabilities[c]) for c in columns]
            cited |= {article["label"]: article for article in own}
        others = [
            scored_label(self.articles[c], p) for c, p in ranking if self.articles[c] not in cited
        ]
        return list(cited.values()), others

    def _support(self, charge: Charge) -> int:
        support = self.scorer.cooccurrence.support
        return int(support[charge.column]) if charge.column < len(support) else 0

    def _weights(self, charge: Charge) -> tuple[Vocabulary, Floats]:
        if charge.column >= len(self.labels.trained):
            return super()._weights(charge)
        svms = self.scorer.classifiers
        return svms.vocabulary, svms.linear.weights[:, charge.column]

    def arrays(self) -> Arrays:
        several = {"several_labels": np.array([self.several_charges, self.several_articles])}
        network = self.network.method.arrays() if self.network else {}
        return self.scorer.arrays() | several | network

    def details(self) -> dict[str, Any]:
        return {"network": self.network.details() if self.network else None}

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        names, several = file.header.labels, file.array("several_labels", bool, 2).tolist()
        last_year = file.array("last_year", np.int64, 1).item()  # which `Warnings` stores
        scorer, network = Scorer.restore(file), Network.restore(file)
        return cls(
            ChargeLabels(names["charges"]), scorer, network, names["articles"], last_year, *several
        )

"""Which charges and articles an answer asserts, and its runners-up, for a model without cases."""

from dataclasses import dataclass

import numpy as np

from decisis.judgment.answers import DIGITS
from decisis.judgment.arrays import Floats
from decisis.judgment.charges.descriptions import described_offences
from decisis.judgment.charges.labels import Charge, ChargeLabels
from decisis.judgment.charges.novelty import indicted
from decisis.judgment.charges.office import weigh_by_office
from decisis.judgment.charges.plausibility import weigh_by_conversion, weigh_by_law
from decisis.judgment.explain.evidence import evidence
from decisis.judgment.facts.reading import Facts
from decisis.judgment.hyperparameters import Decision, Novelty
from decisis.judgment.law.offences import offences
from decisis.judgment.output import Batch, Fields, Output
from decisis.learning.vocabulary import Vocabulary

Ranking = list[tuple[int, float]]  # columns with their probabilities, best first


@dataclass(frozen=True)
class DescribedCharges(Output):
    """By the offences' descriptions alone, which needs no training."""

    labels: ChargeLabels

    def answer(self, batch: Batch) -> None:
        described = np.exp(described_offences().log_probabilities(batch.features.charge_ngrams))
        pooled, days = self.labels.pooled(described), [s.conduct.day for s in batch.situations]
        charges, articles = self._probabilities(batch, pooled)
        for probabilities, facts in zip(charges, batch.facts, strict=True):
            self._follow_indictment(probabilities, facts.text)
        self.labels.by_date(charges, pooled, days)
        weigh_by_office(charges, self.labels, batch.facts)
        weigh_by_conversion(charges, self.labels, batch)
        batch.charge_probabilities = charges
        batch.charges, given = [], self.labels.given(batch.options.charges)
        rankings = zip(_rankings(charges), _rankings(articles), strict=True)
        for row, (ranking, article_ranking) in enumerate(rankings):
            listed = [self.labels.charge(c, days[row], described[row]) for c, _ in ranking]
            weigh_by_law(listed, charges[row], batch, row)
            chosen = given or self._choose(listed, charges[row], batch.facts[row])
            others = {c.label: c for c in listed if c.label not in [own.label for own in chosen]}
            scored = [scored_label(charge.label, charges[row, charge.column]) for charge in chosen]
            cited, other_articles = self._articles(chosen, scored, articles[row], article_ranking)
            other_charges = [
                scored_label(label, charges[row, c.column]) for label, c in others.items()
            ]
            if given and not batch.facts[row].text.strip():  # no facts speak for or against it
                scored = [entry | {"score": 1.0} for entry in scored]
                cited, other_articles, other_charges = [a | {"score": 1.0} for a in cited], [], []
            batch.charges.append(chosen)
            batch.answers[row] |= {
                "charges": scored,
                "articles": cited,
                "runners_up": {"articles": _best(other_articles), "charges": _best(other_charges)},
                "support": {charge.label: self._support(charge) for charge in chosen},
            }
            if given:
                batch.answers[row]["charges_given"] = True
            for charge, entry in zip(chosen, scored, strict=True) if batch.options.explain else ():
                text = batch.documents[row].text
                entry["evidence"] = evidence(text, batch.facts[row], *self._weights(charge))

    def _probabilities(self, batch: Batch, described: Floats) -> tuple[Floats, Floats]:
        """Of each charge and each trained article."""
        return described.copy(), np.zeros((len(described), 0))

    def _follow_indictment(self, probabilities: Floats, text: str) -> None:
        """Courts mostly convict as charged, which the model cannot have learnt of a new offence."""
        columns = [self.labels.columns[offence] for offence in indicted(text)]
        if columns and min(columns) >= len(self.labels.trained):
            probabilities *= Novelty.convicted_otherwise
            probabilities[columns[0]] += 1 - Novelty.convicted_otherwise

    def _choose(self, ranked: list[Charge], probabilities: Floats, facts: Facts) -> list[Charge]:
        return ranked[:1]

    def _articles(
        self, chosen: list[Charge], scored: list[Fields], probabilities: Floats, ranking: Ranking
    ) -> tuple[list[Fields], list[Fields]]:
        """Those asserted, and the others."""
        own = {
            offences()[c.offence].article: s
            for c, s in zip(chosen, scored, strict=True)
            if c.offence
        }
        return [scored_label(article, entry["score"]) for article, entry in own.items()], []

    def _support(self, charge: Charge) -> int:
        return 0

    def _weights(self, charge: Charge) -> tuple[Vocabulary, Floats]:
        """The vocabulary, and the weight of each of its n-grams for the charge."""
        described = described_offences()
        return described.vocabulary, described.weights(described.names.index(charge.offence or ""))


def _rankings(probabilities: Floats) -> list[Ranking]:
    """Each case's first label, and the next few that are worth showing."""
    if not (count := min(Decision.ranked, probabilities.shape[1])):
        return [[] for _ in probabilities]
    best = np.argpartition(-probabilities, count - 1, axis=1)[:, :count]
    values = np.take_along_axis(probabilities, best, 1)
    rankings = []
    for columns, scores in zip(best.tolist(), values.tolist(), strict=True):
        first, *rest = sorted(zip(columns, scores, strict=True), key=lambda p: (-p[1], p[0]))
        rankings.append([first, *(pair for pair in rest if pair[1] >= Decision.min_runner_up)])
    return rankings


def scored_label(label: str, probability: float) -> Fields:
    return {"label": label, "score": round(min(float(probability), 1), DIGITS)}


def _best(others: list[Fields]) -> list[Fields]:
    likely = [other for other in others if other["score"] >= Decision.min_runner_up]
    return likely[: Decision.runners_up]

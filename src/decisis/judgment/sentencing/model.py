"""The prison term: boosted trees correct the additive estimate, and a distribution surrounds it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from decisis.corpus.records import Term
from decisis.judgment.arrays import Floats
from decisis.judgment.hyperparameters import Distribution, Mitigation, SentenceTrees, Training
from decisis.judgment.law.assessment import Assessment, LocalLaw, assess
from decisis.judgment.law.names import offence_key
from decisis.judgment.law.provinces import read_provinces
from decisis.judgment.output import Batch, Output
from decisis.judgment.sentencing import bins
from decisis.judgment.sentencing.distribution import Cases, DistributionModel
from decisis.judgment.sentencing.features import COLUMNS, DIRECTIONS, SentenceFeatures
from decisis.judgment.sentencing.from_law import law_features
from decisis.judgment.sentencing.lawful_bins import LawfulBins
from decisis.judgment.sentencing.mitigation import fit_mitigation, mitigation
from decisis.judgment.sentencing.terms import Forecast, give_terms
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.trees import Trees, fit_trees
from decisis.parallel.threads import in_threads
from decisis.progress import track


@dataclass(frozen=True)
class SentenceModel(Output):
    features: SentenceFeatures
    trees: Trees
    distribution: DistributionModel
    mitigation_weights: Floats

    @classmethod
    def fit(cls, training: TrainingSet) -> Self:
        """The trees learn from the true charges, so that they can answer for any charge.

        The distribution learns from the predicted ones, so that it allows for wrong charges.
        """
        seed, folds = training.settings.seed, training.held_out
        terms = np.array([bins.bin_of(case.term or Term()) for case in training.cases])
        true, guessed = _assessments(training)
        laws = law_features(true), law_features(guessed)
        features, out_of_fold = SentenceFeatures.fit(training, terms, *laws)
        rows = training.sentence_features = out_of_fold.for_true_charges
        grown = in_threads(lambda held: _fit_trees(rows[~held], terms[~held], seed), folds)
        members = list(track(grown, "Learning sentences", Training.folds))
        predicted, estimates = out_of_fold.for_predicted_charges, np.zeros(len(terms))
        for held, trees in zip(folds, members, strict=True):
            estimates[held] = _estimates(trees, predicted[held])
        some = np.random.default_rng(seed).permutation(len(terms))[: Distribution.max_cases]
        charges, ratios = training.predicted_charges[some], out_of_fold.prior_log_ratios[some]
        lawful = LawfulBins.of([guessed[row] for row in some])
        cases = Cases(
            predicted[some], lawful.clip(estimates[some]), charges, ratios, features.priors.overall
        )
        distribution = DistributionModel.fit(cases, terms[some], lawful)
        weights = fit_mitigation(distribution.predict(cases), lawful, terms[some])
        return cls(features, Trees.mean(members), distribution, weights)

    def answer(self, batch: Batch) -> None:
        """For the cases with a charge that the model has training sentences of."""
        priors = self.features.priors
        charges, law = batch.trained_charges(len(priors.counts)), law_features(batch.assessments)
        charges &= priors.counts.any(axis=1)
        rows = [row for row, _, _ in batch.answered() if charges[row].any()]
        charges[~charges.any(axis=1), 0] = True  # so that the other rows are computed without fault
        features = batch.sentence_features = self.features.transform(batch.features, law, charges)
        if not rows:
            return
        features, charges = features[rows], charges[rows]
        lawful = LawfulBins.of([batch.assessments[row] for row in rows])
        estimates = lawful.clip(_estimates(self.trees, features))
        cases = Cases(features, estimates, charges, priors.log_ratios(charges), priors.overall)
        probabilities = self.distribution.predict(cases)
        below = mitigation(self.mitigation_weights, probabilities, lawful)
        forecast = Forecast(probabilities, lawful, priors.overall, self.distribution.tail, below)
        give_terms(batch, rows, forecast, "cases")

    def arrays(self) -> Arrays:
        own = self.trees.arrays("term.trees") | {"mitigation": self.mitigation_weights}
        return self.features.arrays() | own | self.distribution.arrays()

    def details(self) -> dict[str, Any]:
        return {"sentence_features": list(COLUMNS)}

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        if file.header.details["sentence_features"] != list(COLUMNS):
            raise file.damaged("its features")
        charges = len(file.header.labels["charges"])
        return cls(
            SentenceFeatures.restore(file, charges),
            Trees.restore(file, "term.trees", len(COLUMNS)),
            DistributionModel.restore(file, charges),
            file.array("mitigation", np.float64, len(Mitigation.prior)),
        )


def _fit_trees(rows: Floats, terms: bins.Bins, seed: int) -> Trees:
    return fit_trees(
        rows,
        bins.LOG_MONTHS[terms],
        rounds=min(SentenceTrees.rounds, len(rows)),
        start=rows[:, COLUMNS["additive estimate"]],
        seed=seed,
        monotone_constraints=list(DIRECTIONS.values()),
        min_data_in_leaf=int(np.clip(len(rows) // 50, *SentenceTrees.cases_in_leaf)),
        **SentenceTrees.boosting,
    )


def _estimates(trees: Trees, rows: Floats) -> Floats:
    return trees.scores(rows) + rows[:, COLUMNS["additive estimate"]].astype(float)


def _assessments(training: TrainingSet) -> tuple[list[Assessment], list[Assessment]]:
    """Of each case on its true charges, and on its predicted ones."""
    law, names = LocalLaw(read_provinces(), {}), training.charges.names
    offences = list(map(offence_key, names))
    true, guessed = [], []
    charges = zip(training.charges.truth, training.predicted_charges, strict=True)
    for situation, (right, predicted) in zip(training.situations, charges, strict=True):
        own, other = ([offences[c] for c in np.flatnonzero(row)] for row in (right, predicted))
        true.append(assess(own, situation, law))
        guessed.append(true[-1] if own == other else assess(other, situation, law))
    return true, guessed

"""The columns that the sentence's trees, its distribution and the fine are given."""

from dataclasses import dataclass

import numpy as np

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.facts import numeric_features
from decisis.judgment.facts.features import Features
from decisis.judgment.facts.numeric_features import fill_years, median_and_last_year
from decisis.judgment.sentencing import from_law, priors, text_regression
from decisis.judgment.sentencing.additive import AdditiveModel, knots_of
from decisis.judgment.sentencing.bins import LOG_MONTHS, TERMS, Bins
from decisis.judgment.sentencing.priors import SentencePriors, statutory_weights
from decisis.judgment.sentencing.text_regression import TextModel
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile
from decisis.progress import track

DIRECTIONS = {
    **numeric_features.DIRECTIONS,
    "additive estimate": 1,
    **dict.fromkeys((*text_regression.COLUMNS, *priors.COLUMNS), 0),
    **dict.fromkeys(from_law.COLUMNS, 1),
}
"""The columns: 1 where more can only lengthen the term, -1 where it can only shorten it."""

COLUMNS = {name: column for column, name in enumerate(DIRECTIONS)}
_TEXT = [COLUMNS[name] for name in text_regression.COLUMNS]


@dataclass(frozen=True)
class OutOfFold:
    """The training cases' COLUMNS, from models that did not see the case's own sentence."""

    for_true_charges: Floats
    for_predicted_charges: Floats
    prior_log_ratios: Floats  # for the predicted charges


@dataclass(frozen=True)
class SentenceFeatures:
    priors: SentencePriors
    additive: AdditiveModel
    text: TextModel
    years: tuple[int, int]  # the training cases' median and last

    @classmethod
    def fit(
        cls, training: TrainingSet, terms: Bins, law: Floats, predicted_law: Floats
    ) -> tuple["SentenceFeatures", OutOfFold]:
        charges, predicted = training.charges.truth, training.predicted_charges
        median, last = median_and_last_year(training.numeric).tolist()
        numeric = fill_years(training.numeric, median, last)
        statutory, knots = statutory_weights(training.charges.names), knots_of(numeric)
        for_true, for_predicted = np.zeros((2, len(terms), len(COLUMNS)), np.float32)
        log_ratios, weights = np.zeros((len(terms), len(TERMS)), np.float32), []
        for held in track(training.held_out, "Learning amounts and circumstances"):
            known = charges[~held]
            prior = SentencePriors.fit(known, terms[~held], statutory)
            medians = prior.columns(known)["prior median"]
            excess = LOG_MONTHS[terms[~held]] - medians
            additive = AdditiveModel.fit(
                knots,
                numeric[~held],
                _centred(law[~held], medians),
                known,
                prior.gravest(known),
                excess,
            )
            for_true[held] = _rows(numeric[held], law[held], charges[held], prior, additive)
            for_predicted[held] = _rows(
                numeric[held], predicted_law[held], predicted[held], prior, additive
            )
            log_ratios[held] = prior.log_ratios(predicted[held])
            weights.append(additive.weights)
        text, by_text = TextModel.fit(training, terms, for_true[:, COLUMNS["additive estimate"]])
        for_true[:, _TEXT] = for_predicted[:, _TEXT] = by_text
        prior = SentencePriors.fit(charges, terms, statutory)
        model = cls(prior, AdditiveModel(knots, np.mean(weights, axis=0)), text, (median, last))
        return model, OutOfFold(for_true, for_predicted, log_ratios)

    def transform(self, features: Features, law: Floats, charges: Flags) -> Floats:
        rows = _rows(
            fill_years(features.numeric, *self.years), law, charges, self.priors, self.additive
        )
        rows[:, _TEXT] = self.text.predict(features.bare)
        return rows

    def arrays(self) -> Arrays:
        own = {"priors.counts": self.priors.counts, "priors.statutory": self.priors.statutory}
        return own | self.additive.arrays() | self.text.arrays() | {"years": np.array(self.years)}

    @classmethod
    def restore(cls, file: ModelFile, charges: int) -> "SentenceFeatures":
        counts = file.array("priors.counts", np.float32, charges, len(TERMS), below=2**31)
        statutory = file.array("priors.statutory", np.float32, charges, len(TERMS), below=2)
        if not statutory.all():
            raise file.damaged("priors.statutory")
        median, last = file.array("years", np.int64, 2, below=10_000).tolist()
        additive, text = AdditiveModel.restore(file, charges), TextModel.restore(file)
        return cls(SentencePriors(counts, statutory), additive, text, (median, last))


def _centred(law: Floats, medians: Floats) -> Floats:
    """The guidelines' figure less the charge's median, like the additive model's target."""
    figure = law[:, from_law.COLUMNS.index("guideline")]
    return np.where(figure > 0, figure - medians, 0)


def _rows(
    numeric: Floats, law: Floats, charges: Flags, prior: SentencePriors, additive: AdditiveModel
) -> Floats:
    """With zeros in the text's columns."""
    rows = np.zeros((len(numeric), len(COLUMNS)), np.float32)
    rows[:, [COLUMNS[name] for name in numeric_features.COLUMNS]] = numeric
    rows[:, [COLUMNS[name] for name in from_law.COLUMNS]] = law
    columns = prior.columns(charges)
    excess = additive.predict(
        numeric, _centred(law, columns["prior median"]), charges, prior.gravest(charges)
    )
    for name, values in (columns | {"additive estimate": columns["prior median"] + excess}).items():
        rows[:, COLUMNS[name]] = values
    return rows

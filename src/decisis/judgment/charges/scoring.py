"""The probability of each charge and article: SVM scores, calibrated with a few other signals."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.charges.calibration import Calibrator, Candidates
from decisis.judgment.charges.classifiers import Classifiers
from decisis.judgment.charges.cooccurrence import Cooccurrence
from decisis.judgment.charges.descriptions import described_offences
from decisis.judgment.charges.labels import ChargeLabels
from decisis.judgment.charges.novelty import known_offence
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile
from decisis.text.counts import Counts

# The facts' similarity to the charge's name, how often the charge comes with the top one, and its
# probability by the descriptions. For an article, how often the likely charges cite it.
CHARGE_SIGNALS, ARTICLE_SIGNALS = ("name", "co-occurrence", "description"), ("cited",)


@dataclass(frozen=True)
class Scorer:
    charges: list[str]
    classifiers: Classifiers
    cooccurrence: Cooccurrence
    charge_calibrator: Calibrator
    article_calibrator: Calibrator

    @classmethod
    def fit(cls, training: TrainingSet, labels: ChargeLabels) -> tuple["Scorer", Floats, Floats]:
        """Also gives the charges' and the articles' probabilities, from out-of-fold scores."""
        names, seed = training.charges.names, training.settings.seed
        charges, articles = training.charges.truth, training.articles.truth
        classifiers, rows, all_scores = Classifiers.fit(training, labels)
        scores, article_scores = np.hsplit(all_scores, [len(names)])
        counts = Cooccurrence.of(charges, articles)
        folds = [(h, Cooccurrence.of(charges[~h], articles[~h])) for h in training.held_out]

        with_top = np.empty_like(scores)
        for held, others in folds:
            with_top[held] = others.other_charges[scores[held].argmax(axis=1)]
        similarity = (rows @ classifiers.name_vectors(names)).toarray()
        by_chunk = map(described_offences().log_probabilities, training.charge_ngrams)
        described = np.vstack([labels.pooled(np.exp(chunk))[:, : len(names)] for chunk in by_chunk])
        candidates = _charge_candidates(rows, scores, counts, similarity, with_top, described)
        for_charges = Calibrator.fit(candidates, charges, seed)
        probabilities = for_charges.probabilities(candidates)

        cited = np.empty_like(article_scores)
        for held, others in folds:
            cited[held] = probabilities[held] @ others.citations
        candidates = _article_candidates(rows, article_scores, counts, cited)
        for_articles = Calibrator.fit(candidates, articles, seed)
        scorer = cls(names, classifiers, counts, for_charges, for_articles)
        return scorer, probabilities, for_articles.probabilities(candidates)

    def probabilities(
        self, ngrams: Counts, described: Floats, unseen: Floats, later: Flags
    ) -> tuple[Floats, Floats, Floats]:
        """Of each charge and each article given that the offence is a known one, and that it is.

        `described` and `unseen` are the descriptions' probabilities of the known and other charges.
        """
        rows, counts = self.classifiers.vectors(ngrams), self.cooccurrence
        all_scores = self.classifiers.linear.scores(rows)
        scores, article_scores = np.hsplit(all_scores, [len(self.charges)])
        similarity = (rows @ self._known_names).toarray()
        with_top = counts.other_charges[scores.argmax(axis=1)]
        candidates = _charge_candidates(rows, scores, counts, similarity, with_top, described)
        charges = self.charge_calibrator.probabilities(candidates)
        candidates = _article_candidates(rows, article_scores, counts, charges @ counts.citations)
        articles = self.article_calibrator.probabilities(candidates)
        return charges, articles, known_offence(scores, described, unseen, later)

    @cached_property
    def _known_names(self) -> csr_array:
        return self.classifiers.name_vectors(self.charges)

    def arrays(self) -> Arrays:
        return {
            **self.classifiers.arrays(),
            "cooccurrence": self.cooccurrence.counts,
            **self.charge_calibrator.arrays("charge.calibrator"),
            **self.article_calibrator.arrays("article.calibrator"),
        }

    @classmethod
    def restore(cls, file: ModelFile) -> "Scorer":
        names = file.header.labels["charges"]
        labels = len(names) + len(file.header.labels["articles"])
        classifiers = Classifiers.restore(file, labels)
        return cls(
            names,
            classifiers,
            Cooccurrence(file.array("cooccurrence", np.float32, len(names), labels, below=2**31)),
            Calibrator.restore(file, "charge.calibrator", CHARGE_SIGNALS),
            Calibrator.restore(file, "article.calibrator", ARTICLE_SIGNALS),
        )


def _charge_candidates(
    rows: csr_array, scores: Floats, counts: Cooccurrence, *signals: Floats
) -> Candidates:
    return Candidates.of(
        scores,
        dict(zip(CHARGE_SIGNALS, signals, strict=True)),
        counts.support,
        np.diff(rows.indptr),
    )


def _article_candidates(
    rows: csr_array, scores: Floats, counts: Cooccurrence, *signals: Floats
) -> Candidates:
    support = counts.support @ counts.citations
    return Candidates.of(
        scores, dict(zip(ARTICLE_SIGNALS, signals, strict=True)), support, np.diff(rows.indptr)
    )

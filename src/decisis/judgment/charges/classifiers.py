"""A linear SVM for every charge and article, on the character n-grams of the facts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.judgment.charges.labels import ChargeLabels
from decisis.judgment.charges.written_texts import count_texts, written_texts
from decisis.judgment.facts.charge_ngrams import case_vectors
from decisis.judgment.hyperparameters import ChargeSvm
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.sparse import row_range
from decisis.learning.svm import WEIGHT_TYPE, Linear, fit_linear
from decisis.learning.vocabulary import FLAT, Vocabulary, stack_chunks
from decisis.progress import track
from decisis.text.characters import code_points
from decisis.text.counts import Counts, count_hashes


@dataclass(frozen=True)
class Classifiers:
    """The columns of `linear` are the charges, then the articles."""

    vocabulary: Vocabulary
    linear: Linear

    @classmethod
    def fit(
        cls, training: TrainingSet, labels: ChargeLabels
    ) -> tuple["Classifiers", csr_array, NDArray[np.float32]]:
        """Also gives the cases' `vectors` and their out-of-fold scores."""
        vocabulary = training.vocabulary(training.charge_ngrams)
        truth = np.hstack([training.charges.truth, training.articles.truth])
        scores = np.empty(truth.shape, np.float32)
        texts, their_charges = _written_examples(labels)
        chunks = [*training.charge_ngrams, count_texts(texts)[0]]
        capacity = 2 * sum(len(chunk.features) for chunk in chunks)  # the own acts may add a few
        both = stack_chunks(
            lambda chunk: case_vectors(vocabulary, chunk, FLAT), chunks, capacity, len(vocabulary)
        )
        positive = np.vstack([truth, np.eye(truth.shape[1], dtype=bool)[their_charges]])
        targets = np.where(positive, np.int8(1), np.int8(-1))
        # The written examples cite no article, so the articles' SVMs leave them out.
        used = np.ones(targets.shape, bool)
        used[len(truth) :, len(labels.trained) :] = False
        for held in track(training.folds_then_none(), "Learning charges"):
            costs = np.float32(ChargeSvm.cost) * (used & ~np.pad(held, (0, len(texts)))[:, None])
            linear = fit_linear(both, targets, costs, seed=training.settings.seed)
            scores[held] = linear.scores(both[np.flatnonzero(held)])
        kept = Linear(linear.weights.astype(WEIGHT_TYPE), linear.bias)
        return cls(vocabulary, kept), row_range(both, slice(len(truth))), scores

    def vectors(self, ngrams: Counts) -> csr_array:
        """An n-gram counts once, however often it occurs."""
        return case_vectors(self.vocabulary, ngrams, FLAT)

    def name_vectors(self, names: Sequence[str]) -> csr_array:
        """Each name as a column, so that `vectors @ name_vectors` gives cosine similarities."""
        symbols = code_points("".join(names)).astype(np.uint64)
        bounds = np.cumsum([0, *map(len, names)], dtype=np.int64)
        return csr_array(self.vectors(count_hashes(symbols, bounds, ChargeSvm.longest_ngram)).T)

    def arrays(self) -> Arrays:
        return self.linear.arrays("svm") | self.vocabulary.arrays("svm.vocabulary")

    @classmethod
    def restore(cls, file: ModelFile, labels: int) -> "Classifiers":
        vocabulary = Vocabulary.restore(file, "svm.vocabulary")
        return cls(vocabulary, Linear.restore(file, "svm", (len(vocabulary), labels), WEIGHT_TYPE))


def _written_examples(labels: ChargeLabels) -> tuple[list[str], list[int]]:
    """The descriptions and accounts of the trained charges, which help most where cases are few."""
    examples = [
        (text, column)
        for each in written_texts().descriptions
        if (column := labels.columns[each.offence]) < len(labels.trained)
        for text in (f"{each.offence}，{each.hallmarks}，{each.conduct}", *each.accounts)
    ]
    return [text for text, _ in examples], [column for _, column in examples]

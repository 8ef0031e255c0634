"""The training documents as a matrix, cut down to the features that tell labels apart."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.learning.selection import Moments, best, explained_variance, keep_columns, sort_rows
from decisis.progress import track
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.vectorizer import Vectorizer
from decisis.subjects.examples import Examples
from decisis.subjects.features import MAX_NGRAM
from decisis.text.counts import count
from decisis.threads import in_threads

FREQUENCY_SAMPLE = 2000  # documents; enough to tell which features are common


@dataclass(frozen=True)
class TrainingSet:
    """A split is the training rows of one fold. A last split, for the final model, has all rows."""

    vectorizer: Vectorizer
    columns: NDArray[np.int64]  # the vectorizer's columns that were selected; words come first
    rows: csr_array
    label_names: csr_array  # a row for each label, of the words in its name
    folds: NDArray[np.int64]  # the fold in which each row is held out
    in_split: NDArray[np.bool_]  # by row and split
    importance: NDArray[np.float32]  # by split and column, averaged over the labels
    moments: list[Moments]  # by split

    @classmethod
    def build(cls, examples: Examples, seed: int) -> Self:
        """Each split selects its own features, so that nothing leaks into held-out scores."""
        small = len(examples) < PARAMETERS.small_corpus
        folds = examples.folds(PARAMETERS.small_corpus_folds if small else PARAMETERS.folds, seed)
        in_split = folds[:, None] != np.arange(folds.max() + 2)
        vectorizer = Vectorizer.fit(examples.counts, examples.vocabulary_groups)
        positive = examples.positive
        rows, names = vectorizer.matrix(examples.counts), _name_vectors(examples, vectorizer)

        by_split = in_threads(lambda split: _mean_importance(rows, positive, split), in_split.T)
        importance = np.stack(list(track(by_split, "Choosing features", in_split.shape[1])))
        columns = np.flatnonzero(importance.any(axis=0) | (names.sum(axis=0) > 0))
        # With the commonest columns first, a row reads the weight tables in order and mostly from
        # cache, which saves a third of the training time.
        frequency = Moments.of(rows, np.arange(len(folds)) < FREQUENCY_SAMPLE).sums[columns]
        columns = columns[np.lexsort((-frequency, columns >= len(vectorizer.words)))]
        rows = keep_columns(rows, columns, consume=True)
        sort_rows(rows)
        moments = list(in_threads(lambda split: Moments.of(rows, split), in_split.T))
        names, importance = names[:, columns], importance[:, columns]
        return cls(vectorizer, columns, rows, names, folds, in_split, importance, moments)

    def representative(self, examples: Examples) -> NDArray[np.bool_]:
        """The pairs of document and label whose held-out scores the calibration should learn from.

        A fold that was trained without any example of a label shows what the label's name alone
        is worth, so it normally counts. But if most positives are in such folds, as in a corpus
        of a few repeated texts, they would teach that examples are useless, and are left out.
        """
        positive, negative = examples.positive, examples.known & ~examples.positive
        saw_both = ((self.in_split.T @ positive) & (self.in_split.T @ negative))[self.folds]
        if saw_both[positive].mean() > 0.5:
            return np.ones_like(saw_both)
        # A label left with negatives only would be calibrated as never applying.
        return saw_both & (saw_both & positive).any(axis=0)


def label_importance(explained: NDArray[np.float32]) -> NDArray[np.float32]:
    """From `explained_variance` for one label: about 1 for its best features, 0 for the worst."""
    importance = np.zeros_like(explained)
    if len(kept := best(explained, PARAMETERS.features_per_label)):
        shares = explained[kept]
        importance[kept] = np.sqrt(shares / shares[best(shares, PARAMETERS.top_features)].mean())
    return importance


def _mean_importance(
    rows: csr_array, positive: NDArray[np.bool_], split: NDArray[np.bool_]
) -> NDArray[np.float32]:
    overall, total = Moments.of(rows, split), np.zeros(rows.shape[1], np.float32)
    for has_label in positive.T:
        total += label_importance(explained_variance(Moments.of(rows, split & has_label), overall))
    labels = positive.shape[1]
    kept = best(total, PARAMETERS.shared_features + PARAMETERS.shared_features_per_label * labels)
    mean = np.zeros_like(total)
    mean[kept] = total[kept] / labels
    return mean


def _name_vectors(examples: Examples, vectorizer: Vectorizer) -> csr_array:
    """The words and pairs of each label's name, the rare ones weighing most; a row sums to 1."""
    counts = count(examples.language.tokenize(examples.labels), MAX_NGRAM)
    names = vectorizer.words.vectors(counts) ** 2
    names.resize((len(examples.labels), len(vectorizer)))
    return names

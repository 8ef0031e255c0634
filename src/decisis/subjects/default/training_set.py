"""The training documents as a matrix, cut down to the features that tell labels apart."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from decisis.learning.selection import Moments, best, explained_variance
from decisis.learning.sparse import keep_columns, row_range, sort_rows
from decisis.learning.vocabulary import MIN_DOCUMENTS
from decisis.parallel.threads import in_threads
from decisis.progress import track
from decisis.subjects.default.descriptions import Descriptions
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.vectorizer import Vectorizer
from decisis.subjects.default.weighting import label_importance
from decisis.subjects.examples import Examples
from decisis.subjects.sparse import compact, dense_product, document_frequency

FREQUENCY_SAMPLE = 2000  # documents; enough to tell which features are common


@dataclass(frozen=True)
class TrainingSet:
    """A split is the training rows of one fold. A last split, for the final model, has all rows.

    The `common` labels are those with the most examples. If there are other labels, or many
    unlabelled documents, a shortlist is learnt too, from `vectors`. Otherwise that is empty.
    """

    vectorizer: Vectorizer
    common: NDArray[np.int64]
    vectors: csr_array  # whole text vectors: the labelled documents', then the unlabelled ones'
    latent_columns: NDArray[np.int64]
    columns: NDArray[np.int64]  # the vectorizer's columns that were selected; words come first
    rows: csr_array  # the labelled documents, in those columns
    descriptions: Descriptions
    names: csr_array  # by feature and label, the weights of the name scorer
    name_bias: NDArray[np.float32]
    name_scores: "NDArray[np.float32] | None"  # by row and label, if there are only common labels
    folds: NDArray[np.int64]  # the fold in which each row is held out
    in_split: NDArray[np.bool_]  # by row and split
    importance: NDArray[np.float32]  # by split and column, averaged over the common labels
    moments: list[Moments]  # by split

    @classmethod
    def build(cls, examples: Examples, seed: int) -> Self:
        """Each split selects its own features, so that nothing leaks into held-out scores."""
        small = len(examples) < PARAMETERS.small_corpus
        folds = examples.folds(PARAMETERS.small_corpus_folds if small else PARAMETERS.folds, seed)
        in_split = folds[:, None] != np.arange(folds.max(initial=-1) + 2)
        chunks = examples.counts + examples.sample
        del examples.counts[:], examples.sample[:]
        vectorizer = Vectorizer.fit(chunks, examples.vocabulary_groups)
        vectors, words = vectorizer.matrix(chunks), len(vectorizer.words)
        descriptions = Descriptions.of(examples, vectorizer)
        every = 1 + vectors.shape[0] // FREQUENCY_SAMPLE
        overall = Moments.of(vectors, np.arange(vectors.shape[0]) % every == 0)
        names, name_bias = _name_scorers(descriptions.own, overall)

        common = best(examples.positive.sum(axis=0), PARAMETERS.common_labels)
        rows, positive = row_range(vectors, slice(len(folds))), examples.positive[:, common]
        # A word that few labelled documents have would seem to tell their labels apart by chance.
        usable: Any = True
        if unlabelled := len(examples.sample_groups):
            usable = document_frequency(rows) >= MIN_DOCUMENTS
        by_split = in_threads(
            lambda split: _mean_importance(rows, positive, split, usable), in_split.T
        )
        importance = np.stack(list(track(by_split, "Choosing features", in_split.shape[1])))
        has_rare_labels = len(common) < len(examples.labels)
        shortlisted = has_rare_labels or unlabelled > PARAMETERS.min_unlabelled * len(folds)
        latent_columns = (
            best(overall.sums[:words], PARAMETERS.latent_features) if shortlisted else common[:0]
        )
        columns = np.flatnonzero(importance.any(axis=0))
        # With the commonest columns first, a row reads the weight tables in order and mostly from
        # cache, which saves a third of the training time.
        columns = columns[np.lexsort((-overall.sums[columns], columns >= words))]
        name_scores = None if shortlisted else dense_product(rows, names) + name_bias
        rows = keep_columns(rows, columns, consume=not shortlisted)
        sort_rows(rows)
        moments = list(in_threads(lambda split: Moments.of(rows, split), in_split.T))
        return cls(
            vectorizer,
            common,
            vectors if shortlisted else csr_array((0, len(vectorizer)), dtype=np.float32),
            latent_columns,
            columns,
            rows,
            descriptions,
            names,
            name_bias,
            name_scores,
            folds,
            in_split,
            importance[:, columns],
            moments,
        )


def _mean_importance(
    rows: csr_array, positive: NDArray[np.bool_], split: NDArray[np.bool_], usable: Any
) -> NDArray[np.float32]:
    overall, total = Moments.of(rows, split), np.zeros(rows.shape[1], np.float32)
    for has_label in positive.T:
        explained = explained_variance(Moments.of(rows, split & has_label), overall)
        total += label_importance(explained * usable, PARAMETERS.features_per_label)
    labels = positive.shape[1]
    kept = best(total, PARAMETERS.shared_features + PARAMETERS.shared_features_per_label * labels)
    mean = np.zeros_like(total)
    mean[kept] = total[kept] / labels
    return mean


def _name_scorers(names: csr_array, overall: Moments) -> tuple[csr_array, NDArray[np.float32]]:
    """Weights and biases that score how far a text exceeds the average in each name's words."""
    root_mean_square = np.sqrt(overall.squares / overall.rows)
    scales = PARAMETERS.name_scale / (root_mean_square + PARAMETERS.name_smoothing)
    weights = compact(diags_array(scales) @ (names * names).T)
    return weights, (-overall.sums / overall.rows @ weights).astype(np.float32)

"""Comparing five classifiers (subject paper, figure 3) and numbers of features (section 3.3)."""

import warnings
from functools import cache, partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier

from decisis.experiments.runner import Result
from decisis.experiments.subjects.study import Study
from decisis.experiments.subjects.trials import anova_scores, f1, mean_and_sd, svm_predictions
from decisis.learning.selection import best
from decisis.learning.sparse import keep_columns, submatrix
from decisis.learning.vocabulary import RAW, Vocabulary
from decisis.parallel.threads import in_threads, thread_count
from decisis.reports.charts import Chart
from decisis.reports.tables import Table
from decisis.subjects.paper import FEATURES
from decisis.text.counts import count

SVM = "Linear SVM"
FEATURE_COUNTS = (500, 1000, 2000, 5000, 20_000)
FEATURE_SETS = ("Words", "Words and pairs")
NEIGHBOURS = 5  # scikit-learn's default
BATCH_SIZE = 64  # texts that one thread tokenises at a time


def compare_classifiers(study: Study) -> Result:
    splits = study.splits(study.positive, study.negative)

    @cache
    def matrix(max_ngram: int) -> csr_array:
        """TF-IDF of word n-grams alone. Unlike `study.rows`, it has no law references."""
        texts, tokenize = study.texts, study.examples.language.tokenize
        batches = (texts[i : i + BATCH_SIZE] for i in range(0, len(texts), BATCH_SIZE))
        counts = list(in_threads(lambda batch: count(tokenize(batch), max_ngram), batches))
        return Vocabulary.fit(counts).matrix(counts, RAW)

    def fold(max_ngram: int, number: int) -> dict[str, float]:
        (train, test), rows = splits[number], matrix(max_ngram)
        x_train, positive = rows[train], study.positive[train]
        columns = best(anova_scores(x_train, positive), FEATURES)
        x_train = keep_columns(x_train, columns, consume=True)
        x_test = submatrix(rows, np.flatnonzero(test), columns)
        predicted = {SVM: svm_predictions(x_train, positive, x_test)[0]}
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            for name, model in _other_classifiers(len(positive), study.seed).items():
                predicted[name] = model.fit(x_train, positive).predict(x_test)
        return {name: f1(y, study.positive[test]) for name, y in predicted.items()}

    folds = range(len(splits))
    runs = {f"{n}-grams-{i}": partial(fold, n, i) for n in (1, 2) for i in folds}
    results = study.run("classifiers", runs, study.label)
    names = list(results["1-grams-0"])
    means, sds = {}, {}
    for n, features in enumerate(FEATURE_SETS, 1):
        by_classifier = ([results[f"{n}-grams-{i}"][name] for i in folds] for name in names)
        means[features], sds[features] = zip(*map(mean_and_sd, by_classifier), strict=True)
    columns = [figures[features] for features in FEATURE_SETS for figures in (means, sds)]
    header = ["Classifier", "Words: F1", "SD", "With pairs: F1", "SD"]
    note = f"{study.description}. Mean of {len(splits)} stratified folds."
    table = Table("Classifiers", header, list(zip(names, *columns, strict=True)), note)
    title, ticks = f"{table.title}: {study.label}", [name.replace(" ", "\n") for name in names]
    return Result(table, Chart(title, "", "F1 (%)", ticks, means, "bars", errors=sds))


def _other_classifiers(documents: int, seed: int) -> dict[str, Any]:
    """With scikit-learn's defaults, and balanced classes where the classifier offers them."""
    return {
        "Logistic regression": LogisticRegression(class_weight="balanced"),
        "Naive Bayes": MultinomialNB(fit_prior=False),
        "Nearest neighbours": KNeighborsClassifier(min(NEIGHBOURS, documents)),
        "Random forest": RandomForestClassifier(
            class_weight="balanced", random_state=seed, n_jobs=thread_count()
        ),
    }


def compare_feature_counts(study: Study) -> Result:
    splits = study.splits(study.positive, study.negative)

    def fold(number: int) -> list[float]:
        train, test = splits[number]
        x_train, x_test = study.rows[train], study.rows[test]
        predicted = svm_predictions(x_train, study.positive[train], x_test, FEATURE_COUNTS)
        return [f1(predictions, study.positive[test]) for predictions in predicted]

    runs = {f"fold-{i}": partial(fold, i) for i in range(len(splits))}
    by_size = np.transpose(list(study.run("features", runs, study.label).values())).tolist()
    means, sds = zip(*map(mean_and_sd, by_size), strict=True)
    rows = list(zip(FEATURE_COUNTS, means, sds, strict=True))
    note = f"{study.description}. Mean of {len(splits)} stratified folds."
    table = Table("Number of features", ["Features", "F1", "SD"], rows, note)
    titles = f"{table.title}: {study.label}", "Features kept by ANOVA", "F1 (%)"
    chart = Chart(*titles, FEATURE_COUNTS, {SVM: means}, errors={SVM: sds}, log_x=True)
    return Result(table, chart)

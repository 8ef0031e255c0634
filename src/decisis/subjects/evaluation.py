"""Scoring subject labels against the documents' own."""

from collections.abc import Iterable, Mapping

from decisis.corpus.records import Document
from decisis.errors import InputError
from decisis.learning.metrics import Evaluation, calibration_error, score_sets
from decisis.subjects.answers import Subjects
from decisis.subjects.truth import has_labels
from decisis.text.labels import label_key

# The fewest training documents, and the points for a correct label that has so many. The paper
# (4.5) awards more points for rarer labels, but does not state its limits.
POINTS = ((200, 1), (50, 5), (0, 10))


def require_labels(document: Document) -> None:
    if not has_labels(document):
        raise InputError(
            f"{document.origin or document.id}: no labels to score against. Give an empty list "
            "where no label applies.",
            "no-labels",
            "labels_column",
            "If they are in another column, name it with {}.",
        )


def measure(pairs: Iterable[tuple[Document, Subjects]], labels: Mapping[str, int]) -> Evaluation:
    """Where a document's labels are incomplete, only those that it states are scored.

    `labels` gives the number of training documents of each of the model's labels.
    """
    spellings = {label_key(name): name for name in labels}

    def as_model_spells(names: Iterable[str]) -> set[str]:
        return {spellings.setdefault(label_key(name), name) for name in names}

    predicted, gold, scores, correct = [], [], [], []
    for document, answer in pairs:
        require_labels(document)
        stated = as_model_spells(document.labels_by_name)
        scored = [s for s in answer.labels if document.complete or s.label in stated]
        gold.append(as_model_spells(document.label_names))
        predicted.append({s.label for s in scored})
        scores += [s.score for s in scored]
        correct += [s.label in gold[-1] for s in scored]
    given = set().union(*gold)
    if given and all(map(str.isdigit, given)) and not any(map(str.isdigit, labels)):
        raise InputError(
            "The documents' labels are numbers, and the model's are names. Give names. A Hugging "
            "Face batch has lost them, so use dataset.select(range(n)) for dataset[:n].",
            "bad-value",
        )
    return Evaluation(
        task="subjects",
        documents=len(gold),
        scores={"subject": score_sets(predicted, gold)},
        measures={
            "calibration_error": calibration_error(scores, correct),
            **_matches(predicted, gold),
            **_rarity_points(predicted, gold, labels),
        },
    )


def _matches(predicted: list[set[str]], gold: list[set[str]]) -> dict[str, float]:
    """The paper's Table 4."""
    kinds = [
        "complete" if s == g else "partial" if s & g else "no"
        for s, g in zip(predicted, gold, strict=True)
    ]
    return {
        f"{kind}_match_percent": 100 * kinds.count(kind) / len(kinds)
        for kind in ("complete", "partial", "no")
    }


def _rarity_points(
    predicted: list[set[str]], gold: list[set[str]], labels: Mapping[str, int]
) -> dict[str, float]:
    """The paper's Figure 8: the points that the correct labels earn."""

    def points(names: set[str]) -> int:
        return sum(next(p for least, p in POINTS if labels.get(n, 0) >= least) for n in names)

    earned = sum(points(s & g) for s, g in zip(predicted, gold, strict=True))
    return {
        "rarity_points_per_document": earned / len(gold),
        "rarity_points_percent": 100 * earned / max(1, sum(map(points, gold))),
    }

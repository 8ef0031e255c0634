"""The evaluation report of a subject model."""

from collections.abc import Iterator
from itertools import tee
from typing import Any

from decisis.corpus.reading.inputs import as_records
from decisis.corpus.records import Document
from decisis.progress import track
from decisis.reports import diagnosis
from decisis.reports.diagnosis import THRESHOLDS, Outcome, WorstItems
from decisis.reports.page import Mistake, Report, Section
from decisis.subjects.answers import Subjects
from decisis.subjects.classifier import SubjectClassifier
from decisis.text.labels import label_key


def subject_report(model: SubjectClassifier, inputs: Any, options: dict[str, Any]) -> Report:
    spellings = {label_key(name): name for name in model.names_.values()}
    outcomes: list[Outcome] = []
    worst: WorstItems[tuple[Document, Outcome]] = WorstItems()

    def outcome_of(document: Document, answer: Subjects, candidates: Subjects) -> Outcome:
        """For a partly labelled document, only the labels that it states count, as in `measure`."""
        stated = {
            spellings.setdefault(label_key(name), name): label.applies
            for name, label in document.labels_by_name.items()
        }
        scores = {s.label: s.score for s in (*candidates.labels, *answer.labels)}
        known = scores.keys() if document.complete else scores.keys() & stated.keys()
        return Outcome(
            {s.label for s in answer.labels} & known,
            {name for name, applies in stated.items() if applies},
            {name: scores[name] for name in known},
        )

    def pairs() -> Iterator[tuple[Document, Subjects]]:
        records, records_again = tee(as_records(inputs))
        # A second pass at the lowest threshold gives the scores of labels that were not predicted.
        second_pass = model.pairs(records_again, **options | {"threshold": THRESHOLDS[0]})
        for pair, (_, candidates) in zip(model.pairs(records, **options), second_pass, strict=True):
            outcomes.append(outcome_of(*pair, candidates))
            worst.add(outcomes[-1].severity, (pair[0], outcomes[-1]))
            yield pair

    def as_mistake(document: Document, outcome: Outcome) -> Mistake:
        [(_, answer)] = model.pairs(document, **options | {"explain": True})
        predicted = [s for s in answer.labels if s.label in outcome.predicted]
        true = {name: outcome.scores.get(name) for name in outcome.true}
        return Mistake.of(document, predicted, true, answer.reason or "")

    evaluation = model.measure(track(pairs(), "Evaluating"))
    scores = evaluation.scores["subject"]
    figures = {
        "Micro-F1": scores.micro.f1,
        "Macro-F1": scores.macro.f1,
        "Precision": scores.micro.precision,
        "Recall": scores.micro.recall,
        "Exactly right": scores.accuracy,
    }
    sections = [
        diagnosis.by_threshold(outcomes, "With the same threshold for every label."),
        diagnosis.calibration(outcomes),
        Section(
            "Most-confused pairs",
            "One subject was missed and the other wrongly given, in the same document.",
            tables=[diagnosis.confusions(outcomes, "subject")],
        ),
        Section(
            "Worst mistakes",
            "Wrong labels with the highest scores and missed labels with the lowest, with the "
            "evidence for each label given. The document's own labels may be what is wrong.",
            mistakes=[as_mistake(*item) for item in worst.items()],
        ),
    ]
    return Report(model.header, evaluation, figures, sections)

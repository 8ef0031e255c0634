"""The evaluation report of a judgment model."""

import math
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any, cast

from decisis.corpus.records import Case, Document
from decisis.judgment.answers import Judgment
from decisis.judgment.decided import Intake
from decisis.judgment.evaluation.scoring import comparable, label_sets, months_measures
from decisis.judgment.terms import TERM_LABELS, fixed_months, or_longest, term_label
from decisis.models import Model
from decisis.progress import track
from decisis.reports import diagnosis
from decisis.reports.charts import Chart
from decisis.reports.diagnosis import CHART_WIDTH, Outcome, WorstItems
from decisis.reports.page import Mistake, Report, Section
from decisis.reports.tables import Cell, Table

SENTENCES_SHOWN = 6


def judgment_report(model: Model, inputs: Any, options: dict[str, Any]) -> Report:
    answered: list[tuple[Case, Judgment]] = []
    worst_charges: WorstItems[Case] = WorstItems()
    worst_terms: WorstItems[Case] = WorstItems(SENTENCES_SHOWN)
    intake = Intake()

    def pairs() -> Iterator[tuple[Document, Judgment]]:
        for document, answer in model.pairs(inputs, intake=intake, **options):
            case = cast(Case, document)
            [(true, said)] = comparable([(case, answer)])
            answered.append((true, said))
            predicted = {s.label for s in said.charges}
            outcome = Outcome(predicted, set(true.charges), _scores(said))
            worst_charges.add(outcome.severity, case)
            worst_terms.add(_term_error(case, answer), case)
            yield case, answer

    def as_mistake(case: Case) -> Mistake:
        explain = model.header.method in ("default", "law")  # no other method gives evidence
        [(decided, answer)] = comparable(model.pairs(case, **options | {"explain": explain}))
        true = {name: _scores(answer).get(name) for name in decided.charges}
        return Mistake.of(case, answer.charges, true, answer.reason or _term_remark(case, answer))

    evaluation = intake.added_to(model.measure(track(pairs(), "Evaluating")))
    sets = label_sets(answered)
    charges = list(map(Outcome, *sets["charge"], (_scores(answer) for _, answer in answered)))
    figures = {f"{task.capitalize()} accuracy": s.accuracy for task, s in evaluation.scores.items()}
    names = {"months": "Months score", "coverage": "Within the interval"}
    figures |= {names[key]: value for key, value in evaluation.measures.items() if key in names}
    sections = [
        *([_terms_by_length(answered)] if "months" in evaluation.measures else ()),
        diagnosis.by_threshold(
            charges, "For charges, counting runners-up that reach the threshold."
        ),
        diagnosis.calibration(charges, "Calibration of charges"),
        Section(
            "Most-confused pairs",
            "The court's answer was missed and another given.",
            tables=[diagnosis.confusions([*map(Outcome, *sets[task])], task) for task in sets],
        ),
        Section(
            "Worst charges",
            "Wrong charges with the highest scores, and missed charges with the lowest.",
            mistakes=list(map(as_mistake, worst_charges.items())),
        ),
        Section(
            "Worst sentences",
            "The predictions furthest from the court's sentence, as a ratio.",
            mistakes=list(map(as_mistake, worst_terms.items())),
        ),
    ]
    return Report(model.header, evaluation, figures, sections)


def _scores(answer: Judgment) -> dict[str, float]:
    """Of the predicted charges and the runners-up."""
    given, others = answer.ranked()
    return {s.label: s.score for s in (*others, *given)}


def _term_error(case: Case, answer: Judgment) -> float:
    """The error in log months, so that a sentence twice too long counts the same at any length."""
    if not (answer.term and case.term):
        return 0
    true, predicted = or_longest(fixed_months(case.term)), or_longest(answer.term.months)
    return abs(math.log1p(true) - math.log1p(predicted))


def _term_remark(case: Case, answer: Judgment) -> str:
    if not case.term:
        return ""
    both = fixed_months(case.term), answer.term.months if answer.term else None
    true, predicted = ("death or life" if months is None else f"{months} months" for months in both)
    return f"The court gave {true}; the model expected {predicted}."


def _terms_by_length(answered: Sequence[tuple[Case, Judgment]]) -> Section:
    rows: list[list[Cell]] = []
    series: dict[str, list[float]] = {"The court": [], "The model": []}
    for label in TERM_LABELS[:-1]:
        group = [
            (case.term.months, answer)
            for case, answer in answered
            if case.term and answer.term and term_label(case.term) == label
        ]
        if group:
            true = float(median(months for months, _ in group))
            predicted = float(median(or_longest(a.term.months) for _, a in group if a.term))
            scores = map(months_measures(group).get, ("months", "coverage"))
            rows.append([label, len(group), true, predicted, *scores])
            series["The court"].append(true)
            series["The model"].append(predicted)
    labels, x_label = [str(row[0]) for row in rows], "The court's sentence, months"
    header = ["Months", "Cases", "Court", "Model", "Months score", "Within the interval, %"]
    return Section(
        "Sentences by length",
        "Median months, for the answered cases in each class of the court's fixed terms. Any "
        "estimate runs high for the shortest sentences and low for the longest.",
        Chart("", x_label, "Months", labels, series, "bars", width=CHART_WIDTH + 1),
        [Table("", header, rows)],
    )

"""Negative filtering and added validated positives (subject paper, section 4.3).

The paper's incomplete labels are simulated on a fully labelled corpus. One label's documents are
split in three: known positives, positives that an editor would validate, and hidden positives,
which are labelled as negatives. The filter drops the negatives that contain a given term.
"""

from functools import partial
from statistics import fmean

import numpy as np

from decisis.errors import InputError
from decisis.experiments.runner import Result
from decisis.experiments.subjects.study import Study
from decisis.experiments.subjects.trials import Mask, f1, mean_and_sd, svm_predictions
from decisis.reports.charts import Chart
from decisis.reports.tables import Cell, Table
from decisis.subjects.taxonomy.negatives import NegativeFilter, expression_error
from decisis.subjects.taxonomy.schema import Filter, Subject, Taxonomy

# KNOWN and VALIDATED are the paper's counts. HIDDEN is our assumption: the paper could not know it.
KNOWN, VALIDATED, HIDDEN = 32, 70, 68
TOTAL = KNOWN + VALIDATED + HIDDEN
SCENARIOS = {  # whether validated positives are added, and whether negatives are filtered
    "Neither": (False, False),
    "Filter": (False, True),
    "Validated": (True, False),
    "Both": (True, True),
}


def compare_negative_filtering(study: Study) -> Result:
    nearest = min(study.sizes, key=lambda name: abs(study.sizes[name] - TOTAL))
    label = study.label_named(study.settings.rare_label or nearest)
    true, negative = study.classes(label)
    terms = _filter_terms(study, label)
    has_term = _containing_terms(study, terms)

    order = np.random.default_rng(study.seed).permutation(np.flatnonzero(true))
    cuts = [round(n * min(1, len(order) / TOTAL)) for n in (KNOWN, KNOWN + VALIDATED)]
    known, validated, hidden = (np.isin(np.arange(len(true)), p) for p in np.split(order, cuts))
    splits = study.splits(known, validated, hidden, negative)

    def classes(added: bool, filtered: bool) -> tuple[Mask, Mask]:
        return known | (validated & added), (negative | hidden) & ~(has_term & filtered)

    def folds(added: bool, filtered: bool) -> dict[str, list[float]]:
        positive, negatives = classes(added, filtered)
        used = positive | negatives
        scores: dict[str, list[float]] = {"paper": [], "true": []}
        for train, test in splits:
            predicted = svm_predictions(
                study.rows[train & used], positive[train & used], study.rows[test]
            )[0]
            scores["paper"].append(f1(predicted[used[test]], positive[test & used]))
            scores["true"].append(f1(predicted, true[test]))
        return scores

    if (negative & ~has_term).sum() < len(splits):
        cause = f"The filter leaves {label} hardly any negatives. It needs a narrower term."
        raise InputError(cause, "too-few", "filter_terms", "Give one with {}.")
    runs = {name: partial(folds, *scenario) for name, scenario in SCENARIOS.items()}
    results = study.run("negative-filtering", runs, label, terms.model_dump_json())
    rows: list[list[Cell]] = []
    for name, scores in results.items():
        sizes = [int(members.sum()) for members in classes(*SCENARIOS[name])]
        paper = scores["paper"]
        rows.append(
            [name, *sizes, *mean_and_sd(paper), min(paper), max(paper), fmean(scores["true"])]
        )
    header = ["Added", "Positives", "Negatives", "F1", "SD", "Min", "Max", "True F1"]
    note = (
        f"{label}, with {hidden.sum():,} positives hidden among the negatives. Filtering by "
        f"“{'”, “'.join(terms.expressions + terms.references)}” removes "
        f"{(hidden & has_term).sum():,} of them and {(negative & has_term).sum():,} true "
        f"negatives. F1 is the paper's, over {len(splits)} folds of the data as trained on; "
        "true F1 is over all of each fold."
    )
    means, sds = {}, {}
    for series, key in ("As the paper measures", "paper"), ("Against the true labels", "true"):
        figures = (mean_and_sd(scores[key]) for scores in results.values())
        means[series], sds[series] = zip(*figures, strict=True)
    title = f"Negative filtering and validated positives: {label}"
    chart = Chart(title, "", "F1 (%)", list(results), means, "bars", errors=sds)
    return Result(Table("Negative filtering", header, rows, note), chart)


def _filter_terms(study: Study, label: str) -> Filter:
    for term in study.settings.filter_terms:
        if fault := expression_error(term, study.examples.language):
            raise InputError(f"A filter term: {fault}", "bad-setting", "filter_terms", "Change {}.")
    subject = study.training.taxonomy.find(label) if study.training.taxonomy else None
    if subject and subject.filter != Filter() and not study.settings.filter_terms:
        return subject.filter
    return Filter(expressions=study.settings.filter_terms or (label,))


def _containing_terms(study: Study, terms: Filter) -> Mask:
    language, label = study.examples.language, Subject(id="label", name="label", filter=terms)
    negative_filter = NegativeFilter(Taxonomy(language=language.code, labels=(label,)), language)
    found: list[set[str]] = []
    for counts in study.examples.counts:
        found += negative_filter.suspects(
            study.texts[len(found) : len(found) + len(counts)], counts
        )
    return np.array(list(map(bool, found)))

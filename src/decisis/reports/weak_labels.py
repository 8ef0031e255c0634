"""The labels that training could not learn well, and what would help each."""

from collections.abc import Mapping

from decisis.reports.tables import Cell, Table
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.subjects.validation import ENOUGH_EXAMPLES, FEW_EXAMPLES, GOOD_F1, LabelValidation

MAX_ROWS = 100


def weak_labels_table(
    labels: Mapping[str, LabelValidation], taxonomy: Taxonomy | None = None
) -> Table:
    has_rules = bool(taxonomy and taxonomy.has_rules)
    weak = sorted((item for item in labels.items() if item[1].weak), key=lambda i: -i[1].examples)
    rows: list[list[Cell]] = [
        [name, label.examples, label.f1, _remedy(label, has_rules)] for name, label in weak
    ]
    listed = taxonomy.labels if taxonomy else ()
    # Levels below those that the documents use are left out on purpose.
    deepest = max(map(taxonomy.depth, labels)) if taxonomy else 1
    unlearned = [
        s.name
        for s in listed
        if taxonomy and s.name not in labels and not s.other and taxonomy.depth(s.name) <= deepest
    ]
    rows += [[name, 0, None, "not learned: add a phrase, or remove it"] for name in unlearned]
    note = f"A label is weak under {GOOD_F1}% cross-validated F1 or {FEW_EXAMPLES} examples."
    if has_rules:
        note += " A right label that the rules missed counts as a mistake here."
    if len(rows) > MAX_ROWS:
        note += f" These are the {MAX_ROWS} with the most examples."
    return Table(
        f"Weak labels: {len(rows):,} of {len(labels) + len(unlearned):,}",
        ["Label", "Examples", "F1", "What would help"],
        rows[:MAX_ROWS],
        note,
    )


def _remedy(label: LabelValidation, has_rules: bool) -> str:
    if not label.examples:
        return "a first example: it is found by its words alone"
    if label.examples < ENOUGH_EXAMPLES:
        merge = f" with {label.confused_with}" if label.confused_with else ""
        return f"{ENOUGH_EXAMPLES - label.examples} more examples, or merge it{merge}"
    if label.confused_with:
        return f"review where it is confused with {label.confused_with}, or merge them"
    if (label.precision or 0) < (label.recall or 0):
        return "review documents that may lack it" + (", or add filter terms" if has_rules else "")
    return f"check its {'rules' if has_rules else 'examples'}, or split it"

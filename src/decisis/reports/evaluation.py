"""An evaluation as tables."""

from collections.abc import Sequence

from decisis.learning.metrics import Evaluation, Scores, Unused, count_causes
from decisis.reports.tables import Cell, Table

MAX_LISTED = 20


def evaluation_tables(evaluation: Evaluation) -> list[Table]:
    """The totals come last, so that they stay on screen in a terminal."""
    tables = [label_table(name, scores) for name, scores in evaluation.scores.items()]
    return [*tables, *summary_tables(evaluation)]


def unused_table(used: int, unused: Sequence[Unused]) -> Table:
    rows: list[list[Cell]] = [[each.origin, each.cause] for each in unused[:MAX_LISTED]]
    title = f"Used {used:,} of {used + len(unused):,} documents"
    note = f"The first {MAX_LISTED}, of: {count_causes(unused)}." * (len(unused) > MAX_LISTED)
    return Table(title, ["Not used", "Cause"], rows, note)


def label_table(name: str, scores: Scores) -> Table:
    header = [name.capitalize(), "True", "Predicted", "Precision", "Recall", "F1"]
    labels = scores.labels.items()
    rows = [(label, r.support, r.predicted, r.precision, r.recall, r.f1) for label, r in labels]
    return Table(f"By {name}", header, rows)


def summary_tables(evaluation: Evaluation) -> list[Table]:
    rows: list[list[Cell]] = [
        [name.capitalize(), s.accuracy, *dict(s.micro).values(), *dict(s.macro).values()]
        for name, s in evaluation.scores.items()
    ]
    rates = [f"{mean}\n{rate}" for mean in ("Micro", "Macro") for rate in ("P", "R", "F1")]
    note = "In percent. Macro figures average the labels that occur in these documents."
    title = f"Overall, on {evaluation.documents:,} documents"
    tables = [Table(title, ["", "Accuracy", *rates], rows, note)]
    if measures := evaluation.measures:
        rows = [[name.replace("_", " ").capitalize(), f"{v:.3g}"] for name, v in measures.items()]
        tables.append(Table("Other measures", ["Measure", "Value"], rows))
    if evaluation.unused:
        tables.insert(0, unused_table(evaluation.used or 0, evaluation.unused))
    return tables

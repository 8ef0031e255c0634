"""The error analysis that both reports share: thresholds, calibration and confused labels."""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import count, product
from typing import Generic, TypeVar

from decisis.learning.metrics import calibration_error, rates, reliability
from decisis.reports.charts import Chart
from decisis.reports.page import Section
from decisis.reports.tables import Cell, Table

THRESHOLDS = [step / 20 for step in range(1, 20)]
PAIRS_SHOWN = MISTAKES_SHOWN = 12
CHART_WIDTH = 5.6  # inches: leaves room for a table beside it
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Outcome:
    """One document's predicted and true labels. `scores` also covers labels not predicted."""

    predicted: Set[str]
    true: Set[str]
    scores: Mapping[str, float] = field(default_factory=dict)

    @property
    def severity(self) -> float:
        """From 0 to 2: a wrong label's highest score, plus one minus a missed label's lowest."""
        wrong = (self.scores.get(name, 0) for name in self.predicted - self.true)
        missed = (1 - self.scores.get(name, 0) for name in self.true - self.predicted)
        return max(wrong, default=0) + max(missed, default=0)


class WorstItems(Generic[T]):
    """Keeps only the most severe items, so that memory does not grow with the corpus."""

    def __init__(self, limit: int = MISTAKES_SHOWN) -> None:
        self._limit, self._order = limit, count(0, -1)  # of equal severities, the earlier wins
        self._heap: list[tuple[float, int, T]] = []

    def add(self, severity: float, item: T) -> None:
        if severity > 0:
            push = heapq.heappush if len(self._heap) < self._limit else heapq.heappushpop
            push(self._heap, (severity, next(self._order), item))

    def items(self) -> list[T]:
        return [item for *_, item in sorted(self._heap, reverse=True)]


def by_threshold(outcomes: Sequence[Outcome], note: str) -> Section:
    scored = [(score, name in o.true) for o in outcomes for name, score in o.scores.items()]
    true = sum(len(o.true) for o in outcomes)
    rows = []
    for threshold in THRESHOLDS:
        right = [is_true for score, is_true in scored if score >= threshold]
        rows.append((threshold, len(right), rates(sum(right), len(right), true)))
    used = [row for row in rows if row[1]]  # precision is undefined where no label is given
    series = {
        name.capitalize(): [getattr(found, name) for *_, found in used]
        for name in ("precision", "recall", "f1")
    }
    table = Table(
        "",
        ["Threshold", "Labels given", "Precision", "Recall", "F1"],
        [[f"{at:.1f}", given, *dict(found).values()] for at, given, found in rows[1::2]],  # tenths
    )
    chart = Chart("", "Threshold", "Percent", [row[0] for row in used], series, width=CHART_WIDTH)
    return Section("Precision and recall by threshold", note, chart, [table])


def calibration(outcomes: Sequence[Outcome], title: str = "Calibration") -> Section:
    given = [(o.scores[n], n in o.true) for o in outcomes for n in o.predicted & o.scores.keys()]
    if not given:
        return Section(title, "The model gave no label.")
    scores, right = zip(*given, strict=True)
    bins = [(100 * float(s), 100 * float(r), n) for s, r, n in reliability(scores, right)]
    means, shares, _ = zip(*bins, strict=True)
    series = {"This model": shares, "Exact probabilities": means}
    return Section(
        title,
        "Of the labels given with a score of 80%, four in five should be right. The expected "
        f"calibration error is {calibration_error(scores, right):.3f}, where 0 is best.",
        Chart("", "Score, %", "Right, %", means, series, width=CHART_WIDTH),
        [Table("", ["Mean score, %", "Right, %", "Labels given"], bins)],
    )


def confusions(outcomes: Sequence[Outcome], kind: str) -> Table:
    """Pairs where one label was missed and the other wrongly given, in the same document."""
    errors = ((o.true - o.predicted, o.predicted - o.true) for o in outcomes)
    pairs = Counter(pair for missed, wrong in errors for pair in product(missed, wrong))
    support = Counter(name for o in outcomes for name in o.true)
    commonest = sorted(pairs, key=lambda pair: (-pairs[pair], pair))[:PAIRS_SHOWN]
    rows: list[list[Cell]] = [
        [true, predicted, pairs[true, predicted], 100 * pairs[true, predicted] / support[true]]
        for true, predicted in commonest
    ]
    return Table("", [f"True {kind}", "Given instead", "Times", f"% of the true {kind}"], rows)

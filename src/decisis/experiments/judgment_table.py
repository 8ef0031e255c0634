"""The judgment experiment's results, laid out as Table 2 of the paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import fmean, stdev

from decisis.experiments.judgment import Run
from decisis.experiments.runner import Result
from decisis.files import replacing
from decisis.judgment.evaluation.protocol import TEST, TRAIN, VALID, FilterReport
from decisis.judgment.settings import JudgmentSettings
from decisis.judgment.single_label import TASKS
from decisis.reports.charts import Chart
from decisis.reports.tables import Cell, Table

MEASURES = {"accuracy": "Acc.", "precision": "MP", "recall": "MR", "f1": "F1"}
MACRO = "the mean of each label's own score, over the labels that occur in the test cases"


@dataclass(frozen=True)
class PaperTable:
    runs: Mapping[str, Sequence[Run]]
    settings: JudgmentSettings
    cases: FilterReport

    def table(self, tasks: Sequence[str] = TASKS) -> Table:
        """A terminal shows one table for each task, so only the last task's table has the note."""
        columns = [(task, measure) for task in tasks for measure in MEASURES]
        rows = [[model, *(self._cell(model, *column) for column in columns)] for model in self.runs]
        return Table(
            f"Judgment prediction on {self.cases.splits[TEST].kept:,} test cases",
            ["Model", *(f"{task.capitalize()} {MEASURES[measure]}" for task, measure in columns)],
            rows,
            self._note() if TASKS[-1] in tasks else "",
        )

    def figures(self) -> Table:
        """The CSV form: one number a cell, with columns that say how the runs were made."""
        provenance = self._provenance()
        rows: list[list[Cell]] = [
            [model, task, measure, *self._mean_and_sd(model, task, measure), len(runs), *provenance]
            for model, runs in self.runs.items()
            for task in TASKS
            for measure in MEASURES
        ]
        header = "model task measure mean deviation runs segmenter collocations macro"
        return Table("", header.split(), rows)

    def chart(self) -> Chart:
        found = {m: [self._mean_and_sd(m, task, "f1") for task in TASKS] for m in self.runs}
        return Chart(
            "Macro-F1, with the standard deviation over seeds",
            "",
            "Percent",
            [task.capitalize() for task in TASKS],
            {model: [mean for mean, _ in tasks] for model, tasks in found.items()},
            kind="bars",
            errors={model: [sd or 0 for _, sd in tasks] for model, tasks in found.items()},
        )

    def save(self, folder: Path) -> None:
        Result(self.table(), self.chart()).save(folder, "judgment")
        with replacing(folder / "judgment.csv") as path:
            path.write_text(self.figures().csv(), "utf-8")

    def _mean_and_sd(self, model: str, task: str, measure: str) -> tuple[float, float | None]:
        values = [run["scores"][task][measure] for run in self.runs[model]]
        return round(fmean(values), 4), round(stdev(values), 4) if len(values) > 1 else None

    def _cell(self, model: str, task: str, measure: str) -> str:
        mean, sd = self._mean_and_sd(model, task, measure)
        return f"{mean:.1f}" if sd is None else f"{mean:.1f} ± {sd:.1f}"

    def _detail(self, name: str) -> str:
        found = {run["details"].get(name) for runs in self.runs.values() for run in runs}
        return ", ".join(sorted(filter(None, found))) or "not used"

    def _provenance(self) -> tuple[str, str, str]:
        segmenter = "as given" if self.settings.segmented else f"rjieba {version('rjieba')}"
        return segmenter, self._detail("collocations"), MACRO

    def _note(self) -> str:
        settings, seeds = self.settings, len(next(iter(self.runs.values())))
        stopping = "final model"
        if settings.patience and VALID in self.cases.splits:
            stopping = f"best epoch on the validation cases, patience {settings.patience}"
        averaging = f"mean ± standard deviation over {seeds} seeds" if seeds > 1 else "one seed"
        rule = f"minimum count {settings.min_count}" if settings.min_count else "unfiltered"
        segmenter, collocations, macro = self._provenance()
        return (
            f"In percent, {averaging}; {self.cases.splits[TRAIN].kept:,} training cases, {rule}. "
            f"Epochs: {settings.epochs}, {stopping}. Precision: {self._detail('precision')}. "
            f"Segmenter: {segmenter}. Collocations: {collocations}. "
            f"MP, MR and F1 are macro: {macro}."
        )

"""decisis evaluate"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from decisis.cli import options
from decisis.cli.inputs import read_inputs
from decisis.cli.option_groups import Flag, Values, settings_group
from decisis.cli.render.terminal import show_table
from decisis.corpus.records import Document
from decisis.errors import InputError
from decisis.judgment.settings import JudgmentOptions
from decisis.models import Model, load, require_task
from decisis.reports.evaluation import evaluation_tables
from decisis.subjects.settings import SubjectOptions


def evaluate(
    model: options.ModelPath,
    inputs: options.Inputs,
    as_json: options.Json = False,
    report: Annotated[
        Path | None,
        typer.Option(help="Also write a page with charts and mistakes.", metavar="FILE.html"),
    ] = None,
    *,
    settings: Annotated[
        Values, settings_group(SubjectOptions, max_labels=int, threshold=float, depth=int)
    ],
    law: Annotated[Values, settings_group(JudgmentOptions, law=Flag(bool, "--law/--no-law"))],
    predictions: Annotated[
        Path | None, typer.Option(help="Another system's judgments, to compare with the model's.")
    ] = None,
    contest: Annotated[
        Path | None,
        typer.Option(help="The folder with accu.txt and law.txt, for the contest's format."),
    ] = None,
    reading: options.LabelledReading,
) -> None:
    """Score a model on labelled documents or decided cases."""
    loaded, settings = load(model), settings | law
    records = read_inputs(inputs, report, reading, _label_check(loaded))
    if report and (predictions or contest or report.suffix.lower() not in (".html", ".htm")):
        cause = "Give --report a name that ends in .html, and no --predictions or --contest."
        raise InputError(cause, "bad-setting")
    if predictions:
        require_task(loaded, "judgment", "--predictions")
        _compare(loaded.pairs(records, **settings), predictions, contest, as_json)
        return
    if contest:
        cause = "--contest is for reading --predictions. The scores need no lists."
        raise InputError(cause, "bad-setting")
    if report:
        from decisis.reports import tasks

        page = tasks.report(loaded, records, **settings)
        page.save(report)
        evaluation = page.evaluation
    else:
        evaluation = loaded.evaluate(records, **settings)
    if as_json:
        print(evaluation.model_dump_json(indent=2))
    else:
        for table in evaluation_tables(evaluation):
            show_table(table)


def _compare(pairs: Iterator[Any], predictions: Path, contest: Path | None, as_json: bool) -> None:
    from decisis.judgment.evaluation.comparison import compare
    from decisis.judgment.evaluation.contest_format import ContestLists
    from decisis.reports.protocol import comparison_table

    if not predictions.exists():
        raise InputError(f"{predictions}: no such file.", "missing-file")
    comparison = compare(pairs, predictions, ContestLists.read(contest) if contest else None)
    if as_json:
        print(comparison.model_dump_json(indent=2))
    else:
        show_table(comparison_table(comparison))


def _label_check(model: Model) -> Callable[[Document], object]:
    """A function that raises for a record without labels or a judgment to score against."""
    if model.task == "subjects":
        from decisis.subjects.evaluation import require_labels

        return require_labels
    from decisis.judgment.decided import require_charges

    return require_charges

"""decisis predict"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from decisis.batch.job import Job
from decisis.batch.prediction import Written, run_job
from decisis.cli import options
from decisis.cli.messages import FLAGS
from decisis.cli.option_groups import Flag, Values, settings_group
from decisis.cli.output import emit, is_interactive
from decisis.cli.render.terminal import say
from decisis.corpus.writing.outputs import converter_for
from decisis.errors import InputError
from decisis.judgment.settings import JudgmentOptions
from decisis.models import Model
from decisis.subjects.settings import SubjectOptions

FICTIONAL = "This model was trained on fictional data and is not for real cases."

_SUBJECT_OPTIONS = settings_group(
    SubjectOptions, explain=bool, max_labels=int, threshold=float, depth=int
)
_CASE_OPTIONS = settings_group(
    JudgmentOptions,
    "Judgment",
    defendant=Flag(str, metavar="NAME"),
    charges=Flag(list[str], "--charge", "CHARGE"),
    amounts=Flag(list[str], "--amount", "NAME=NUMBER"),
    drug=Flag(str, metavar="NAME"),
    circumstances=Flag(list[str], "--circumstance", "NAME=yes|no"),
    date=Flag(str, metavar="DAY"),
    province=Flag(str, metavar="NAME"),
    age=Flag(int, metavar="YEARS"),
    provinces=Flag(Path, metavar="FILE"),
    ranges=Flag(Path, metavar="FILE"),
    statute=Flag(Path, metavar="FILE"),
    index=Flag(Path, metavar="FILE"),
    law=Flag(bool, "--law/--no-law"),
    precedents=Flag(int, metavar="N"),
)


def predict(
    model: options.ModelPath,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(help=options.INPUTS_HELP, metavar="INPUT", show_default=False),
    ] = None,
    output: options.Output = None,
    *,
    subject_options: Annotated[Values, _SUBJECT_OPTIONS],
    as_json: options.Json = False,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Work on this Ray cluster; -o is then a folder."),
    ] = None,
    contest: Annotated[
        Path | None,
        typer.Option(help="Write CAIL2018's format, by this folder's accu.txt and law.txt."),
    ] = None,
    allow_loss: options.AllowLoss = False,
    case_options: Annotated[Values, _CASE_OPTIONS],
    reading: options.TextReading,
) -> None:
    """Label decisions, or predict judgments from facts."""
    for name in case_options.keys() & {"amounts", "circumstances"}:
        case_options[name] = dict(map(_name_and_value, case_options[name]))
    job = Job(model, subject_options | case_options, reading, FLAGS.get)
    shown = is_interactive(output, as_json) and not contest
    answers = run_job(
        job,
        inputs or [],
        output,
        ray=ray,
        contest=contest,
        allow_loss=allow_loss,
        convert=None if shown else converter_for(output),
    )
    if isinstance(answers, Written):
        emit(answers.failures, show=lambda answer: None)
    elif shown:
        show_answers(job.loaded_model, answers)
    else:
        emit(answers, output)


def _name_and_value(pair: str) -> list[str]:
    if "=" not in pair:
        cause = f'"{pair}" has no value. Write money=50000 or surrender=yes.'
        raise InputError(cause, "bad-setting")
    return pair.split("=", 1)


def show_answers(model: Model, answers: Iterable[Any]) -> None:
    if model.task == "subjects":
        from decisis.cli.render.subjects import show_subjects

        emit(answers, show=show_subjects)
    else:
        from decisis.cli.render.judgment import show_judgment
        from decisis.judgment.answers import CAUTION

        say(f"{CAUTION}\n", "dim")
        emit(answers, show=show_judgment)
    if model.header.fictional:
        say(FICTIONAL, "dim")

"""Sending answers to a file, a pipe or a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from decisis.cli.messages import FLAGS
from decisis.corpus.reading.inputs import MAX_LOGGED_FAILURES
from decisis.corpus.records import Unreadable
from decisis.corpus.writing.outputs import json_line, write
from decisis.progress import log, track


def is_interactive(output: Path | None, as_json: bool) -> bool:
    return not (output or as_json) and sys.stdout.isatty()


def is_sheet(output: Path | None) -> bool:
    return output is not None and output.suffix.lower() in (".csv", ".tsv", ".xlsx")


def emit(
    answers: Iterable[Any], output: Path | None = None, show: Callable[[Any], None] | None = None
) -> None:
    """Write answers or rows to `output`, `show` them to a person, or print them as JSON Lines.

    An unreadable input gets an error row in its place, and makes the command fail at the end.
    """
    failures = 0

    def log_failures() -> Iterator[Any]:
        nonlocal failures
        for answer in answers:
            if isinstance(answer, Unreadable):
                failures += 1
                if failures <= MAX_LOGGED_FAILURES or show:
                    log.error("%s", answer.problem)
            yield answer

    if output:
        write(map(_row, track(log_failures(), "Working")), output)
    elif show is None:
        sys.stdout.writelines(json_line(_row(answer)) for answer in log_failures())
    else:
        for answer in log_failures():
            if not isinstance(answer, Unreadable):
                show(answer)
    exit_if_any_failed(failures)


def exit_if_any_failed(failures: int, status: int = 1) -> None:
    if failures:
        log.error("%d of the inputs could not be read; the rest are done.", failures)
        raise typer.Exit(status)


def _row(answer: Any) -> Any:
    if isinstance(answer, Unreadable):
        return answer.to_dict(FLAGS.get)
    return answer if isinstance(answer, dict | str) else answer.to_dict()

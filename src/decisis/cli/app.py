"""The `decisis` command."""

import gc
import logging
import os
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Annotated

import typer

from decisis import __version__
from decisis.cli.checked_command import CheckedCommand
from decisis.cli.help import PlainHelpGroup
from decisis.cli.messages import MessageHandler, announcing_compilation
from decisis.cli.option_groups import expand_groups
from decisis.cli.start_up import tune_process
from decisis.errors import DecisisError

# `decisis predict` is the function predict in predict.py. `decisis train subjects` is
# train_subjects in train/subjects.py, and the docstring of the package train is the group's help.
COMMANDS = (
    "demo",
    "predict",
    "evaluate",
    "extract",
    "index",
    "search",
    "similar",
    "withdraw",
    "restore",
    "serve",
    "token",
    "info",
)
GROUPS = {
    "taxonomy": ("import", "export", "draft", "starter", "check", "adopt"),
    "train": ("subjects", "judgment"),
    "experiment": ("subjects", "judgment"),
    "review": ("queue", "status", "labels", "export", "import", "withdraw"),
}


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"decisis {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Subject labels for court decisions, and judgment prediction for Chinese criminal cases."""


def build(first_word: str = "", second_word: str = "") -> typer.Typer:
    """The application. Given its first words, only that command is imported, to start quickly."""
    app = typer.Typer(
        cls=PlainHelpGroup,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_root)
    known = (*COMMANDS, *GROUPS)
    for word in [first_word] if first_word in known else known:
        if word in COMMANDS:
            _add_command(app, word)
            continue
        group = typer.Typer(
            cls=PlainHelpGroup,
            no_args_is_help=True,
            help=import_module(f"decisis.cli.{word}").__doc__,
        )
        app.add_typer(group, name=word)
        is_named = word == first_word and second_word in GROUPS[word]
        for name in [second_word] if is_named else GROUPS[word]:
            _add_command(group, word, name)
    return app


def _add_command(app: typer.Typer, *words: str) -> None:
    suffix = "_" if iskeyword(words[-1]) else ""  # review/import_.py
    function = getattr(import_module(f"decisis.cli.{'.'.join(words)}{suffix}"), "_".join(words))
    app.command(words[-1], cls=CheckedCommand)(expand_groups(function))


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:  # run as a program
        tune_process()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    log = logging.getLogger("decisis")
    log.handlers, log.propagate = [MessageHandler()], False
    log.setLevel(logging.INFO)
    try:
        app = build(*(sys.argv[1:] if arguments is None else arguments)[:2])
        if arguments is None:
            gc.freeze()  # the modules hold no garbage, so the collector need not scan them
        with announcing_compilation():
            app(arguments, prog_name="decisis")  # given None, it expands wildcards on Windows
    except DecisisError as error:
        log.error("Error: %s", error)
        sys.exit(1)
    except MemoryError:
        sys.exit("Error: out of memory. Split the input, or set DECISIS_THREADS=1 to use less.")
    except BrokenPipeError:  # a reader such as `head` has closed the pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)

"""The arguments and options that the taxonomy commands share."""

from pathlib import Path
from typing import Annotated

import typer

from decisis.errors import InputError

File = Annotated[
    Path, typer.Argument(help="A taxonomy or vocabulary.", metavar="FILE", show_default=False)
]
NewFile = Annotated[Path, typer.Option("--output", "-o", help="The YAML file to write.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def refuse_existing(output: Path, force: bool) -> None:
    if output.exists() and not force:
        cause = f"{output} exists and may hold edits. Choose another name, or add --force."
        raise InputError(cause, "would-overwrite")

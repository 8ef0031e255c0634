"""decisis restore"""

from pathlib import Path
from typing import Annotated

import typer

import decisis.workspace
from decisis.cli.render.terminal import say
from decisis.cli.withdraw import Database, Stores, Workspace, stores_elsewhere


def restore(
    identifiers: Annotated[
        list[str], typer.Argument(help="The ids that they were withdrawn by.", metavar="ID...")
    ],
    workspace: Workspace = Path(),
    stores: Stores = None,
    database: Database = None,
) -> None:
    """Let withdrawn decisions in again."""
    decisis.workspace.restore(
        *identifiers, workspace=workspace, stores=stores_elsewhere(stores, database)
    )
    say("Restored. Each store takes them back when it is next updated.")

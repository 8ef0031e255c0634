"""decisis restore"""

from pathlib import Path
from typing import Annotated

import typer

from decisis import workspace as stores_of
from decisis.cli.render.terminal import say
from decisis.cli.withdraw import Database, Stores, Workspace


def restore(
    identifiers: Annotated[
        list[str], typer.Argument(help="The ids that they were withdrawn by.", metavar="ID...")
    ],
    workspace: Workspace = Path(),
    stores: Stores = None,
    database: Database = None,
) -> None:
    """Let withdrawn decisions in again."""
    others = [*(stores or ()), *filter(None, [database])]
    stores_of.restore(*identifiers, workspace=workspace, stores=others)
    say("Restored. Each store takes them back when it is next updated.")

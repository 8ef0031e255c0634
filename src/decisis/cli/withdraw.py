"""decisis withdraw"""

from pathlib import Path
from typing import Annotated

import typer

import decisis.workspace
from decisis.archive.ledger import Ledger
from decisis.cli.render.terminal import say
from decisis.cli.review.database import DATABASE_VARIABLE

Workspace = Annotated[Path, typer.Option(help="The folder that holds the stores.")]
Stores = Annotated[
    list[str] | None,
    typer.Option("--store", help="An index, review database or output elsewhere; repeatable."),
]
Database = Annotated[
    str | None,
    typer.Option(
        help="A review database elsewhere, such as PostgreSQL's.", envvar=DATABASE_VARIABLE
    ),
]


def stores_elsewhere(stores: Stores, database: Database) -> list[str]:
    return [*(stores or ()), *filter(None, [database])]


def withdraw(
    identifiers: Annotated[
        list[str] | None, typer.Argument(help="Without any, list the withdrawn.", metavar="[ID]...")
    ] = None,
    workspace: Workspace = Path(),
    stores: Stores = None,
    database: Database = None,
    id_in: Annotated[
        str | None, typer.Option(help="The store whose ids are meant.", metavar="STORE")
    ] = None,
) -> None:
    """Erase decisions from every index, review and daily output, and keep them out."""
    if not identifiers:
        for identifier, at in reversed(Ledger(workspace).times().items()):
            say(f"{at}  {identifier}")
        return
    erased = decisis.workspace.withdraw(
        *identifiers, workspace=workspace, stores=stores_elsewhere(stores, database), id_in=id_in
    )
    for store, count in erased.items():
        say(f"{store}: {count:,} erased.")
    say("Withdrawn, under any id or path, until `decisis restore`. Your own files are untouched.")

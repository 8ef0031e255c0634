"""decisis index"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from decisis.archive.writing import Outcome
from decisis.cli import options
from decisis.cli.render.terminal import say, show_table
from decisis.cli.review.database import DATABASE_VARIABLE, open_database
from decisis.errors import InputError
from decisis.models import load
from decisis.progress import log
from decisis.reports.tables import Table
from decisis.similar.index import Index
from decisis.stores import stores_in


def index(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The index file to make or bring up to date.")
    ],
    inputs: Annotated[
        list[str] | None, typer.Argument(help=options.INPUTS_HELP, metavar="[INPUT]...")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(help="A subject model, to label documents that have no labels.")
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(help="Withdraw this id from this index alone.", metavar="ID")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let inputs replace other files' documents by id.")
    ] = False,
    language: Annotated[
        str | None, typer.Option(help="The language of a new index. Detected unless given.")
    ] = None,
    review: Annotated[
        str | None,
        typer.Option(
            help="Take editors' labels from this review database, not from those beside the index.",
            envvar=DATABASE_VARIABLE,
        ),
    ] = None,
    allow_loss: options.AllowLoss = False,
    *,
    reading: options.LabelledReading,
) -> None:
    """Index decisions or cases for `search` and `similar`. Run it again to update the index."""
    archive = Index(output, language=language)
    outcome = Outcome()
    if inputs:
        labeller = load(model) if model else None
        outcome = archive.update(
            *inputs, model=labeller, replace=replace, allow_loss=allow_loss, **asdict(reading)
        )
    elif model:
        cause = "Name the files or folders whose documents the model is to label."
        raise InputError(cause, "bad-setting")
    for failure in outcome.failures:
        log.error("%s", failure.problem)
    if remove:
        archive.remove(*remove)
    for location in [review] if review else stores_in(output.parent, "review") if inputs else ():
        with open_database(str(location)) as database:
            from decisis.review.publishing import publish_verdicts

            publish_verdicts(database, [archive])
    if not (inputs or remove):
        show_table(Table("By label", ["Label", "Documents"], list(archive.counts().items())))
    changes = {
        "added": outcome.added,
        "replaced": outcome.replaced,
        "withdrawn": outcome.withdrawn,
        "removed": len(set(remove or ())),
        "kept out as withdrawn": outcome.kept_out,
        "failed": len(outcome.failures),
    }
    listed = ", ".join(f"{count:,} {what}" for what, count in changes.items() if count)
    say(f"{output} holds {len(archive):,} documents ({listed or 'no change'}).")
    if outcome.failures and not reading.skip_bad:
        raise typer.Exit(1)

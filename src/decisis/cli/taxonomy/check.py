"""decisis taxonomy check"""

from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.inputs import read_inputs
from decisis.cli.render.terminal import say, show_table
from decisis.cli.taxonomy.options import File
from decisis.reports.taxonomy import UNMATCHED_SHOWN, check_summary, check_tables
from decisis.subjects.taxonomy.checking import check_taxonomy
from decisis.subjects.taxonomy.file import read_taxonomy


def taxonomy_check(
    file: File,
    inputs: options.Inputs,
    unmatched: Annotated[
        int, typer.Option(min=0, help="How many unmatched phrases to show.")
    ] = UNMATCHED_SHOWN,
    *,
    reading: options.LabelledReading,
) -> None:
    """Show what a taxonomy's rules and filter do to an archive, and propose filter terms."""
    check = check_taxonomy(read_taxonomy(file), read_inputs(inputs, None, reading))
    for table in check_tables(check, unmatched):
        show_table(table)
    say(check_summary(check))

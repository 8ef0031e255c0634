"""decisis taxonomy import"""

from pathlib import Path
from typing import Annotated

import typer

from decisis.cli.render.terminal import say
from decisis.cli.taxonomy.options import Force, NewFile, refuse_existing
from decisis.corpus.writing.overwriting import refuse_overwriting
from decisis.reports.taxonomy import taxonomy_summary
from decisis.subjects.taxonomy.file import read_taxonomy, write_taxonomy


def taxonomy_import(
    file: Annotated[
        Path,
        typer.Argument(
            help="SKOS, a table, Annif's TSV, or a list of names.",
            metavar="FILE",
            show_default=False,
        ),
    ],
    output: NewFile,
    language: Annotated[
        str | None, typer.Option(help="The language of the names, where there are several.")
    ] = None,
    force: Force = False,
) -> None:
    """Make a taxonomy file from your own vocabulary."""
    refuse_overwriting(output, [file])
    refuse_existing(output, force)
    taxonomy = read_taxonomy(file, language)
    write_taxonomy(taxonomy, output)
    say(f"Wrote {output}: {taxonomy_summary(taxonomy)}")

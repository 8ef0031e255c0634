"""decisis taxonomy export"""

from pathlib import Path
from typing import Annotated

import typer

from decisis.cli.taxonomy.import_ import taxonomy_import
from decisis.cli.taxonomy.options import File, Force


def taxonomy_export(
    file: File,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .ttl, .rdf, .csv, .xlsx, .tsv or .txt file.")
    ],
    force: Force = False,
) -> None:
    """Write a taxonomy as SKOS, a table, Annif's TSV, or a list of names."""
    taxonomy_import(file, output, force=force)

"""decisis extract"""

from collections.abc import Sequence
from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.output import emit, is_interactive
from decisis.cli.render.extraction import show_extraction
from decisis.corpus.records import Unreadable
from decisis.extraction import Extraction, extract_each
from decisis.languages.catalogue import SUPPORTED

SHEETS = (".csv", ".tsv", ".xlsx")


def extract(
    inputs: options.Inputs,
    output: options.Output = None,
    language: Annotated[
        str | None,
        typer.Option(help=f"One of {', '.join(SUPPORTED)}.", show_default="each document's own"),
    ] = None,
    as_json: options.Json = False,
    *,
    reading: options.TextReading,
) -> None:
    """Find law references, quantities, circumstances, the subject and a judgment's outcome.

    For whole Chinese judgments, a .csv or .xlsx output has a row for each defendant.
    """
    found = extract_each(options.read_inputs(inputs, output, reading), language)
    if output and output.suffix.lower() in SHEETS:
        emit((row for each in found for row in _rows(each)), output)
    else:
        emit(found, output, show_extraction if is_interactive(output, as_json) else None)


def _rows(found: Extraction | Unreadable) -> Sequence[object]:
    return [found] if isinstance(found, Unreadable) else found.to_rows()

"""decisis extract"""

from functools import partial
from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.inputs import read_inputs
from decisis.cli.output import emit, is_interactive, is_sheet
from decisis.cli.render.extraction import show_extraction
from decisis.corpus.records import Unreadable
from decisis.corpus.writing.outputs import converter_for
from decisis.extraction import Extraction, extract_each
from decisis.languages.catalogue import SUPPORTED
from decisis.parallel.limits import workers_repaid
from decisis.parallel.processes import NOTHING, fork_workers

BYTES_FOR_WORKER = 500_000  # of input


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
    fork_workers(NOTHING, workers_repaid(inputs, BYTES_FOR_WORKER))
    extracted = partial(extract_each, read_inputs(inputs, output, reading), language)
    if is_sheet(output):
        found = extracted(Extraction.to_rows)
        emit((row for f in found for row in ([f] if isinstance(f, Unreadable) else f)), output)
    elif is_interactive(output, as_json):
        emit(extracted(), show=show_extraction)
    else:
        emit(extracted(converter_for(output)), output)

"""decisis similar"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.filters import FILTERS, check_filters
from decisis.cli.inputs import read_inputs
from decisis.cli.option_groups import Values, settings_group
from decisis.cli.output import emit, is_interactive, is_sheet
from decisis.cli.render.matches import show_matches
from decisis.corpus.records import Unreadable
from decisis.models import load
from decisis.similar.entries import Matches, Search
from decisis.similar.index import Index


def similar(
    index: Annotated[Path, typer.Argument(help="An index file.", metavar="INDEX")],
    inputs: options.Inputs,
    output: options.Output = None,
    *,
    search: Annotated[Values, settings_group(Search, top=int, **FILTERS)],
    model: Annotated[
        Path | None, typer.Option(help="A subject model, to help tell what the text is about.")
    ] = None,
    as_json: options.Json = False,
    reading: options.TextReading,
) -> None:
    """Find the indexed decisions or cases that are nearest to each input."""
    records = read_inputs(inputs, output, reading)
    archive = Index.open(index)
    check_filters(archive, search)
    found = archive.stream(records, model=load(model) if model else None, **search)
    if is_sheet(output):
        emit((row for answer in found for row in _rows(answer)), output)
    else:
        emit(found, output, show_matches if is_interactive(output, as_json) else None)


def _rows(answer: Matches | Unreadable) -> Sequence[object]:
    """In a spreadsheet, each match has a row of its own."""
    if isinstance(answer, Unreadable):
        return [answer]
    own = answer.to_dict()
    matches = enumerate(own.pop("similar"), 1)
    return [own | {"rank": rank, "match": match} for rank, match in matches] or [own]

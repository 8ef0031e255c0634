"""decisis search"""

from pathlib import Path
from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.filters import FILTERS, check_filters
from decisis.cli.option_groups import Values, settings_group
from decisis.cli.output import emit, is_interactive
from decisis.cli.render.matches import show_listing
from decisis.similar.entries import Paging
from decisis.similar.full_text import without_quotes
from decisis.similar.index import QUERY_HELP, Index


def search(
    index: Annotated[Path, typer.Argument(help="An index file.", metavar="INDEX")],
    query: Annotated[list[str] | None, typer.Argument(help=QUERY_HELP, metavar="[QUERY]")] = None,
    output: options.Output = None,
    *,
    phrases: Annotated[
        list[str] | None,
        typer.Option("--phrase", help="An exact phrase, as if in quotation marks; repeatable."),
    ] = None,
    paging: Annotated[Values, settings_group(Paging, **FILTERS, offset=int, limit=int)],
    as_json: options.Json = False,
) -> None:
    """Search an index. Without a query, list the decisions that pass the filters."""
    archive = Index.open(index)
    quoted = (f'"{phrase}"' for phrase in map(without_quotes, phrases or ()))
    listing = archive.search(" ".join([*(query or ()), *quoted]), **paging)
    if not listing.total:
        check_filters(archive, paging)
    if output:
        emit(listing.entries, output)
    elif is_interactive(output, as_json):
        show_listing(listing, paging.get("offset", 0))
    else:
        emit([listing.model_dump(mode="json", exclude_unset=True)])

"""Finding the header in the cells of a CSV file or worksheet, and naming each row's values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from decisis.corpus.formats import Layout, Rows
from decisis.corpus.reading.columns import field_name
from decisis.corpus.reading.decoding import EMPTY
from decisis.errors import InputError

HEADER_DEPTH = 30  # non-blank rows searched for the header, as a title may come first

Cells = Sequence[object]
Grid = Iterator[tuple[str, Cells | InputError]]


def is_blank(cell: object) -> bool:
    return isinstance(cell, str) and (not cell or cell.isspace())


def header_score(cells: Cells | InputError, layout: Layout) -> int:
    """How many known columns a row names; 0 if it lacks the required one."""
    names = set() if isinstance(cells, InputError) else set(map(cell_name, cells))
    return 0 if names.isdisjoint(layout.required) else len(names & layout.known)


def cell_name(cell: object) -> str:
    """The column that it would name in a header. It is cut, so that no long text is cached."""
    return field_name(str(cell)[:200])


def split_header(grid: Grid, layout: Layout) -> tuple[Cells | None, Grid]:
    """The header and the non-blank rows below it; without a header, None and all such rows."""
    filled = (r for r in grid if isinstance(r[1], InputError) or not all(map(is_blank, r[1])))
    top = list(islice(filled, HEADER_DEPTH))
    scores = [header_score(cells, layout) for _, cells in top]
    if not any(scores):
        return None, chain(top, filled)
    at = scores.index(max(scores))
    return top[at][1], chain(top[at + 1 :], filled)  # type: ignore[return-value]


def named_rows(header: Cells | None, body: Grid, layout: Layout, *, ragged: bool = False) -> Rows:
    """Without a header the first row is used, so that errors can list the columns found.

    With `ragged`, rows may be shorter or longer than the header, as a worksheet's are.
    """
    if header is None:
        top = list(islice(body, 2))
        first = top[0][1] if top else InputError(EMPTY)
        if isinstance(first, InputError):
            raise first
        header, body, ragged = first, chain(top[1:] or top, body), True
    names = list(map(cell_name, header))
    for name, count in Counter(names).items():
        if count > 1 and name in layout.known:
            cause = f'has {count} columns named "{name}". Rename all but one.'
            raise InputError(cause, "damaged-file")
    width = max((at for at, name in enumerate(names, 1) if name), default=0)
    for place, cells in body:
        if isinstance(cells, InputError):
            yield place, cells
        elif not ragged and (len(cells) < width or not all(map(is_blank, cells[len(names) :]))):
            cause = f"has {len(cells)} cells under a header of {width}."
            remedy = "Put text with separators or line breaks in quotes."
            yield place, InputError(f"{cause} {remedy}", "damaged-file")
        elif cells != header or not header_score(header, layout):  # skips a repeated header
            row = {name: cells[at] if at < len(cells) else "" for at, name in enumerate(names)}
            # A blank text counts as missing, or a row of totals would pass for a document.
            yield place, row | {name: None for name in layout.required if is_blank(row.get(name))}

"""Rewriting a text while keeping each character's offset in the original."""

import re
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from decisis.text.normalising import Normalised, Span, normalise

Edit = tuple[int, int, str]  # a start, an end and a replacement

# White space, unless it separates two Latin words or numbers.
_GAP = re.compile("[ \t\n\r](?:(?<![!-~].)|(?![ \t\n\r]*[0-9A-Za-z]))[ \t\n\r]*")


def tidy(given: str) -> list[Normalised]:
    """Normalise Chinese text and remove its line wrapping. Gives those rewritings, last first."""
    normalised = normalise(given)
    gaps = [(*gap.span(), "") for gap in _GAP.finditer(normalised.text)]
    return [rewrite(normalised.text, gaps), normalised] if gaps else [normalised]


def rewrite(text: str, edits: list[Edit]) -> Normalised:
    """`edits` are in order."""
    pieces: list[str] = []
    done = 0
    for start, end, new in edits:
        pieces += (text[done:start], new)
        done = end
    bounds = list(accumulate(map(len, pieces)))
    pieces.append(text[done:])
    return Normalised("".join(pieces), bounds[::2], bounds[1::2], [edit[:2] for edit in edits])


def span_before(edits: list[Normalised], start: int, end: int) -> Span:
    """Where a span of the text after `edits`, which are last first, stood before them."""
    for edit in edits:
        start, end = edit.span(start, end)
    return start, end


def starts_before(edits: list[Normalised], starts: NDArray[np.int64]) -> NDArray[np.int64]:
    """The starts that `span_before` gives, for many at once."""
    for edit in edits:
        if edit.starts:
            last = np.searchsorted(edit.starts, starts, "right")  # 0 is before the first change
            before, after = np.array([(0, 0), *edit.originals]).T[:, last]
            beyond = starts - np.array([0, *edit.ends])[last]
            starts = np.where(beyond < 0, before, after + beyond)
    return starts

"""Expanding a range of provisions: 208-210, 5:5-5:7, 77/A-77/C, (a)-(c), XV-XVII."""

import re

MAX_RANGE = 50  # a wider range gives only its ends, so that it cannot swamp the other features

_PREFIX_AND_COUNTER = re.compile(r"(.*?)([0-9]+|(?<![A-Za-z])[A-Za-z])")
ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth"]
ROMAN = [
    tens + ones
    for tens in ("", "X", "XX", "XXX", "XL", "L")
    for ones in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
]


def range_after(first: str, last: str) -> list[str]:
    """The numbers after `first`, up to and including `last`."""
    if first in ROMAN and last in ROMAN:
        return [*ROMAN[ROMAN.index(first) + 1 : ROMAN.index(last)], last]
    low, high = _PREFIX_AND_COUNTER.fullmatch(first), _PREFIX_AND_COUNTER.fullmatch(last)
    if not low or not high or low[1] != high[1] or low[2].isdigit() != high[2].isdigit():
        return [last]
    to_int, to_text = (int, str) if low[2].isdigit() else (ord, chr)
    between = range(to_int(low[2]) + 1, to_int(high[2]))
    if between.stop - between.start >= MAX_RANGE:
        return [last]
    return [*(low[1] + to_text(n) for n in between), last]

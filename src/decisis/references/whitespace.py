"""Undoing the layout of print, its indentation and wrapped lines, before a text is scanned."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from decisis.text.characters import code_points, text_of

MIN_LINE, MAX_LINE = 50, 130  # characters in a full line of print

_SPACE, _NEWLINE, _HYPHEN, _COMMA, _ZERO, _NINE, _A, _Z = map(ord, " \n-,09az")
_FIRST_ACCENTED, _LAST_ACCENTED = map(ord, "ßž")


def join_wrapped_lines(text: str, points: NDArray[np.uint32]) -> str:
    """Make a space of each line break within a sentence, so that the others end a block."""
    if not len(breaks := _wraps(points, np.flatnonzero(points[:-1] == _NEWLINE))):
        return text
    points = points.copy()
    points[breaks] = _SPACE
    return text_of(points)


def collapse_whitespace(text: str) -> tuple[str, NDArray[np.uint32], NDArray[np.int32] | None]:
    """Replace each run of whitespace by its line breaks or, if it has none, its first character.

    A word or number that is broken at a hyphen at the end of a line is joined again. Patterns then
    need not allow for indentation or justified text.
    Returns the new text, its code points, and each one's original offset (None if nothing moved).
    """
    text = text.replace("\xa0", " ")
    points = code_points(text)
    if not _has_runs(points):
        return text, points, None
    points, origins = _collapse(points)
    return text_of(points), points, origins


@njit(cache=True, nogil=True)
def _has_runs(points: NDArray[np.uint32]) -> bool:
    """Written without branches, so that the compiler can vectorise it."""
    found, following = False, points[1:]
    for i in range(len(following)):
        first, second = points[i], following[i]
        found |= (max(first, second) <= _SPACE) & ((first != _NEWLINE) | (second != _NEWLINE))
        found |= (first == _HYPHEN) & (second == _NEWLINE)
    return found


@njit(cache=True, nogil=True)
def _collapse(points: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    kept, origins = np.empty_like(points), np.empty(len(points), np.int32)
    n, last = np.uint64(0), np.uint32(ord("."))
    for i, point in enumerate(points):
        if point <= _SPACE and last <= _SPACE:
            if point != _NEWLINE:
                continue
            if last != _NEWLINE:
                n -= np.uint64(1)  # the line break replaces the space before it
        elif last == _NEWLINE and n > 2 and kept[n - np.uint64(2)] == _HYPHEN:
            before = kept[n - np.uint64(3)]
            if _is_small_letter(before) and _is_small_letter(point):
                n -= np.uint64(2)
            elif before > _SPACE and _ZERO <= point <= _NINE:
                n -= np.uint64(1)
        kept[n], origins[n], last = point, i, point
        n += np.uint64(1)
    return kept[:n], origins[:n]


@njit(cache=True, nogil=True)
def _wraps(points: NDArray[np.uint32], line_ends: NDArray[np.intp]) -> NDArray[np.int32]:
    """The breaks between two words, where the line is too long to be a heading."""
    breaks, n, line_start = np.empty(len(points) // MIN_LINE + 1, np.int32), 0, 0
    for i in line_ends:
        if MIN_LINE <= i - line_start <= MAX_LINE:
            before, after = points[i - 1], points[i + 1] | _SPACE  # in lower case, if a letter
            breaks[n] = i
            n += (_is_small_letter(before) or before == _COMMA) and _A <= after <= _Z
        line_start = i + 1
    return breaks[:n]


@njit(inline="always")
def _is_small_letter(point: int) -> bool:
    return _A <= point <= _Z or _FIRST_ACCENTED <= point <= _LAST_ACCENTED

"""A fast search for cues, such as "Act" or "§", so that patterns run only near a citation."""

import string
import sys
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from decisis.text.characters import INVISIBLE, code_points

# The search reads each character as a one-byte symbol. Those from _LETTER up are letters.
_SPACE, _SECTION_SIGN, _DIGIT, _LETTER = map(ord, " #0?")
_UNNORMALISED = 0x80  # the symbol of a character that normalising would change
# Combining accents, narrow spaces, Roman numeral signs, ligatures and full-width forms.
_UNNORMALISED_RANGES = [(0x300, 0x36F), (0x2000, 0x200A), (0x202F, 0x202F), (0x2160, 0x217F)]
_UNNORMALISED_RANGES += [(0xFB00, 0xFB06), (0xFF01, 0xFF5E)]
_NO_CUE, _CUE, _MARK = range(3)
_MAX_WORD_LENGTH = 20  # characters
_SPACES, _LAST_TWO = np.uint64(0x2020202020202020), np.uint64(0xFFFF)
_MULTIPLIER, _FILTER_BITS = np.uint64(0x9E3779B1 << 32), 15  # hashes the last four symbols


@cache
def _symbols() -> NDArray[np.uint8]:
    """Each code point's symbol. Digits share one, as do accented letters, and most punctuation."""
    symbols = np.full(sys.maxunicode + 1, _SPACE, np.uint8)
    symbols[0xC0:0x2000] = _LETTER
    symbols[code_points(string.ascii_letters)] = code_points(string.ascii_letters)
    symbols[code_points(string.digits)] = _DIGIT
    symbols[code_points("$'’§")] = code_points("$''#")
    for first, last in _UNNORMALISED_RANGES:
        symbols[first : last + 1] = _UNNORMALISED
    symbols[code_points(INVISIBLE)] = _UNNORMALISED
    return symbols


class Found(NamedTuple):
    offsets: list[int]  # where each cue's last word starts
    marks: list[int]  # likewise
    unnormalised: bool  # normalising might reveal more cues


class Cues:
    """Strings of three to eight characters, where "0" is any digit and " " a space or punctuation.

    "§" is always a cue. A cue does not count where it is the end of an `unless` string.
    `marks` are found in the same pass, and listed apart.
    """

    def __init__(
        self, cues: Iterable[str], unless: Iterable[str] = (), marks: Iterable[str] = ()
    ) -> None:
        self._cues = dict.fromkeys(marks, _MARK) | dict.fromkeys(unless, _NO_CUE)
        self._cues |= dict.fromkeys(cues, _CUE)

    def find(self, points: NDArray[np.uint32]) -> Found:
        offsets, marks, unnormalised = _scan(points, _symbols(), *self._tables)
        return Found(offsets.tolist(), marks.tolist(), unnormalised)

    @cached_property
    def _tables(self) -> tuple[NDArray[Any], ...]:
        """A hash filter of the cues' endings, then the cues as integers, grouped by ending."""
        encoded = [_symbols()[code_points(cue)].tobytes() for cue in self._cues]
        values = np.array([int.from_bytes(cue) for cue in encoded], np.uint64)
        masks = np.array([256 ** len(cue) - 1 for cue in encoded], np.uint64)
        # The filter reads four symbols, so a cue of three is entered after every possible symbol.
        short = values[masks < 1 << 24, None] | np.arange(_SPACE, ord("{"), dtype=np.uint64) << 24
        may_match = np.zeros(1 << _FILTER_BITS, np.bool_)
        may_match[np.append(values, short) * _MULTIPLIER >> 64 - _FILTER_BITS] = True
        order = np.argsort(values & _LAST_TWO, kind="stable")
        groups = np.searchsorted(values[order] & _LAST_TWO, np.arange(_LAST_TWO + 2, dtype="u8"))
        kinds = np.array([*self._cues.values()], np.uint8)
        return may_match, groups, values[order], masks[order], kinds[order]


@njit(cache=True, nogil=True)
def _scan(
    points: NDArray[np.uint32],
    symbols: NDArray[np.uint8],
    may_match: NDArray[np.bool_],
    groups: NDArray[np.int64],
    values: NDArray[np.uint64],
    masks: NDArray[np.uint64],
    kinds: NDArray[np.uint8],
) -> tuple[NDArray[np.int32], NDArray[np.int32], bool]:
    """`recent` packs the last eight symbols. The filter rules out most offsets in one look-up."""
    offsets, marks = np.empty(2 * len(points) + 2, np.int32).reshape(2, -1)
    n, marked, recent, seen = 0, 0, _SPACES, np.uint64(0)
    for i in range(len(points)):
        symbol = np.uint64(symbols[points[i]])
        recent = recent << np.uint64(8) | symbol
        seen |= symbol
        if symbol == _SECTION_SIGN:
            offsets[n] = i
            n += 1
        if may_match[recent * _MULTIPLIER >> np.uint64(64 - _FILTER_BITS)]:
            ending = np.int64(recent & _LAST_TWO)
            for cue in range(groups[ending], groups[ending + 1]):
                if recent & masks[cue] == values[cue]:
                    offsets[n] = marks[marked] = _last_word_start(points, symbols, i)
                    n += kinds[cue] == _CUE
                    marked += kinds[cue] == _MARK
                    break
    return offsets[:n], marks[:marked], bool(seen & np.uint64(_UNNORMALISED))


@njit(inline="always")
def _last_word_start(points: NDArray[np.uint32], symbols: NDArray[np.uint8], at: int) -> int:
    earliest = max(0, at - _MAX_WORD_LENGTH)
    while at > earliest and symbols[points[at]] < _LETTER:
        at -= 1
    while at > earliest and symbols[points[at - 1]] >= _LETTER:
        at -= 1
    return at

"""The characters that n-grams are counted over, with a placeholder for every number.

Amounts then reach the sentence only as numeric features, whose effect is kept monotone.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np
from numba import njit
from numpy.typing import NDArray

from decisis.judgment.facts.reading import AMOUNTS, Facts
from decisis.text.characters import code_points
from decisis.text.counts import Counts, count_hashes
from decisis.text.normalising import Span

_ZERO, _NINE, _CROSS, _SPACE = map(ord, "09× ")
# Placeholders lie above Unicode: one for a circumstance, one for each unit and one for the rest.
_PLACEHOLDER = 0x110000
_UNITS = {unit: _PLACEHOLDER + 2 + i for i, unit in enumerate(dict.fromkeys(AMOUNTS.values()))}


@dataclass(frozen=True)
class Characters:
    """Case `i` has the symbols at `bounds[i]:bounds[i + 1]`; `offsets` index its text."""

    symbols: NDArray[np.uint32]
    offsets: NDArray[np.int64]
    bounds: NDArray[np.int64]

    @classmethod
    def of(cls, cases: Sequence[Facts], circumstances: bool = True) -> "Characters":
        """Without `circumstances`, their mentions get a placeholder too."""
        texts = [facts.text for facts in cases]
        spans: list[int] = []
        for facts, at in zip(cases, accumulate(map(len, texts), initial=0), strict=False):
            for found in facts.scanned:
                spans += at + found.start, at + found.end, _UNITS.get(found.unit, _PLACEHOLDER + 1)
            for mention in () if circumstances else facts.mentions:
                spans += at + mention.start, at + mention.end, _PLACEHOLDER
        return cls.of_texts(texts, spans)

    @classmethod
    def of_texts(cls, texts: Sequence[str], spans: Sequence[int] = ()) -> "Characters":
        """`spans` hold a start and an end in the joined texts, and a placeholder, for each."""
        limits = np.cumsum([0, *map(len, texts)], dtype=np.int64)
        points = code_points("".join(texts))
        return cls(*_substitute(points.copy(), limits, np.array(spans, np.int64).reshape(-1, 3)))

    def within(self, spans: Sequence[Sequence[Span]]) -> "Characters":
        """Only the symbols in each case's `spans`, which are in order and do not overlap."""
        kept = np.zeros(len(self.symbols), bool)
        for own, (first, last) in zip(spans, pairwise(self.bounds.tolist()), strict=True):
            if own:
                kept[first:last] = (
                    np.searchsorted(np.ravel(own), self.offsets[first:last], "right") % 2
                )
        places = np.flatnonzero(kept)
        return Characters(
            self.symbols[places], self.offsets[places], places.searchsorted(self.bounds)
        )

    def shifted(self, steps: Sequence[int]) -> "Characters":
        """With each case's step added to its symbols."""
        added = np.repeat(np.array(steps, np.uint32), np.diff(self.bounds))
        return replace(self, symbols=self.symbols + added)

    @classmethod
    def joined(cls, parts: Sequence["Characters"]) -> "Characters":
        """Each case has the symbols that it has in the `parts`, one part after another."""
        cases = [np.repeat(np.arange(len(p.bounds) - 1), np.diff(p.bounds)) for p in parts]
        order = np.argsort(np.concatenate(cases), kind="stable")
        return cls(
            np.concatenate([part.symbols for part in parts])[order],
            np.concatenate([part.offsets for part in parts])[order],
            np.sum([part.bounds for part in parts], axis=0),
        )

    def counts(self, longest: int) -> Counts:
        return count_hashes(self.symbols.astype(np.uint64), self.bounds, longest)

    def where(self, kept: NDArray[np.bool_]) -> "Characters":
        """With only the symbols that are `kept`, and without offsets."""
        bounds = np.concatenate([[0], kept.cumsum()])[self.bounds]
        return Characters(self.symbols[kept], np.zeros(0, np.int64), bounds)

    def of_cases(self, kept: NDArray[np.bool_]) -> "Characters":
        """With only the cases that are `kept`, and without offsets."""
        own = self.where(np.repeat(kept, np.diff(self.bounds)))
        return replace(own, bounds=own.bounds[np.append(True, kept)])

    def texts(self) -> list[str]:
        """With a zero for each placeholder."""
        plain = np.where(self.symbols < _PLACEHOLDER, self.symbols, _ZERO)
        joined = plain.tobytes().decode("utf-32-le", "replace")
        return [joined[start:end] for start, end in pairwise(self.bounds.tolist())]


@njit(cache=True, nogil=True)
def _substitute(
    points: NDArray[np.uint32], limits: NDArray[np.int64], spans: NDArray[np.int64]
) -> tuple[NDArray[np.uint32], NDArray[np.int64], NDArray[np.int64]]:
    """`spans` have a start, an end and a placeholder. Spaces go, and a run becomes one symbol."""
    for start, end, placeholder in spans:
        points[start:end] = placeholder
    symbols, offsets = np.empty(len(points), np.uint32), np.empty(len(points), np.int64)
    bounds, kept = np.zeros_like(limits), 0
    for case in range(len(limits) - 1):
        last = 0
        for offset, point in enumerate(points[limits[case] : limits[case + 1]]):
            symbol = _ZERO if _ZERO < point <= _NINE else int(point)
            repeated = symbol == last and (symbol >= _PLACEHOLDER or symbol in (_ZERO, _CROSS))
            if symbol > _SPACE and not repeated:
                symbols[kept], offsets[kept] = symbol, offset
                kept += 1
            last = symbol
        bounds[case + 1] = kept
    return symbols[:kept], offsets[:kept], bounds

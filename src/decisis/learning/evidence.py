"""Finding the sentences of a text that contribute most to a score."""

import re
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from statistics import quantiles
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from decisis.learning.answers import Passage

MIN_SHARE = 0.2  # of the best passage's weight; a weaker one is not worth showing
MAX_PRINTED_LINE = 130  # characters; where most lines are longer, each is a paragraph
FULL_LINE = 0.75  # of the usual width; a shorter line is a heading or a paragraph's last
MAX_HEADING = 100  # characters

# A full stop before one of these ends no sentence, as in "2013. évi V. törvény 6:519. §".
_CONTINUATION = "[a-zß-ÿőű0-9§(]"
_ABBREVIATIONS = (r"[A-Zv]", "Mr|Ms|Dr|dr|No|St|Co|cf", "Mrs|Art|Inc|Cir|Fed|Civ|App", "Corp|Supp")
_FULL_STOP = r"\." + "".join(rf"(?<!\b(?:{words})\.)" for words in _ABBREVIATIONS)
_FOOTNOTE = r"(?:(?<=[a-z]{3}\.|..\.”)[0-9]{1,3})?"
_SENTENCE_END = rf"(?:[?!]|{_FULL_STOP})[”’\"]?{_FOOTNOTE}(?=\s)(?! +{_CONTINUATION})|[。；？！]"
_NUMBERED = re.compile(r"[(\[]?(?:[0-9]{1,3}|[a-z]|[ivx]{2,4})[.)\]]\s")
_ASIDE = re.compile(r"\([^()]*\)")
_INITIAL = re.compile(r"\b[^\W\d_]")
_PARAGRAPH_BREAK = re.compile(r"\n\s*")


class _Weighed(NamedTuple):
    weight: float
    start: int
    end: int


class Sentences:
    """A text's sentences, to be ranked by weights that stand at the offsets `places`.

    A full stop ends no sentence of under `shortest` characters, which skips most abbreviations.
    Splitting is slow, so a paragraph is split only once it may hold the next best sentence.
    """

    def __init__(
        self, text: str, places: NDArray[Any], shortest: int = 40, longest: int = 600
    ) -> None:
        self._text, self._unwrapped = text, _unwrap(text)
        self._pattern = _sentence(shortest, longest)
        self._order = np.argsort(places, kind="stable")
        self._places = places[self._order].astype(np.int64)
        first = len(text) - len(text.lstrip())
        breaks = _PARAGRAPH_BREAK.finditer(self._unwrapped, first, len(text.rstrip()))
        self._paragraphs = [first, *(match.end() for match in breaks), len(text)]
        self._bounds = np.r_[0, self._places.searchsorted(self._paragraphs[1:-1]), len(places)]

    def best(self, weights: NDArray[Any], most: int = 3) -> list[Passage]:
        """Those with the highest sums, best first. Names and headings only if no other has any."""
        sentences: list[_Weighed] = []
        headings: list[_Weighed] = []
        for found in self._ranked(weights.astype(np.float64, copy=False)[self._order]):
            if sentences and found.weight <= MIN_SHARE * sentences[0].weight:
                break
            is_heading = _is_heading(self._text[found.start : found.end])
            (headings if is_heading else sentences).append(found)
            if len(sentences) == most:
                break
        best = sentences or headings[:most]
        return [
            Passage(start=start, end=end, text=self._text[start:end], weight=round(weight, 4))
            for weight, start, end in best
            if weight > MIN_SHARE * best[0].weight
        ]

    def _ranked(self, weights: NDArray[np.float64]) -> Iterator[_Weighed]:
        """The sentences of a positive weight, from the highest, and equal ones in their order."""
        limits = _highest_runs(weights, self._bounds) * (1 + 1e-9)  # allows for rounding
        waiting: list[tuple[float, int, int]] = []  # a heap
        for paragraph in np.argsort(-limits)[: np.count_nonzero(limits > 0)].tolist():
            while waiting and -waiting[0][0] > limits[paragraph]:
                weight, start, end = heappop(waiting)
                yield _Weighed(-weight, start, end)
            found = self._pattern.finditer(
                self._unwrapped, *self._paragraphs[paragraph : paragraph + 2]
            )
            if spans := [match.span() for match in found]:
                part = slice(*self._bounds[paragraph : paragraph + 2])
                sums = _sums(weights[part], self._places[part], np.array(spans))
                for weight, (start, end) in zip(sums.tolist(), spans, strict=True):
                    if weight > 0:
                        heappush(waiting, (-weight, start, end))
        yield from (_Weighed(-weight, start, end) for weight, start, end in sorted(waiting))


@njit(cache=True, nogil=True)
def _highest_runs(weights: NDArray[np.float64], bounds: NDArray[np.int64]) -> NDArray[np.float64]:
    """In each part, the highest sum of consecutive weights (Kadane), which no sentence exceeds."""
    highest = np.zeros(len(bounds) - 1)
    for part in range(len(highest)):
        run = most = 0.0
        for weight in weights[bounds[part] : bounds[part + 1]]:
            run = max(run + weight, 0.0)
            most = max(most, run)
        highest[part] = most
    return highest


@njit(cache=True, nogil=True)
def _sums(
    weights: NDArray[np.float64], places: NDArray[np.int64], spans: NDArray[np.int64]
) -> NDArray[np.float64]:
    """For each span, the weights from its start to that of the next. `places` are in order."""
    sums, span = np.zeros(len(spans)), 0
    for i, place in enumerate(places):
        while span + 1 < len(spans) and spans[span + 1, 0] <= place:
            span += 1
        sums[span] += weights[i]
    return sums


@cache
def _sentence(shortest: int, longest: int) -> re.Pattern[str]:
    """One that is too long is cut at a semicolon, or else between words."""
    to_sentence_end = rf"[^\n]{{{shortest},{longest}}}?(?:{_SENTENCE_END})"
    to_line_end = rf"[^\n]{{0,{longest}}}(?<=\S)(?=[^\S\n]*+(?:\n|\Z))"
    to_last_whole_word = rf"[^\n]{{{shortest},{longest}}};(?!\S)|[^\n]{{0,{longest}}}(?<=\S)(?!\S)"
    return re.compile(
        rf"\S(?:{to_sentence_end}|{to_line_end}|{to_last_whole_word}|\S{{0,{longest}}})"
    )


def _unwrap(text: str) -> str:
    """Put spaces for the line breaks within a paragraph, as a PDF has them. Offsets stay."""
    lines = text.split("\n")
    widths = [len(line.strip()) for line in lines]
    filled = [i for i, width in enumerate(widths) if width]
    if len(filled) < 2:
        return text
    usual = quantiles([widths[i] for i in filled], n=5, method="inclusive")[-1]
    if usual > MAX_PRINTED_LINE:
        return text
    ends = ["\n"] * len(lines)
    for i, following in pairwise(filled):
        line, next_line = lines[i].rstrip(), lines[following].lstrip()
        full = widths[i] >= FULL_LINE * usual and following == i + 1
        if _NUMBERED.match(next_line):
            continue
        if next_line[0].islower() or (full and not line.endswith((".", ":", "。"))):
            ends[i:following] = " " * (following - i)
    return "".join(line + end for line, end in zip(lines, ends, strict=True))[:-1]


def _is_heading(passage: str) -> bool:
    """Mostly capitalised words, such as "Ann Lee JA (giving the judgment of the court):"."""
    words = _ASIDE.sub("", passage)
    if " – " in words:  # catchwords are evidence
        return False
    initials = _INITIAL.findall(words)
    capitalised = sum(map(str.isupper, initials)) / max(1, len(initials))
    return capitalised > (1 / 2 if len(words) <= MAX_HEADING else 2 / 3)

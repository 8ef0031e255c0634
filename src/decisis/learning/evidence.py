"""Finding the sentences of a text that contribute most to a score."""

import re
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any

import numpy as np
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


def passages(
    text: str,
    places: NDArray[Any],
    weights: NDArray[Any],
    most: int = 3,
    shortest: int = 40,
    longest: int = 600,
) -> list[Passage]:
    """The sentences with the highest sum of `weights`, best first. `places` are offsets in `text`.

    A full stop ends no sentence of under `shortest` characters, which skips most abbreviations.
    Names and headings are shown only where no sentence has any weight.
    """
    spans = _sentences(text, shortest, longest)
    if not len(spans):
        return []
    sums = np.bincount(np.searchsorted(spans[1:, 0], places, "right"), weights, len(spans))
    ranked = np.argsort(-sums, kind="stable")[: np.count_nonzero(sums > 0)].tolist()
    sentences = (i for i in ranked if not _is_heading(text[spans[i, 0] : spans[i, 1]]))
    best = list(islice(sentences, most)) or ranked[:most]
    return [
        Passage(start=start, end=end, text=text[start:end], weight=round(float(sums[i]), 4))
        for i in best
        if sums[i] > MIN_SHARE * sums[best[0]]
        for start, end in [spans[i].tolist()]
    ]


@lru_cache(1)  # each label of a text asks for the same sentences
def _sentences(text: str, shortest: int, longest: int) -> NDArray[np.int64]:
    """One that is too long is cut at a semicolon, or else between words."""
    to_sentence_end = rf"[^\n]{{{shortest},{longest}}}?(?:{_SENTENCE_END})"
    to_line_end = rf"[^\n]{{0,{longest}}}(?<=\S)(?=[^\S\n]*+(?:\n|\Z))"
    to_last_whole_word = rf"[^\n]{{{shortest},{longest}}};(?!\S)|[^\n]{{0,{longest}}}(?<=\S)(?!\S)"
    sentence = rf"\S(?:{to_sentence_end}|{to_line_end}|{to_last_whole_word}|\S{{0,{longest}}})"
    found = re.finditer(sentence, _unwrap(text))
    return np.array([match.span() for match in found], np.int64).reshape(-1, 2)


def _unwrap(text: str) -> str:
    """Put spaces for the line breaks within a paragraph, as a PDF has them. Offsets stay."""
    lines = text.split("\n")
    widths = [len(line.strip()) for line in lines]
    filled = [i for i, width in enumerate(widths) if width]
    usual = np.percentile([widths[i] for i in filled] or [0], 80)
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

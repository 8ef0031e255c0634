"""Matching phrases in a subject line, whatever their case, word endings and stray spaces."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from decisis.languages.language import Language
from decisis.text.characters import HAN
from decisis.text.labels import slug
from decisis.text.normalising import clean

T = TypeVar("T")
Words = tuple[str, ...]

_WORD = re.compile(rf"[{HAN}]|\d+|[^\W\d_{HAN}]+")
_DASH = re.compile(r"\s[-−]\s|--|(?<!\d)[–—―]|[–—―](?!\d)")


def heading(line: str) -> str:
    """The first part of a line such as "Contract – Breach"; all of a line without dashes."""
    parts = (" ".join(part.split()).strip(".,;:") for part in _DASH.split(clean(line)))
    return next(filter(_WORD.search, parts), "")


def words(text: str, language: Language) -> Words:
    """The stems of a text's words and numbers."""
    return tuple(_stem(word, language) for word in _unstemmed(text))


def letters(text: str) -> str:
    """Without spaces and accents, which text taken from a PDF often gets wrong."""
    return slug(text).replace("-", "")


def is_han(text: str) -> bool:
    return bool(re.search(f"[{HAN}]", text))


def _unstemmed(text: str) -> list[str]:
    return _WORD.findall(clean(text).lower())


@lru_cache(1 << 16)
def _stem(word: str, language: Language) -> str:
    return "".join(language.terms(word)) or word


class Match(NamedTuple, Generic[T]):
    """A phrase at `start:end` of a line's words, and the value that it was added with."""

    start: int
    end: int
    value: T


class PhraseMatcher(Generic[T]):
    """Finds the phrases that begin in a line's heading."""

    def __init__(self, language: Language, phrases: Iterable[tuple[str, T]] = ()) -> None:
        self._language, self._longest = language, 0
        self._by_words: dict[Words, list[T]] = {}
        self._by_letters: dict[str, list[T]] = {}
        # Snowball stems "kölcsönök" to "kölcsön", but "kölcsön" to "kölcsö". To match the two,
        # this maps a phrase's unstemmed words to their stems as well.
        self._stems: dict[str, str] = {}
        for phrase, value in phrases:
            self.add(phrase, value)

    def add(self, phrase: str, value: T) -> None:
        stems = words(phrase, self._language)
        for word, stem in zip(_unstemmed(phrase), stems, strict=True):
            self._stems.setdefault(word, stem)
            self._stems[stem] = stem
        self._by_words.setdefault(stems, []).append(value)
        self._by_letters.setdefault(letters(phrase), []).append(value)
        self._longest = max(self._longest, len(stems))

    def find(self, line: str) -> list[Match[T]]:
        first = heading(line)
        stems = tuple(self._stems.get(stem, stem) for stem in words(line, self._language))
        width = len(_unstemmed(first))
        found = [
            Match(start, end, value)
            for start in range(width)
            for end in range(start + 1, min(len(stems), start + self._longest) + 1)
            for value in self._by_words.get(stems[start:end], ())
        ]
        if width and stems[:width] not in self._by_words:
            found += [Match(0, width, m) for m in self._by_letters.get(letters(first), ())]
        return found


def outermost(found: Sequence[Match[T]]) -> list[Match[T]]:
    """Drops the matches inside a longer one: "Legal Profession" is not also "Professions"."""
    spans = {(f.start, f.end) for f in found}
    return [
        f
        for f in found
        if not any(a <= f.start and f.end <= b and b - a > f.end - f.start for a, b in spans)
    ]

"""Finding the words of a list in text that has no spaces."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning")


@dataclass(slots=True)
class Lexicon(Generic[Meaning]):
    """Words with their meanings. Looking up slices is faster than a regex of hundreds of words."""

    meanings: dict[str, Meaning] = field(default_factory=dict)
    lengths: dict[str, list[int]] = field(default_factory=dict)  # by last character, longest first

    def add(self, word: str, meaning: Meaning) -> None:
        self.meanings[word] = meaning
        self.lengths[word[-1]] = sorted({len(word), *self.lengths.get(word[-1], ())}, reverse=True)

    def backwards(self, text: str) -> Iterator[tuple[str, Meaning, int]]:
        """Each word in `text` with its meaning and its end, the last first."""
        lengths, meanings, end = self.lengths, self.meanings, len(text)
        limit = end
        for character in reversed(text):
            if character in lengths and end <= limit:
                for length in lengths[character]:
                    if length <= end and (word := text[end - length : end]) in meanings:
                        yield word, meanings[word], end
                        limit = end - length
                        break
            end -= 1

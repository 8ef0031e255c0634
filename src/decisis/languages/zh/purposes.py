"""What a quantity was for. Sums of money have a classifier, in sums/, and the rest a word list.

The words are in purposes.csv, which is model-written. A word whose `place` is "verb" stands before
the number, and the nearest one governs it. One whose place is "after" overrules that.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from decisis.languages.findings import Purpose

# Looking a member up on an enum is slow, and these are needed for every sum.
TAKEN, PAID, VALUE = Purpose.TAKEN, Purpose.PAID, Purpose.VALUE
ASKED, NET = Purpose.ASKED, Purpose.NET

ADJACENT = 4  # characters within which a word after a weight or count still describes it

Meaning = TypeVar("Meaning")


@dataclass(slots=True)
class Words(Generic[Meaning]):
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


@cache
def _words() -> dict[tuple[str, str], Words[Purpose]]:
    words = defaultdict[tuple[str, str], Words[Purpose]](Words)
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            for word in row["words"].split():
                words[row["quantity"], row["place"]].add(word, Purpose(row["purpose"]))
    return words


def purpose_of(quantity: str, before: str, after: str) -> Purpose | None:
    """The purpose of anything but money. `quantity` is a name in the table's first column."""
    for word, purpose, end in _words()[quantity, "after"].backwards(after):
        if end - len(word) <= ADJACENT:
            return purpose
    for _, purpose, _ in _words()[quantity, "verb"].backwards(before):
        return purpose
    return None

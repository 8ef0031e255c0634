"""What a quantity was for. Sums of money have a classifier, in sums/, and the rest a word list.

The words are in purposes.csv, which is model-written. A word whose `place` is "verb" stands before
the number, and the nearest one governs it. One whose place is "after" overrules that.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar


class Purpose(StrEnum):
    TAKEN = "taken"  # stolen, received, sold or done: what the offence is measured by
    PAID = "paid"  # changed hands, which the text does not itself call a crime
    VALUE = "value"
    LOSS = "loss"  # damage, or what is still owed
    TAX = "tax"
    INVOICE = "invoice"
    PRINCIPAL = "principal"
    INTEREST = "interest"
    SALE = "sale"  # what goods were sold or pawned for
    PRICE = "price"  # what they were bought for
    GAIN = "gain"
    SEIZED = "seized"
    RETURNED = "returned"  # or recovered, or paid in compensation
    REPAID = "repaid"  # by the offender, before the case began
    FINE = "fine"
    ASKED = "asked"  # demanded, promised, agreed, permitted, or part of a pretext
    BACKGROUND = "background"  # spent, a credit limit, a legal threshold
    NET = "net"
    GROSS = "gross"
    STOCK = "stock"  # drugs bought, of which those sold and seized later are a part
    STANDING = "standing"  # timber as it stood, which the law measures
    FELLED = "felled"
    BLOOD = "blood"
    BREATH = "breath"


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
                    if (word := text[end - length : end]) in meanings:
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

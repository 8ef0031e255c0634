"""What a quantity was for. Sums of money have a classifier, in sums/, and the rest a word list.

The words are in purposes.csv, which is model-written. A word whose `place` is "verb" stands before
the number, and the nearest one governs it. One whose place is "after" overrules that.
"""

import csv
from collections import defaultdict
from functools import cache
from pathlib import Path

from decisis.languages.findings import Purpose
from decisis.languages.zh.lexicon import Lexicon

# Looking a member up on an enum is slow, and these are needed for every sum.
TAKEN, PAID, VALUE = Purpose.TAKEN, Purpose.PAID, Purpose.VALUE
ASKED, NET = Purpose.ASKED, Purpose.NET

ADJACENT = 4  # characters within which a word after a weight or count still describes it


@cache
def _words() -> dict[tuple[str, str], Lexicon[Purpose]]:
    words = defaultdict[tuple[str, str], Lexicon[Purpose]](Lexicon)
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

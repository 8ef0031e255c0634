"""Deciding whether two texts are one decision.

Overlap cannot tell: two decisions written from one template share as many words as a decision and
its anonymised version. What differs is the direction. Anonymising takes names away and leaves
placeholders, while a look-alike brings names, dates and sums of its own.
"""

import hashlib
import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from decisis.archive import sketches
from decisis.archive.sketches import FIRST_NAME, FIRST_NUMBER, FIRST_PLACEHOLDER
from decisis.corpus.records import Document

MIN_SHARED = 0.8  # of the distinct words, and of the new text's in the old
MIN_KEPT = 0.7  # of the old text's words; a short text can be a quarter names
MAX_CORRECTED = 0.02  # the share of new words that a correction may bring,
FEW_WORDS = 3  # or this many in a short text
_ROW_ID = re.compile(r"(?:\.\w+|^stdin):\d+$")


class Likeness(IntEnum):
    """What a new text is to an old one."""

    UNRELATED = 0
    ALIKE = 1  # most words are shared
    CORRECTED = 2  # and few are new, and no number was changed
    REDACTED = 3  # and nothing is new but placeholders, and little is lost but names and numbers


def text_digest(text: str) -> str:
    """The same for a text however its lines are broken."""
    return digest(" ".join(text.split()), "")


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "surrogatepass")).hexdigest()[:32]


BLANK = text_digest("")


def is_row_number(identifier: str) -> bool:
    """Whether a reader made the id from a row's place in its table, as in "cases.csv:2"."""
    return bool(_ROW_ID.search(identifier))


def marks(document: Document) -> tuple[str, str, bytes]:
    """What a document is recognised by: its id, its text's digest and its sketch."""
    return storable(document.id), text_digest(document.text), sketches.sketch(document.text)


def likeness(old: bytes, new: bytes) -> Likeness:
    """Compare two texts by their sketches."""
    before, after = sketches.hashes(old), sketches.hashes(new)
    lost, gained = (np.setdiff1d(a, b, True) for a, b in ((before, after), (after, before)))
    (lost_words, lost_numbers), (new_words, new_numbers) = _count(lost), _count(gained)
    size, new_size = sum(_count(before)), sum(_count(after))
    shared = size - lost_words - lost_numbers
    if not shared or shared < MIN_KEPT * size or shared < MIN_SHARED * new_size:
        return Likeness.UNRELATED
    # A template with a sentence left out loses plain words, where anonymising loses names.
    lost_plain = int(np.searchsorted(lost, FIRST_NAME))
    replaced = len(gained) > 0 and 0 < lost_plain <= FEW_WORDS
    anonymised = replaced or lost_words + lost_numbers > 2 * lost_plain
    # "A v B" and "C v D" differ in placeholders alone, and neither is a redaction of the other.
    if not (new_words or new_numbers) and (anonymised or not (lost_plain or len(gained))):
        return Likeness.REDACTED
    few = new_words + new_numbers <= max(FEW_WORDS, MAX_CORRECTED * size)
    return Likeness.CORRECTED if few and not (new_numbers and lost_numbers) else Likeness.ALIKE


def is_unredacted(old: bytes, new: bytes) -> bool:
    """Whether the new text is the old one with words in place of some of its placeholders."""
    lost = np.setdiff1d(sketches.hashes(old), sketches.hashes(new), True)
    return bool(len(lost)) and likeness(new, old) == Likeness.REDACTED


def _count(hashes: NDArray[np.uint16]) -> Sequence[int]:
    """How many are words, and how many numbers."""
    words, both = np.searchsorted(hashes, [FIRST_NUMBER, FIRST_PLACEHOLDER]).tolist()
    return words, both - words


def storable(name: str) -> str:
    """An id or path with lone surrogates and NULs escaped, which text columns cannot hold."""
    return name.encode("utf-8", "backslashreplace").decode().replace("\0", "\\0")


def as_given(stored: str) -> str:
    """Undo `storable`'s escaping of surrogates, which stand for a file name's invalid bytes."""
    if "\\ud" not in stored:
        return stored
    return re.sub(r"\\u(d[89a-f][0-9a-f]{2})", lambda escape: chr(int(escape[1], 16)), stored)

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
from numba import njit
from numpy.typing import NDArray

from decisis.archive import sketches
from decisis.archive.names import storable
from decisis.archive.sketches import FIRST_NAME, FIRST_NUMBER, FIRST_PLACEHOLDER, Sketches, size_of
from decisis.corpus.records import Document

MIN_SHARED = 0.8  # of the distinct words, and of the new text's in the old
MIN_KEPT = 0.7  # of the old text's words; a short text can be a quarter names
MAX_CORRECTED = 0.02  # the share of new words that a correction may bring,
FEW_WORDS = 3  # or this many in a short text
MIN_WORDS = 50  # distinct ones. A shorter text may be a form, which only an id tells from others
MIN_DISTINCTIVE = 150  # distinct words, from which a few new ones make no other decision
_WIDE_SPACES = list(filter(str.isspace, map(chr, range(0x80, 0x3001))))
_ROW_ID = re.compile(r"(?:\.\w+|^stdin):\d+$")


class Likeness(IntEnum):
    """What a new text is to an old one."""

    UNRELATED = 0
    ALIKE = 1  # most words are shared
    CORRECTED = 2  # and few are new, and no number was changed
    REDACTED = 3  # and nothing is new but placeholders, and little is lost but names and numbers


def text_digest(text: str) -> str:
    """The same for a text however its lines are broken."""
    for space in _WIDE_SPACES:
        text = text.replace(space, " ")
    words = _single_spaced(np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8))
    return hashlib.sha256(words.tobytes() + b"\0").hexdigest()[:32]


@njit(cache=True, nogil=True)
def _single_spaced(text: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """`" ".join(text.split())` for ASCII's spaces, without making a string of each word."""
    kept, size, follows_space = np.empty(len(text), np.uint8), np.uint64(0), True
    for byte in text:
        is_space = (9 <= byte <= 13) | (28 <= byte <= 32)
        kept[size] = 32 if is_space else byte
        size += np.uint64(not (is_space & follows_space))
        follows_space = is_space
    return kept[: size - np.uint64(follows_space and size > 0)]


def short_digest(*parts: str) -> str:
    """Stores hold these 128 bits, so it cannot become the `digest` that model files hold."""
    return hashlib.sha256("\0".join(parts).encode("utf-8", "surrogatepass")).hexdigest()[:32]


BLANK = short_digest("", "")  # the `text_digest` of no words


def is_row_number(identifier: str) -> bool:
    """Whether a reader made the id from a row's place in its table, as in "cases.csv:2"."""
    return bool(_ROW_ID.search(identifier))


def marks(document: Document) -> tuple[str, str, bytes]:
    """What a document is recognised by: its id, its text's digest and its sketch."""
    return storable(document.id), text_digest(document.text), sketches.sketch(document.text)


def likeness(old: bytes, new: bytes) -> Likeness:
    """Compare two texts by their sketches."""
    lost, gained = _only_in(old, new), _only_in(new, old)
    (lost_words, lost_numbers), (new_words, new_numbers) = _count(lost), _count(gained)
    size, new_size = size_of(old), size_of(new)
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
    few = new_words + new_numbers <= _most_corrections(size)
    return Likeness.CORRECTED if few and not (new_numbers and lost_numbers) else Likeness.ALIKE


def is_anonymised(old: bytes, new: bytes) -> bool:
    """Whether the new text inherits the old one's verdicts, whatever their ids."""
    return size_of(old) >= MIN_WORDS and likeness(old, new) == Likeness.REDACTED


def may_be_same(old: bytes, new: bytes) -> bool:
    """Whether the new text stays out with the old one, whatever their ids.

    This asks less than `is_anonymised`, since here the worse mistake is to let a text in.
    """
    forward, backward = likeness(old, new), likeness(new, old)
    if not forward and size_of(new) >= MIN_DISTINCTIVE and is_passage(new, old):
        return True  # an extract, such as a half-copied file
    if size_of(old) >= MIN_DISTINCTIVE:
        return max(forward, backward) >= Likeness.CORRECTED
    lost_placeholder = len(_only_in(old, new)) > 0
    return forward == Likeness.REDACTED or (backward == Likeness.REDACTED and lost_placeholder)


def is_passage(part: bytes, whole: bytes) -> bool:
    """Whether a text has all the words of another, but for a few that the cut may have split."""
    foreign = _only_in(part, whole)
    return sum(_count(foreign)) < min(FEW_WORDS, (1 - MIN_SHARED) * size_of(part))


def anonymised_candidates(stored: Sketches, new: bytes) -> list[int]:
    """The places of all the old texts for which `is_anonymised` could hold, and of few others."""
    return stored.nested_with(new, 0, MIN_KEPT)


def version_candidates(stored: Sketches, new: bytes) -> list[int]:
    """Likewise for `may_be_same`."""
    size = size_of(new)
    corrections = _most_corrections(size / MIN_KEPT)
    return stored.nested_with(new, corrections, MIN_KEPT, or_longer=size >= MIN_DISTINCTIVE)


def passage_candidates(stored: Sketches, part: bytes) -> list[int]:
    """Likewise for `is_passage`."""
    return stored.nested_with(part, FEW_WORDS, MIN_KEPT, or_longer=True)


def _most_corrections(size: float) -> int:
    return max(FEW_WORDS, int(MAX_CORRECTED * size))


def _only_in(sketch: bytes, other: bytes) -> NDArray[np.uint16]:
    return np.setdiff1d(sketches.hashes(sketch), sketches.hashes(other), assume_unique=True)


def _count(hashes: NDArray[np.uint16]) -> Sequence[int]:
    """How many are words, and how many numbers."""
    words, both = np.searchsorted(hashes, [FIRST_NUMBER, FIRST_PLACEHOLDER]).tolist()
    return words, both - words

"""Text as an array of code points, which Numba kernels index just as Python indexes the string."""

import sys
import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

# Soft hyphen, zero-width space, non-joiner and joiner, word joiner, byte-order mark.
INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"

SEPARATOR, JOINER, LETTER = 0, 1, 2


# Where words are matched, each Chinese character is one: a segmenter would split a phrase
# differently in each context.
FIRST_HAN, LAST_HAN = 0x3400, 0x9FFF
HAN = f"{chr(FIRST_HAN)}-{chr(LAST_HAN)}"  # for a character class


def lower_keeping_offsets(text: str) -> str:
    return text.replace("İ", "i").lower()  # the one letter whose lower case is longer


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(points: NDArray[np.uint32]) -> str:
    """The inverse of `code_points`."""
    return points.tobytes().decode("utf-32-le", "surrogatepass")


@cache
def character_classes() -> NDArray[np.uint8]:
    """For each code point: LETTER, JOINER (continues a word but cannot start one) or SEPARATOR."""
    classes = np.zeros(sys.maxunicode + 1, np.uint8)
    assigned = np.arange(0x32400, dtype=np.uint32)  # nothing above is a letter
    classes[: len(assigned)] = np.strings.isalpha(assigned.view("U1")) * LETTER
    others = text_of(assigned[:0x1F000][classes[:0x1F000] == SEPARATOR])
    marks = (c for c in filter(str.isprintable, others) if unicodedata.category(c)[0] == "M")
    classes[code_points("".join(marks) + INVISIBLE)] = JOINER
    return classes

"""Quoted legislation, whose cross-references are to its own act and provision."""

import re
from collections.abc import Iterable

from decisis.references.citations import Citation

REACH = 1500  # characters for which a provision stays under discussion
MAX_QUOTATION = 4000  # characters
MAX_LOOK_BACK = 12  # citations

_COLON = r"(?::|(?<=that|lows|ides|ates)(?:;|(?=—?\n)))(?:\s?[—–-])?\s*+"
# Without quotation marks, a provision starts at a subsection or at its number and heading.
_NUMBER = r"[0-9][0-9.]{0,6}[A-Z]{0,3}(?:\s[A-Z][^\n.]{0,150}\n+|[\s.—–-]{0,4})"
_OPENING = rf"(?P<mark>[“‘\"])|(?:{_NUMBER})?\([0-9]{{1,2}}[A-Z]?\)"
_WORDS = r"[^.:;—\n]{0,400}+"
_INTRODUCES = re.compile(
    rf"(?=(?:{_WORDS}(?:[;—\n]|\.(?=\s[0-9]))){{0,4}}?{_WORDS}{_COLON}(?:{_OPENING}))"
    rf"[^:]*?\b(?:provid|stat|read|follow|terms|says|lays|applies)[^:]*?{_COLON}(?:[^\n]*\n+(?<![”’\"]\n)(?=\(1\)))?."
)
_OPENS = re.compile(r":\s*+[“‘]")
_CLOSES = re.compile(r"[”’\"](?:(?:(?<=[.;…)\]].)|(?<=[.;…)\]]\s.))(?!\s[a-z])|\.\n\s*[0-9]+\.?\s)")
# The judgment's own, where the closing mark is missing. A provision seldom has ten paragraphs.
_NUMBERED_PARAGRAPH = re.compile(r"\n[0-9]{2,3}\.?\s[A-Z]")
_NEW_PARAGRAPH = re.compile(r"\n\s*[^\s(.…]")


def quoted_provision(text: str, bare: Citation, before: Iterable[Citation]) -> Citation | None:
    """The provision in whose quoted words `bare` stands. `before` has the nearest first."""
    line = text.rfind("\n", max(0, bare.start - MAX_QUOTATION), bare.start)
    opening_by = max(line, text.rfind(":", max(0, line, bare.start - MAX_QUOTATION), bare.start))
    for citation in before if opening_by >= 0 else ():
        if bare.start - citation.end > MAX_QUOTATION:
            break
        if citation.end > opening_by or not citation.provisions:
            continue
        if opening := _INTRODUCES.match(text, citation.end, bare.start):
            ends = (_CLOSES, _NUMBERED_PARAGRAPH) if opening["mark"] else (_NEW_PARAGRAPH,)
            ended = any(end.search(text, opening.end(), bare.start) for end in ends)
            return None if ended else citation
    return None


def introduces_quotation(text: str, citation: Citation) -> bool:
    return bool(_INTRODUCES.match(text, citation.end, citation.end + MAX_QUOTATION))


def is_in_earlier_quotation(text: str, at: int, reader: int) -> bool:
    """Whether offset `at` is in an introduced quotation that has ended before offset `reader`."""
    if not _CLOSES.search(text, at, min(reader, at + MAX_QUOTATION)):
        return False
    openings = [each.end() for each in _OPENS.finditer(text, max(0, at - MAX_QUOTATION), at)]
    return bool(openings) and not _CLOSES.search(text, openings[-1], at)

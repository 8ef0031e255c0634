"""Quoted legislation, whose cross-references are to its own act and provision."""

import re
from collections.abc import Iterable

from decisis.references.citations import Citation

REACH = 1500  # characters for which a provision stays under discussion
MAX_LOOK_BACK = 12  # citations

_COLON = r"(?::|(?<=that|lows|ides|ates);)(?:\s?[—–-])?\s*+"
# Without quotation marks, a provision starts at a subsection or at its number and heading.
_OPENING = r"(?P<mark>[“‘\"])|(?:[0-9]{1,4}[A-Z]{0,3}\s[A-Z][^\n.]{0,150}\n+)?\([0-9]{1,2}[A-Z]?\)"
_INTRODUCES = re.compile(
    rf"(?=[^.:]{{0,400}}?(?:\.\s[0-9][^.:]{{0,200}}+){{0,2}}+{_COLON}(?:{_OPENING}))"
    rf"[^:]*?\b(?:provid|stat|read|follow|terms|says|lays)[^:]*?{_COLON}(?:[^\n]*\n+(?<![”’\"]\n)(?=\(1\)))?."
)
_CLOSES = re.compile(r"[.;…)\]]\s?[”’\"](?!\s[a-z])")
_NEW_PARAGRAPH = re.compile(r"\n\s*[^\s(.…]")


def quoted_provision(text: str, bare: Citation, before: Iterable[Citation]) -> Citation | None:
    """The provision in whose quoted words `bare` stands. `before` has the nearest first."""
    earliest = max(0, bare.start - REACH)
    colon = max(text.rfind(":", earliest, bare.start), text.rfind(";", earliest, bare.start))
    for citation in before if colon >= 0 else ():
        if bare.start - citation.end > REACH:
            break
        if citation.end > colon or not citation.provisions:
            continue
        if opening := _INTRODUCES.match(text, citation.end, bare.start):
            end = _CLOSES if opening["mark"] else _NEW_PARAGRAPH
            return None if end.search(text, opening.end(), bare.start) else citation
    return None

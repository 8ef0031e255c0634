"""Quoted legislation, whose cross-references are to its own act and provision."""

import re
from collections.abc import Iterable

from decisis.references.citations import Citation

REACH = 1500  # characters for which a provision stays under discussion
MAX_LOOK_BACK = 12  # citations

_INTRODUCES = re.compile(
    r"(?=[^.:]{0,400}+(?:\.\s[0-9][^.:]{0,200}+){0,2}+:[—–-]?\s*+(?:(?P<mark>[“‘\"])|\(1\)))"
    r"[^:]*?\b(?:provid|stat|read|follows|terms|says|lays)[^:]*+:[—–-]?\s*+."
)
_CLOSES = re.compile(r"[.;…)\]]\s?[”’\"](?!\s[a-z])")
_NEW_PARAGRAPH = re.compile(r"\n\s*[^\s(.…]")


def quoted_provision(text: str, bare: Citation, before: Iterable[Citation]) -> Citation | None:
    """The provision in whose quoted words `bare` stands. `before` has the nearest first."""
    colon = text.rfind(":", max(0, bare.start - REACH), bare.start)
    for citation in before if colon >= 0 else ():
        if bare.start - citation.end > REACH:
            break
        if citation.end > colon or not citation.provisions:
            continue
        if opening := _INTRODUCES.match(text, citation.end, bare.start):
            end = _CLOSES if opening["mark"] else _NEW_PARAGRAPH
            return None if end.search(text, opening.end(), bare.start) else citation
    return None

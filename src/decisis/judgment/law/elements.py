"""The manners and harms that select a tier (持枪, 轮奸, 恶意透支), as the facts word them."""

import re
from dataclasses import dataclass
from functools import cache

from decisis.judgment.law.table_rows import TABLES, read_rows

# In the table's patterns, <gap> is a character that neither ends the clause nor negates it.
_GAP = "[^,，;；。不未没]"
_DENIED = re.compile(
    "(?:不|未|没|无|非|否认|是否)"
    "(?:构成|属于|存在|认定|造成|导致|致人|发生|达到|使用|实施|进行|人员|他人|被害人|交通|任何|其他"
    "|[能予是系属有为因致的])*+$"
)
_DENIAL_REACH = 12  # characters; a negation further back governs another verb


@dataclass(frozen=True, slots=True)
class Element:
    """A mention that the facts affirm. Offsets are into the text that was searched."""

    name: str
    term: str
    start: int
    end: int


@cache
def _table() -> dict[str, tuple[str, str]]:
    return dict(
        read_rows(TABLES / "elements.csv", lambda r: (r["name"], (r["term"], r["pattern"])))
    )


@cache
def element_terms() -> dict[str, str]:
    """The Chinese term of each element, by the name that the tables and users know it by."""
    return {name: term for name, (term, _) in _table().items()}


@cache
def _pattern(name: str) -> tuple[str, re.Pattern[str]]:
    """Compiled on first use, since a case needs only those of its own offence."""
    term, pattern = _table().get(name) or (name, re.escape(name))
    return term, re.compile(pattern.replace("<gap>", _GAP))


def find_element(name: str, text: str) -> Element | None:
    """The first mention that is not denied. A name outside the table is sought as it is written."""
    term, pattern = _pattern(name)
    match = pattern.search(text)
    while match:
        start, end = match.span()
        if not _DENIED.search(text, max(0, start - _DENIAL_REACH), start):
            return Element(name, term, start, end)
        match = pattern.search(text, end)
    return None

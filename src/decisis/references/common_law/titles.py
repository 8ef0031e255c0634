"""Finding the whole title of an act from its head noun, such as "Act" or "Rules"."""

import re

from decisis.references import australia
from decisis.references.citations import MAX_LENGTH, Citation
from decisis.references.common_law import literature
from decisis.references.common_law.aliases import parse_name
from decisis.references.common_law.names import (
    AGREEMENT,
    DEFINITION,
    HEADS,
    NAME,
    NOT_IN_NAME,
    canonical,
    is_treaty,
)
from decisis.references.common_law.provisions import ITEM_NUMBERS, REGULATION, RULE, parse_items
from decisis.references.patterns import compile_unrolled

MAX_TITLE_LENGTH = 110  # characters before the word "Act"

# "Law" and "Order" are too common to name an act without a number, a topic or a section.
HEAD = re.compile(
    rf"(?!(?<!{australia.BEFORE_LAW})(?:Law|Decree)(?!\s[Nn]o\b|\son\s|\s[0-9]+/)|Order(?!,?\s[0-9]{4})"
    r"|(?<=[Tt]he\s)Agreement(?!\s(?:on|[Cc]onc|[Ee]stab)))"
    rf"(?:{'|'.join(HEADS)})\b"
)
_ACT = compile_unrolled(rf"(?!(?:{NOT_IN_NAME})\b)(?P<name>{NAME}){DEFINITION}")
_CAPITAL = re.compile(r"[A-Z](?<![\w'’`-].)")
_PARAGRAPHS_OF = re.compile(rf"\b(para(?:graph)?s?\.?\s(?=[0-9]){ITEM_NUMBERS})\sof\sthe\s\Z")


def act_at(text: str, head: int, consumed: int) -> Citation | None:
    """The longest name that includes the head noun at offset `head`."""
    if text.startswith(AGREEMENT, head) and not is_treaty(text[max(0, head - 25) : head + 32]):
        return None
    earliest = head - MAX_TITLE_LENGTH
    if not (match := _title(text, earliest if earliest > consumed else consumed, head)):
        return None
    written = canonical(match[1])
    act, units, _ = parse_name(written)
    start, end = match.span()
    if (
        not act
        or text.startswith((" v. ", " v "), end)
        or literature.in_title(text, start, match.end(1))
    ):
        return None
    citation = Citation(start, end, written, units, (), match[2])
    if "Amendment" in written:  # the bare provisions after it are the amended act's
        citation.units = ()
    elif units[0] in (RULE, REGULATION) and (
        cited := _PARAGRAPHS_OF.search(text, max(consumed, start - 50), start)
    ):
        citation.start, citation.provisions = cited.start(), parse_items(cited[1])
    return citation


def _title(text: str, earliest: int, head: int) -> re.Match[str] | None:
    """The likeliest start is tried first, after the nearest "the", and then each capital."""
    limit = head + MAX_LENGTH
    article = text.rfind("the ", earliest, head)
    if article >= 0 and not text.endswith(("against ", "on of "), 0, article):
        match = _ACT.match(text, article + len("the "), limit)
        if match and match.end(1) > head:
            return match
    for capital in _CAPITAL.finditer(text, earliest, head + 1):
        match = _ACT.match(text, capital.start(), limit)
        if match and match.end(1) > head:
            return match
    return None

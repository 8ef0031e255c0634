"""The European Convention on Human Rights and its Protocols."""

import re

from decisis.references.ranges import ORDINALS

CONVENTION, PROTOCOL = "Convention", "Protocol"
RIGHTS = frozenset(map(str, range(2, 15)))  # the articles that state one
HUNGARIAN_NAME, HUNGARIAN_ACRONYM = "Egyezmény", "EJEE"

PROTOCOL_PATTERN = (
    rf"(?:Protocol\s+(?:[Nn]o\.?\s*)?[0-9]{{1,2}}\b|(?:{'|'.join(ORDINALS)})\s+Protocol)"
    r"(?:\s+(?:to|of)\s+the\s+(?:European\s+)?Convention(?:\s+on\s+Human\s+Rights)?)?"
)
_PROTOCOL_NUMBER = re.compile(rf"Protocol \D{{0,4}}([0-9]+)|({'|'.join(ORDINALS)}) Protocol")
_CONVENTION_NAME = re.compile(
    r"ECHR|European Convention(?: o[nf] Human(?: Rights.*)?)?|(?:European )?Human Rights Convention"
    r"|(?:European )?Convention (?:for|on) the Protection of Human Rights(?: and Fund.*)?"
)


def canonical(name: str) -> str | None:
    """One English spelling, such as "Convention" or "Protocol No. 1". None for any other name."""
    if protocol := _PROTOCOL_NUMBER.match(name):
        return f"Protocol No. {protocol[1] or ORDINALS.index(protocol[2]) + 1}"
    return CONVENTION if _CONVENTION_NAME.fullmatch(name) else None

"""Rules of court that are cited by their initials: "CPR 3.9", "FPR r 8.20", "PD 57AD"."""

import re
from collections.abc import Callable
from functools import cache, partial

from decisis.references.citations import MAX_LENGTH, Citation, Reader
from decisis.references.common_law.provisions import (
    ITEM_NUMBERS,
    PROVISIONS,
    RULE,
    parse_items,
    parse_provisions,
)

INITIALS = ("CPR", "FPR", "CrimPR", "COPR", "UCPR", "RSC")
CUES = [f" {initials}"[:8] for initials in INITIALS] + [" PD 0", " PD0"]

# The rules that have numbered practice directions.
_TITLES = {"CPR": "Civil Procedure Rules", "FPR": "Family Procedure Rules"}
_DIVISION = r"(?:(?P<part>P(?:ar)?t\.?)|(?P<direction>PD|Practice\sDirection))\s?"
_NUMBER = r"(?P<number>[0-9]{1,2}[A-Z]{0,2})\b(?!\.[0-9])"
_NAME = rf"(?P<name>{'|'.join(INITIALS)})"
_DIVISION_OF_RULES = re.compile(
    rf"(?:{_NAME},?\s)?{_DIVISION}{_NUMBER}(?:,?\s(?:para(?:graph|\.)?|§)\s?(?P<paragraph>[0-9.]*[0-9]))?"
)
_PARAGRAPHS_OF = re.compile(rf"\b([Pp]ara(?:graph)?s?\.?\s(?=[0-9]){ITEM_NUMBERS})\sof\s\Z")
_RULES = re.compile(rf"{_NAME}(?:\s(?:19|20)[0-9]{{2}})?,?\s?")
_PROVISIONS = re.compile(PROVISIONS)

Implied = Callable[[], str | None]  # gives the rules that a bare "PD 57AD" belongs to


def readers(text: str) -> dict[str, Reader]:
    """By the first two characters of a cue. They search `text` for its rules at most once."""

    @cache
    def implied() -> str | None:
        return next((n for n, title in _TITLES.items() if n in text or title in text), None)

    prefixes = (initials[:2] for initials in (*INITIALS, "PD"))
    by_initials: dict[str, Reader] = dict.fromkeys(prefixes, partial(_citation_at, implied))
    return by_initials | {"Di": partial(_direction_at, implied)}


def _direction_at(implied: Implied, text: str, at: int, consumed: int) -> Citation | None:
    """The cue is the second word of "Practice Direction 57AD"."""
    start = at - len("Practice ")
    is_whole = start >= consumed and text.startswith("Practice Direction ", start)
    return _citation_at(implied, text, start, consumed) if is_whole else None


def _citation_at(implied: Implied, text: str, start: int, consumed: int) -> Citation | None:
    if division := _DIVISION_OF_RULES.match(text, start, start + MAX_LENGTH):
        section = f"{'Pt' if division['part'] else 'PD'} {division['number']}"
        paragraphs, end = [division["paragraph"] or ""], division.end()
        if listed := _PARAGRAPHS_OF.search(text, max(consumed, start - 50), start):
            paragraphs, start = [number for number, _ in parse_items(listed[1])], listed.start()
        provisions = tuple((section, number) for number in dict.fromkeys(paragraphs))
        if name := division["name"]:
            return Citation(start, end, name, (RULE,), provisions)
        name = implied()
        return Citation(start, end, name, (RULE,), provisions, guessed=True) if name else None
    if not (rules := _RULES.match(text, start)):
        return None
    rest = text[rules.end() : start + MAX_LENGTH]
    keyword = "r " * rest[:1].isdigit()  # "CPR 3.9" leaves it out
    if not (cited := _PROVISIONS.match(keyword + rest)):
        return None
    end = rules.end() + cited.end() - len(keyword)
    return Citation(start, end, rules["name"], *parse_provisions(cited[0]))

"""Rules of court that are cited by their initials: "CPR 3.9", "FPR r 8.20", "PD 57AD"."""

import re

from decisis.references.citations import MAX_LENGTH, Citation
from decisis.references.common_law.provisions import PROVISIONS, RULE, parse_provisions

INITIALS = ("CPR", "FPR", "CrimPR", "COPR", "UCPR", "RSC")
CUES = [f" {initials}"[:8] for initials in INITIALS] + [" PD 0", " PD0"]
PREFIXES = [initials[:2] for initials in (*INITIALS, "PD")]

_DIVISION = r"(?:(?P<part>P(?:ar)?t\.?)|(?P<direction>PD|Practice\sDirection))\s?"
_NUMBER = r"(?P<number>[0-9]{1,2}[A-Z]{0,2})\b(?!\.[0-9])"
_NAME = rf"(?P<name>{'|'.join(INITIALS)})"
_DIVISION_OF_RULES = re.compile(
    rf"(?:{_NAME},?\s)?{_DIVISION}{_NUMBER}(?:,?\s(?:para(?:graph|\.)?|§)\s?(?P<paragraph>[0-9.]*[0-9]))?"
)
_RULES = re.compile(rf"{_NAME}(?:\s(?:19|20)[0-9]{{2}})?,?\s?")
_PROVISIONS = re.compile(PROVISIONS)


def citation_at(text: str, start: int, consumed: int) -> Citation | None:
    if division := _DIVISION_OF_RULES.match(text, start, start + MAX_LENGTH):
        section = f"{'Pt' if division['part'] else 'PD'} {division['number']}"
        provisions = ((section, division["paragraph"] or ""),)
        if name := division["name"]:
            return Citation(*division.span(), name, (RULE,), provisions)
        # Only the rules that a text cites by their initials have numbered practice directions.
        name = next((name for name in INITIALS[:2] if name in text), None)
        return Citation(*division.span(), name, (RULE,), provisions, guessed=True) if name else None
    if not (rules := _RULES.match(text, start)):
        return None
    rest = text[rules.end() : start + MAX_LENGTH]
    keyword = "r " * rest[:1].isdigit()  # "CPR 3.9" leaves it out
    if not (cited := _PROVISIONS.match(keyword + rest)):
        return None
    end = rules.end() + cited.end() - len(keyword)
    return Citation(start, end, rules["name"], *parse_provisions(cited[0]))

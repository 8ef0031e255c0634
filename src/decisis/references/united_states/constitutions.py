"""The federal and state constitutions: "U.S. Const. art. III, § 2", "the Fourth Amendment"."""

import re

from decisis.references.citations import Citation
from decisis.references.ranges import ORDINALS, ROMAN
from decisis.references.united_states.states import ABBREVIATIONS, STATE

FEDERAL = "U.S. Const."

_UNITS = [ordinal.lower() for ordinal in ORDINALS]
_TEENS = "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth"
_ORDINALS = [*_UNITS, "tenth", *_TEENS.split(), "nineteenth", "twentieth"]
_ORDINALS += [f"twenty-{unit}" for unit in _UNITS[:7]]
_ORDINAL = rf"(?:(?i:{'|'.join(_ORDINALS)})|[12]?[0-9](?:st|nd|rd|th))"
_NUMBER = rf"(?:[IVX]{{1,6}}|{_ORDINAL}|[0-9]{{1,2}})\b"
_NUMBERS = re.compile(rf"\b{_NUMBER}")
_LINK = r"(?:,?\s(?:and|or|&)|,)\s"
_PLACE = rf"U\.\s?S\.|United\sStates|[Ff]ederal|{STATE}"
_NAME = (
    rf"(?:(?P<place>{_PLACE})\s?(?:Const\.|CONST\.|(?:State\s)?[Cc]onstitution\b)"
    rf"|[Cc]onstitution\sof\s(?:the\s)?(?:[Ss]tate\sof\s)?(?P<of_place>United\sStates|{STATE}))"
)
_SECTION = r"(?:,?\s(?:§§?|[Ss]ec(?:tion|\.))\s?(?P<section>[0-9]{1,2}))?(?:,\scl\.\s?[0-9]+)?"
_PART = (
    rf"(?:[Aa]rt(?:icle|\.)|(?P<amendment>[Aa]mend(?:ment|\.)))"
    rf"\s?(?P<numbers>{_NUMBER}){_SECTION}"
)
_AMENDMENTS = (
    rf"(?P<numbers>{_ORDINAL}(?:{_LINK}{_ORDINAL}){{0,6}})\s(?P<amendment>[Aa]mendments?)\b"
)
# Any other noun after "of" or "to", such as a lease, rules the citation out.
_OF_NAME = (
    r"(?:,?\s(?:of|to)\s(?:the|our)\s"
    rf"(?:{_NAME}|(?P<unplaced>[Cc]onstitution)|(?P<other>[A-Z]|state)))?"
)
START = rf"United|federal|[Cc]onstitution|[Aa]rt[i.]|[Aa]mend|(?=[EFNSTefnst]){_ORDINAL}"
_FORMS = [
    re.compile(rf"{_NAME}(?:,?\s{_PART})?"),
    re.compile(_PART + _OF_NAME),
    re.compile(_AMENDMENTS + _OF_NAME),
]


def citation_at(text: str, start: int, american: bool) -> Citation | None:
    """Only in an `american` text are "Article III" and "the Fifth Amendment" the Constitution's."""
    match = next(filter(None, (form.match(text, start) for form in _FORMS)), None)
    if not match:
        return None
    found = match.groupdict()
    place = " ".join((found["place"] or found["of_place"] or "").split())
    numbers = _NUMBERS.findall(found["numbers"] or "")
    if not place:
        numbered_as_federal = (
            found["amendment"]
            or numbers == ["III"]
            or (numbers[0] in ROMAN[1:8] and ("§" in match[0] or found["unplaced"]))
        )
        if not american or found["other"] or not numbered_as_federal:
            return None
    act = f"{ABBREVIATIONS[place]} Const." if place in ABBREVIATIONS else FEDERAL
    kind = "amend." if found["amendment"] else "art."
    provisions = tuple((f"{kind} {_roman(n)}", found.get("section") or "") for n in numbers)
    guessed = not (place or found["unplaced"] or found["amendment"])
    return Citation(start, match.end(), act, ("constitution",), provisions, guessed=guessed)


def _roman(number: str) -> str:
    if number.lower() in _ORDINALS:
        return ROMAN[_ORDINALS.index(number.lower()) + 1]
    digits = number.rstrip("stndrh")
    return ROMAN[int(digits)] if digits.isdigit() and 0 < int(digits) < len(ROMAN) else number

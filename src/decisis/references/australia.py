"""Australia, where nine legislatures pass acts of the same title: "Crimes Act 1900 (NSW)"."""

import re

BEFORE_LAW = r"Australian\sConsumer\s"  # a "Law" that is cited by its title alone

_SPELLINGS = {"Cth": "Cth|Cwlth|C['’]w?l?th|Commonwealth", "NSW": "NSW", "Vic": "Vic|VIC"}
_SPELLINGS |= {"Qld": "Qld|QLD", "Tas": "Tas|TAS"}
# These count only after a year: the "(WA)" of "Wills Act (WA)" is an alias.
_INITIALS = "ACT|NT|SA|WA"
PATTERN = (
    rf"\s?\((?:{'|'.join(_SPELLINGS.values())}|(?<=[0-9]\s\()(?:{_INITIALS}))\.?\)"
    r"(?: (?:19|20)[0-9]{2}\b)?"
)
"""What follows the title. The year sometimes comes last."""

_NAME = re.compile(
    rf"(.+?)( [0-9]{{4}})? ?\(({'|'.join(_SPELLINGS.values())}|{_INITIALS})\.?\)( .+)?"
)


def canonical(name: str) -> str | None:
    """The title, year and jurisdiction, in that order. None for any other name."""
    if not (parts := _NAME.fullmatch(name)):
        return None
    title, year, place, late_year = parts.groups("")
    place = next((p for p, spelt in _SPELLINGS.items() if re.fullmatch(spelt, place)), place)
    return f"{title}{year or late_year} ({place})"

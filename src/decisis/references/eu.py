"""Regulations, directives and decisions of the European Union.

An act is identified by a number with its year and by a domain, the treaty that it was made under:
"Directive 95/46/EC", or since 2015 "Regulation (EU) 2016/679". Languages differ only in their words
and in whether the kind of act or its number comes first.
"""

import re
from dataclasses import dataclass

from decisis.languages.hu.spelling import CASE_ENDING

_NUMBER = "[0-9]{1,4}/[0-9]{1,4}"
_NUMBER_SINCE_2015 = "[0-9]{4}/[0-9]{1,4}"
_LISTED_NUMBER = re.compile("([0-9]+/[0-9]+)(?:/[A-Z]+)?")
ACCESSION = "Act of Accession"
ACCESSION_PATTERN = r"Act\s(?:of|concerning\sthe\sconditions\sof)\s[Aa]ccession"
HUNGARIAN_CHARTER = "Charta"  # of Fundamental Rights


@dataclass(frozen=True)
class KindFirst:
    """The words of a language that writes "Council Regulation (EC) No 44/2001"."""

    kinds: tuple[str, str, str]  # regulation, directive, decision
    domains: str  # how they begin; without one, a numbered "decision" is usually a court's
    modifiers: str
    number_sign: str
    legislators: str
    conjunction: str

    @property
    def number(self) -> str:
        sign = rf"(?:(?:{self.number_sign}|{self.number_sign.lower()})\.?\s*)?"
        return rf"(?:\([A-Za-z, ]{{2,14}}\)\s*)?{sign}{_NUMBER}(?:/[A-Z][A-Za-z]{{1,6}})?"

    @property
    def pattern(self) -> str:
        regulation, directive, decision = self.kinds
        has_domain = (
            rf"(?=\s(?:{self.number_sign}\.?\s)?\S*(?:{self.domains})|(?<=Framework\s{decision}))"
        )
        return (
            rf"(?:(?:{self.modifiers})\]?\s+){{0,3}}+(?:{regulation}|{directive}|{decision}"
            rf"{has_domain})\s+\[?{self.number}(?:\s+{self.legislators})?"
        )

    @property
    def number_after_title(self) -> str:
        """The rest of "Data Protection Directive 95/46/EC"."""
        after_kind = f"(?:(?<={self.kinds[0]})|(?<={self.kinds[1]}))"
        return rf"{after_kind}\s+(?:{self.number}|\((?:{self.pattern}|{self.number})\))"

    @property
    def list_pattern(self) -> str:
        """For a plural such as "Directives 89/665/EEC and 92/13/EEC"."""
        item = rf"(?:\([A-Z]{{2,3}}\)\s)?(?:{self.number_sign}\.?\s)?\[?[0-9]+/[0-9]+[/A-Z]*\]?"
        return rf"({'|'.join(self.kinds[:2])})s(?:,?\s(?:{self.conjunction}\s)?{item}){{2,}}"

    def listed_acts(self, listed: re.Match[str]) -> list[tuple[int, int, str]]:
        """Each act's start, end and name. The first one's span includes the plural noun."""
        numbers = _LISTED_NUMBER.finditer(listed.string, *listed.span())
        return [
            (number.start() if i else listed.start(), number.end(), f"{listed[1]} {number[1]}")
            for i, number in enumerate(numbers)
        ]

    def canonical(self, name: str) -> str | None:
        """The kind and number alone, as in "Regulation 44/2001". None for any other name."""
        act = "/" in name and re.search(rf"({'|'.join(self.kinds)}) \D*([0-9]+/[0-9]+)", name)
        return f"{act[1]} {act[2]}" if act else None


ENGLISH = KindFirst(
    kinds=("Regulation", "Directive", "Decision"),
    domains="E|JHA|CFSP",
    modifiers="Council|Commission|Implementing|Delegated|Framework|E[CU]|EEC",
    number_sign="No",
    legislators=r"of\s+the\s+European\s+Parliament\s+and\s+(?:of\s+)?the\s+Council",
    conjunction="and",
)

HUNGARIAN_DOMAINS = ("EGK", "EK", "EU", "IB", "Euratom")
HUNGARIAN_PATTERN = (  # the number comes first: "44/2001/EK tanácsi rendelet"
    rf"(?P<eu_number>{_NUMBER}/(?:{'|'.join(HUNGARIAN_DOMAINS)})\b"
    rf"|(?<=\(EU\)\s){_NUMBER_SINCE_2015}|{_NUMBER_SINCE_2015}(?=\s\(?EU\b))"
    r"(?:\.?\s+(?:\(?EU\)?\s+)?"
    r"(?:(?:európai|parlamenti|és|tanácsi|bizottsági|végrehajtási|számú|sz\.)\s+){0,5}"
    rf"(?:rendelet|irányelv|(?:keret)?határozat){CASE_ENDING})?"
)


def hungarian_canonical(eu_number: str) -> str:
    """The number and domain alone, as in "44/2001/EK" and "2016/679/EU"."""
    return eu_number if eu_number.endswith(HUNGARIAN_DOMAINS) else f"{eu_number}/EU"

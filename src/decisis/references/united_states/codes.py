"""The names of codes, regulations and rules of court, which stand before their section."""

import re
from functools import lru_cache

from decisis.references.citations import CACHE_SIZE
from decisis.references.united_states.states import STATE

CIVIL_RULES, EVIDENCE_RULES = "Federal Rules of Civil Procedure", "Federal Rules of Evidence"
TAX_CODE = "Internal Revenue Code"

_USC = r"U\.?\s?S\.?\s?C(?:ode|\.?\s?[AS]\b)?\.?"
_CFR = r"C\.?\s?F\.?\s?R\.?"
_FEDERAL = (
    rf"(?:[Tt]itle\s)?[0-9]{{1,2}},?\s?(?:{_USC}|United\sStates\sCode|{_CFR})(?:\s?[Aa]pp\.)?"
)
_PUBLIC_LAW = r"(?:Pub\.?\s?L\.?|Public\sLaw)\s?(?:No\.\s?)?[0-9]{2,3}[-–][0-9]{1,4}"
# Initials that courts write without a section sign, as in "RCW 9A.32.030".
INITIALS = "MCL|MCR|RCW|WAC|ORS|OAR|KRS|NRS|RSA|SDCL|CPLR|CPL|COMAR"
_UNSIGNED = (
    r"[0-9]{1,3}\s(?:ILCS|NYCRR)|N\.J\.(?:S\.A|A\.C)\.|K\.S\.A\.|R\.C\.|C\.P\.L\.R\."
    f"|{INITIALS}"
)
UNSIGNED_CODE = rf"{_FEDERAL}|{_UNSIGNED}"

# A state's code is named by the state or a subject, then more words, one of which is its kind.
_SUBJECT = (
    r"(?:Bus|Civ|Corp|Educ|Evid|Fam|Gen|Gov|Gov['’]t|Ins|Int|Lab|Pen|Prob|Rev|Treas|Veh|Welf)\."
)
_WORD = r"(?:[A-Z][A-Za-z'’]{0,15}+\.?|&|and|of)"
_KIND = r"(?:Codes?|Stats?|Statutes?|Laws?|Regs?|Regulations|Rules?|Act|Ann|[CRS](?=\.))\b\.?"
_STATE_CODE = (
    rf"(?:[0-9]{{1,3}}[A-Z]?\s(?={STATE}))?(?:{STATE}|{_SUBJECT})(?:\s?{_WORD}){{0,6}}?\s?{_KIND}"
    rf"(?:\s?(?:[A-Z][a-z]{{0,6}}\.|&|Annotated)|\sof\s[A-Z]\w+(?:\s[A-Z]\w+)?){{0,4}}"
    r"(?:(?<=Ann\.|Code),(?:\s(?:[A-Z][a-z'’]{1,8}\.?|&)){1,5})?"
    r"|(?:General|Revised)\s(?:Statutes|Laws)|Practice\sBook|Code(?:\s[A-Z][a-z]{1,4}\.){1,2}"
    rf"|(?:[0-9]{{1,3}}\s)?(?!C\.J\.S|A\.L\.R|{_USC}|{_CFR})(?:[A-Z]\.\s?){{1,4}}[A-Z]\."
)
_DIVISION = r",?\s(?:tit|ch|c)\.\s?[0-9]{1,3}(?:-?[A-Z])?"
CODE = (
    rf"{_FEDERAL}|{_PUBLIC_LAW}|{_UNSIGNED}|(?:{_STATE_CODE})(?:{_DIVISION})?"
    r"(?:\sof\s[0-9]{4}|\s\((?:Rev\.\sto\s)?[0-9]{4}\))?"
)

_RULES_OF = r"(?:(?:Civ|Crim|App|Bankr)\.?\s?P(?:roc?)?|Evid)\b\.?"
_IN_WORDS = r"Rules?\sof\s(?:(?:Civil|Criminal|Appellate|Bankruptcy)\sProcedure|Evidence)"
RULES = (
    rf"(?:Fed\.?|F\.|{STATE})\s?R\.?\s?{_RULES_OF}|(?:Federal|{STATE})\s{_IN_WORDS}|FR(?:CP|AP|E)\b"
    r"|(?:[0-9]{1,2}(?:st|n?d|rd|th)|D\.C\.|Fed\.)\sCir\.\sR(?:\.|ule)|Sup\.\sCt\.\sR\."
    r"|Rules\sof\s(?:Professional|Judicial)\sConduct(?=\s[0-9])"
    r"|Local\s(?:Civil\s|Criminal\s)?Rule|(?:Civ|Crim|App|Evid)\.R\."
)

START = (
    rf"[0-9]|(?=[A-Z])(?:[A-Z](?:\.|[A-Z])|{STATE}|{_SUBJECT}"
    r"|Fed|Pub|General|Revised|Practice|Code|Title|Rules|Local|Sup\.|Crim\.|App\.)|title"
)
"""How the name of a code or of rules can begin. Trying this first saves time."""

_FEDERAL_TITLE = re.compile(r"(?:[Tt]itle )?([0-9]+),? ?(?:(U\.? ?S\.? ?C|United)|C\.? ?F)")
_FEDERAL_RULES = re.compile(r"F(?:ed(?:eral|\.)?|\.)? ?R(?:ules? of|\.)? ?(Cr|[CABE])")
_RULES_BY_INITIAL = {
    "C": CIVIL_RULES,
    "Cr": "Federal Rules of Criminal Procedure",
    "A": "Federal Rules of Appellate Procedure",
    "B": "Federal Rules of Bankruptcy Procedure",
    "E": EVIDENCE_RULES,
}
_TAX_CODE = re.compile(r"I\.R\.C\.|Int\. ?Rev\. ?Code.*")
_EDITION = re.compile(r" Ann(?:\.|otated)| \(.*\)| of [0-9]{4}|,")


@lru_cache(CACHE_SIZE)
def canonical(written: str) -> str:
    """One spelling for federal law. A state's code stays as written, without its edition."""
    name = " ".join(written.split()).replace("’", "'")
    if title := _FEDERAL_TITLE.match(name):
        return f"{title[1]} {'U.S.C.' if title[2] else 'C.F.R.'}" + " App." * name.endswith("pp.")
    if rules := _FEDERAL_RULES.match(name):
        return _RULES_BY_INITIAL[rules[1]]
    if name.startswith("Pub"):
        return "Pub. L. " + "-".join(re.findall("[0-9]+", name))
    if _TAX_CODE.fullmatch(name):
        return TAX_CODE
    name = re.sub(r"(?<=[a-z]\.)(?=[A-Z][a-z])", " ", name)
    return re.sub(r"\bRule\b", "Rules", _EDITION.sub("", name))

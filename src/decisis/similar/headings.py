"""A decision's court, date and own citation, as its heading gives them."""

import re

from decisis.similar.dates import find_date
from decisis.text.normalising import normalise

HEAD = 3000  # characters in which a heading is looked for
MAX_LINE = 120  # characters; a longer line is prose, which names other courts and days

# The line of a hearing, or a sentence, gives another day than the decision's.
_OTHER_DAY = re.compile(
    r"[Hh]ear|[Aa]rgued|[Ss]ubmitted|born|^(?:On|In|By|The) |\d{4},? [a-z]|(?:[a-z]+ ){4}[a-z]"
)
_SIGNED = re.compile(r"^[A-ZÁÉÓÖŐÚÜŰ]\w+, ([12]\d{3}\..{5,30})$", re.MULTILINE)
_FIRST_PARAGRAPH = re.compile(r"\[?\d{1,2}[.\]]? +(?:[A-Z].{40}|(?:The|On|In|By) )")
_NEUTRAL = re.compile(
    r"\[[12]\d{3}\] (?P<court>[A-Z]{3,}[A-Za-z]*(?: (?:Civ|Crim))?) \d+(?: \([A-Z]\w+\))?"
    r"|ECLI:[A-Z]{2}:(?P<ecli>\w+):\d{4}:[\w.]*\w"
)
_LAW_REPORTS = frozenset(["SLR", "WLR", "MLJ", "CLR", "NZLR", "ICR", "IRLR", "ALR", "FCR", "SCR"])
_HUNGARIAN_NUMBER = re.compile(r"^(?:\d+\.)?[A-Z][a-z]{0,3}\.(?:[IVX]+\.)?[\d.]+/\d{4}/\d+")
_COURT = re.compile(
    r"(?i:(?:in )?(?:the )?(?:judgment of the )?)"
    r"(?P<name>(?:[^\W\d]+ ){0,4}?(?i:courts?|tribunals?)"
    r"(?i: of(?: the)?(?: [^\W\d]+){1,5})?)(?:$|[,.]| \()"
)
# A Hungarian decision's first sentence, however long, begins with its own court.
_HUNGARIAN_COURT = re.compile(
    r"(?:A[zZ]? )?((?:[A-ZÁÉÓÖŐÚÜŰ][\w-]+ (?:és )?){0,4}?"
    r"(?i:kúria|\w*bíróság|törvényszék|ítélőtábla))\b"
)
_SMALL_WORDS = ("of", "the", "and", "és")  # not capitalised in a court's name


def read_heading(text: str) -> dict[str, str]:
    """Those of `citation`, `court` and `date` that the short lines before the first paragraph give.

    A Hungarian decision is dated at its end.
    """
    found: dict[str, str] = {}
    for line in (" ".join(line.split()) for line in normalise(text[:HEAD]).text.splitlines()):
        if _FIRST_PARAGRAPH.match(line):
            break
        if "court" not in found and (court := _HUNGARIAN_COURT.match(line)):
            found["court"] = _title_case(court[1])
        if len(line) > MAX_LINE:
            continue
        if (cited := _neutral_citation(line)) and not re.search(r"\b(?:[Ss]ee|at|in) \[", line):
            found = found if "citation" in found else found | cited
        elif number := _HUNGARIAN_NUMBER.match(line):
            found.setdefault("citation", number[0])
        if (court := _COURT.match(line)) and _is_name(court["name"]):
            found.setdefault("court", _title_case(court["name"]))
        if not _OTHER_DAY.search(line) and (day := find_date(line)):
            found.setdefault("date", day)
    signed = filter(None, map(find_date, _SIGNED.findall(text[-HEAD:].replace("\r", ""))))
    return found | ({"date": day} if (day := next(signed, None)) else {})


def _neutral_citation(line: str) -> dict[str, str]:
    """Its code for the court is kept as the court, since headings word one court in many ways."""
    cited = next((m for m in _NEUTRAL.finditer(line) if m["court"] not in _LAW_REPORTS), None)
    return {"citation": cited[0], "court": cited["court"] or cited["ecli"]} if cited else {}


def _is_name(words: str) -> bool:
    capitalised = all(word[0].isupper() or word in _SMALL_WORDS for word in words.split())
    return capitalised and words.lower() not in ("court", "tribunal")


def _title_case(name: str) -> str:
    return " ".join(w if w in _SMALL_WORDS else w.title() for w in name.lower().split())

"""A decision's court, date and own citation, as its columns or its heading give them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from pathlib import PurePosixPath

from decisis.corpus.formats import DOCUMENTS
from decisis.text.labels import label_key
from decisis.text.normalising import clean, normalise

HEAD = 3000  # characters in which a heading is looked for
MAX_LINE = 120  # characters; a longer line is prose, which names other courts and days

_MONTHS = {
    name: number
    for names in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "jan feb már ápr máj jún júl aug sze okt nov dec",
    )
    for number, name in enumerate(names.split(), 1)
}
_MONTH, _YEAR = rf"(?P<month>(?:{'|'.join(_MONTHS)})[^\W\d]*)\.?", r"(?P<year>[12]\d{3})"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_DATES = [
    re.compile(rf"(?<![\d/.-]){pattern}(?!\d)", re.IGNORECASE)
    for pattern in (
        rf"{_DAY}(?: day of)? {_MONTH},? {_YEAR}",
        rf"\b{_MONTH} {_DAY}, {_YEAR}",
        rf"{_YEAR}\.?(?: évi)? {_MONTH}(?: hó(?:nap)?)? {_DAY}",
        rf"{_YEAR}[-./年] ?(?P<month>\d\d?)[-./月] ?{_DAY}",
        # With slashes, either may come first, so only a number above 12 tells the day.
        rf"(?=\d\d?\.|(?:1[3-9]|[23]\d)[/-]){_DAY}[./-](?P<month>\d\d?)[./-]{_YEAR}",
        rf"(?P<month>\d\d?)/(?=1[3-9]|[23]\d){_DAY}/{_YEAR}",
    )
]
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
_EXCEL_EPOCH = date(1899, 12, 30)


def parse_date(written: str) -> str | None:
    """As 2019-05-06, or a year or month alone. None where it is no date, or could be two."""
    written = " ".join(clean(written).split())
    if re.fullmatch(r"[12]\d{3}(-0[1-9]|-1[0-2])?", written):
        return written
    with suppress(ValueError):
        if re.fullmatch(r"\d{5}", written):  # a spreadsheet's count of days
            return (_EXCEL_EPOCH + timedelta(int(written))).isoformat()
        if re.fullmatch(r"\d{8}", written):
            return date.fromisoformat(written).isoformat()
    return _find_date(written)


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
        if not _OTHER_DAY.search(line) and (day := _find_date(line)):
            found.setdefault("date", day)
    signed = filter(None, map(_find_date, _SIGNED.findall(text[-HEAD:].replace("\r", ""))))
    return found | ({"date": day} if (day := next(signed, None)) else {})


def name_keys(name: str) -> set[str]:
    """The keys under which an id or citation is found: as it is, and as a file's bare name."""
    path = PurePosixPath(name)
    bare = [path.name, path.stem] if path.suffix.lower() in DOCUMENTS else []
    return set(filter(None, map(name_key, [name, *bare])))


def name_key(name: str) -> str:
    """The same for "2012_SGCA_39" and "[2012] SGCA 39"."""
    return " ".join(re.findall(r"\d+|[^\W\d_]+", label_key(name)))


def _neutral_citation(line: str) -> dict[str, str]:
    """Its code for the court is kept as the court, since headings word one court in many ways."""
    cited = next((m for m in _NEUTRAL.finditer(line) if m["court"] not in _LAW_REPORTS), None)
    return {"citation": cited[0], "court": cited["court"] or cited["ecli"]} if cited else {}


def _find_date(line: str) -> str | None:
    if not re.search(r"[12]\d{3}", line):
        return None
    for found in filter(None, (pattern.search(line) for pattern in _DATES)):
        with suppress(ValueError):
            month = _MONTHS.get(found["month"][:3].lower()) or int(found["month"])
            return date(int(found["year"]), month, int(found["day"])).isoformat()
    return None


def _is_name(words: str) -> bool:
    capitalised = all(
        word[0].isupper() or word in ("of", "the", "and", "és") for word in words.split()
    )
    return capitalised and words.lower() not in ("court", "tribunal")


def _title_case(name: str) -> str:
    small = ("of", "the", "and", "és")
    return " ".join(w if w in small else w.title() for w in name.lower().split())

"""The date of a decision, as a column or a line of its text writes it."""

import re
from contextlib import suppress
from datetime import date, timedelta

from decisis.text.normalising import clean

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
    return find_date(written)


def find_date(line: str) -> str | None:
    if not re.search(r"[12]\d{3}", line):
        return None
    for found in filter(None, (pattern.search(line) for pattern in _DATES)):
        with suppress(ValueError):
            month = _MONTHS.get(found["month"][:3].lower()) or int(found["month"])
            return date(int(found["year"]), month, int(found["day"])).isoformat()
    return None


def day_number(period: str, filler: str) -> int:
    """20190506 for 2019-05-06. The two digits of `filler` stand for a missing month or day."""
    return int((period.replace("-", "") + 2 * filler)[:8])

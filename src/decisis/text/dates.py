"""A date as a user types it."""

import re
import unicodedata

_DATE = re.compile(r"(\d{4})(?:[-/.年] ?(\d\d?)(?:[-/.月] ?(\d\d?))?)?[年月日.]?")


def date_parts(given: object) -> list[int]:
    """The year, and any month and day, of 2019-05-06, 2019/5/6, 2019. 05. 06. or 2019年5月."""
    if not (found := _DATE.fullmatch(unicodedata.normalize("NFKC", str(given)).strip())):
        raise ValueError("write the year first, as in 2019-05-06")
    return [int(part) for part in found.groups() if part]

"""Which language a request asks for."""

import re
from typing import Literal, get_args

from starlette.requests import HTTPConnection

Language = Literal["en", "zh", "hu"]

_RANGE = re.compile(r"([a-z]+)[-\w]*(?:\s*;\s*q=([01](?:\.\d*)?))?")


def language_of(request: HTTPConnection) -> Language:
    """The one that Accept-Language ranks highest, or else English."""
    best: Language = "en"
    highest = 0.0
    for part in request.headers.get("accept-language", "")[:200].lower().split(","):
        if (found := _RANGE.fullmatch(part.strip())) and float(found[2] or 1) > highest:
            for language in get_args(Language):
                if language == found[1]:
                    best, highest = language, float(found[2] or 1)
    return best

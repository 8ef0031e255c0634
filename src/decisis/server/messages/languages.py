"""Which language a request asks for."""

import re
from operator import itemgetter
from typing import Literal, cast, get_args

from starlette.requests import HTTPConnection

Language = Literal["en", "zh", "hu"]

_RANGE = re.compile(r"([a-z]+)[-\w]*(?:\s*;\s*q=([01](?:\.\d*)?))?")


def language_of(request: HTTPConnection) -> Language:
    """The one that Accept-Language ranks highest, or else English."""
    parts = request.headers.get("accept-language", "")[:200].lower().split(",")
    ranges = filter(None, (_RANGE.fullmatch(part.strip()) for part in parts))
    weights = [(found[1], float(found[2] or 1)) for found in ranges]
    offered = [(code, weight) for code, weight in weights if weight and code in get_args(Language)]
    return cast(Language, max(offered, key=itemgetter(1))[0]) if offered else "en"

"""What a printer or a web site changes in a court document: page numbers, and the script."""

import re
from collections.abc import Callable
from functools import cache

_PAGE = "[0-9]{1,3}"
_PAGE_NUMBER = re.compile(
    rf"(?<=[\n\f])[ \t　]*+(?:[-—–－·] *{_PAGE} *[-—–－·]|{_PAGE} */ *{_PAGE}"
    rf"|[第共] *{_PAGE} *页(?:[ ,，/]*[第共] *{_PAGE} *页)?"
    # A web page may give a number a line of its own, and then its unit follows.
    rf"|{_PAGE}(?![0-9]|\s*[年个月日天时元万千克人次名号、.,，。%]))[ \t\r]*+(?=[\n\f]|\Z)"
)
_TRADITIONAL = re.compile(r"書|認\s*為|判\s*決")
_SIMPLIFIED = re.compile(r"书|认\s*为|判\s*决")


def without_page_numbers(text: str) -> str:
    """Spaces keep the offsets."""
    return _PAGE_NUMBER.sub(lambda found: " " * len(found[0]), text) if "\n" in text else text


def simplified(text: str) -> str:
    """A document in traditional characters, character for character. Any other stays as it is."""
    hinted = "書" in text or "為" in text or "決" in text  # much quicker than the pattern
    if not (hinted and _TRADITIONAL.search(text)) or _SIMPLIFIED.search(text):
        return text
    convert = _converter()
    return text.translate({ord(c): convert(c)[0] for c in set(text) if "一" <= c <= "鿿"})


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert

"""Books and journal articles, whose titles may read like an act's: "The Law on Variation"."""

import re

MAX_TITLE_LENGTH = 160  # characters on either side of the words that look like a name

_YEAR = r"(?:1[89]|20)[0-9]{2}"
_OTHER_WORDS = rf"[^“”‘\"()\n;]{{0,{MAX_TITLE_LENGTH}}}+"
# After an article's title come its year and journal, or its volume, or the book that holds it.
_ARTICLE = re.compile(
    rf"{_OTHER_WORDS}[”\"],?\s(?:[(\[]{_YEAR}[)\]],?\s(?:[0-9]|[A-Z])|[0-9]{{1,3}}\s[A-Z]|in\s[A-Z]"
    rf"|\(?\s?[A-Z][^()“”\n]{{0,60}}(?:Journal|Review|Gazette|Quarterly))"
)
# After a book's come its publisher or edition, and its year.
_BOOK = re.compile(
    r"(?:[\s:,]+(?:[A-Z][\w'’-]*+|and|of|in|the|on)){0,8}+\s*"
    r"\((?!Cap|Chapter|Act|No\b|GN|SI|S\s)(?:[^()]{0,80},\s)?"
    r"(?:[0-9]{1,2}(?:st|n?d|rd|th)\s[Ee]dn?\b|[^()]{0,40}(?:Press|Publish|Maxwell|Lexis|Butterw))"
)


def in_title(text: str, start: int, end: int) -> bool:
    """Whether the name at `start:end` is part of a work's title."""
    if _BOOK.match(text, end):
        return not text.endswith("Rules", 0, end)  # arbitral rules have editions too
    before = text[max(0, start - MAX_TITLE_LENGTH) : start]
    quoted = ("“" in before and ", “" in before) or ('"' in before and ', "' in before)
    return quoted and bool(_ARTICLE.match(text, end))

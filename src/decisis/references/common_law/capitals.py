"""Citations in capitals, as in the heading "IN THE MATTER OF SECTION 5 OF THE WILLS ACT 1837"."""

import re

from decisis.text.rewriting import Edit, rewrite

HEAD = "ACT"
CUES = [f" {HEAD} 000", f" {HEAD}  00"]  # with its year
MAX_LENGTH = 200  # characters before it

_LOWER_CASE = re.compile(r"[a-z](?=[^a-z]*\Z)")
_WORD = re.compile(r"(?<![\w'’])[A-Z]{2,}+(?:['’]S)?")
_SMALL_WORDS = re.compile("OF|THE|AND|FOR|ON|BY|TO|IN|AT|FROM|UNDER|WITH|OR")


def in_title_case(text: str, heads: list[int]) -> str:
    """The text, of the same length, with the capitals up to each "ACT" in `heads` in title case."""
    edits: list[Edit] = []
    done = 0
    for head in heads:
        start, end = max(done, head - MAX_LENGTH), head + len(HEAD)
        if lower := _LOWER_CASE.search(text, start, head):
            start = lower.end()
        edits.append((start, end, _WORD.sub(_titled, text[start:end])))
        done = end
    return rewrite(text, edits).text


def _titled(word: re.Match[str]) -> str:
    return word[0].lower() if _SMALL_WORDS.fullmatch(word[0]) else word[0].capitalize()

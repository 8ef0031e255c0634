"""The catchwords above a judgment, in chains such as "Contract – Formation – Acceptance"."""

import re
from itertools import islice

from decisis.languages.findings import SubjectPhrase
from decisis.text.normalising import normalise

HEADER_LENGTH = 6000  # characters in which the catchwords must begin
MAX_LENGTH = 12000  # characters that they may then run on for
MAX_SENTENCES = 8  # above catchwords without a label: an editor's note, or a reporting restriction
MAX_LONE_PART = 25  # words after the only dash; more make a sentence
MIN_FULL_LINE = 50  # characters in a printed line that was wrapped

# Prose that stops short of its full stop. A case's title and a list of judges have none either.
_MID_SENTENCE = re.compile(r"(?!.*\s(?:vs?|J|JA|CJ)\b)(?=.*\s[a-z]).*[A-Za-z,]")
_SENTENCE_END = re.compile(r"[a-z]{4}\.\s+[A-Z][a-z]*\s[a-z]")
_DASH = r"[^\S\n]*(?:[–—―]|--|(?<=\s)-(?=\s))\s*"
_HEADING = r"\[?[A-Z][A-Za-z'’‘“”\"/&,() -]{1,90}?\]?"
_CHAIN = re.compile(rf"[^\S\n]*({_HEADING}){_DASH}\[?(\w|[“\"‘'(])")
_LABEL = re.compile(
    r"(?im)^[^\S\n]*(?:catchwords?|key\s?words|subject(?:\smatter)?)[^\S\n]*[:\n]\s*"
)
_FIRST_PARAGRAPH = re.compile(
    r"(?m)^[^\S\n]*\[?1[.\]]?\s+(?![A-Z][a-z]+\s[0-9]{4})[A-Z][a-z]*\s(?:\S+\s){3}"
)
# Words that mark a line with dashes as a sentence or a case's title, and not as catchwords.
_NOT_A_HEADING = re.compile(
    r"\b(?:vs?|is|was|are|were|ha[sd]|have|that|this|I|we|The|Ltd|LLP|J[AC]?|Coram|Counsel|Before"
    r"|Judgment|Part|Annex|Introduction|Issue|Facts|Court of Appeal"
    r"|(?:High|Supreme|District) Court)\b"
)
_ROLE = (
    r"(?:(?:first|second|third|[0-9]\w\w|cross|counter|intervening|proposed)[\s-]?)*"
    r"(?:plaintiff|defendant|appell(?:ant|ee)|respondent|petitioner|claimant|applicant|interven[oe]r"
    r"|movant|debtor|amic(?:us|i)(?: curiae)?)s?"
)
_PARTY = re.compile(rf"(?i)\b{_ROLE}(?:\W*$|\s*[,/(-]|\s+v\b)")
# The lines of a cover sheet have two parts, of which the first names a field, a court or a person.
_COVER_SHEET = re.compile(
    r"(?i)\b(?:district|division|circuit|chamber|list|registry|tribunal|opinion|judgment|decision)$"
    r"|^(?:in\sthe|(?:dated?|heard|hearing|case|docket|judge|justice|solicitors?|mrs?|ms|dr|page"
    r"|memorandum|order|ground|(?:\w+\s)?cause\sof\saction|\w+\sdistrict)\b)|^(?!contempt).*court$"
)
_CONTENTS_ENTRY = re.compile(
    r"(?:\.\s?){4}|(?:\t|\s\s)\[?[0-9]+(?:-[0-9]+)?\]?\s*$|\s\[[0-9]{1,3}\]\s*$"
)
# The Court of Justice prints one chain in brackets, which often begins with the kind of action.
_BRACKETED = re.compile(
    r"(?m)^[^\S\n]*[*_]*\(\s*(?:(?:Re(?:ference|quest)s?\sfor\sa\spreliminary\sruling|Appeals?"
    r"|(?:Urgent\spreliminary\sruling|Expedited)\sprocedure|Actions?\sfor\s(?:annulment|damages)"
    rf"|Failure\sof\sa\sMember\sState\sto\sfulfil\s(?:its\s)?obligations){_DASH})*+"
    r"(?P<chain>[A-Z](?:[^\n]|\n(?!\s*\n)){5,3000}?)\s*\)[*_]*\s*(?:\n\s*(?P<case>In\s(?:Joined\s)?Case)|$)"
)
_GOES_ON = re.compile(r"(?:and|but|or|is|are|was|were|ha[sd]|have|who|which|that|an?|the|\w+ed)\b")
_UNFINISHED = re.compile(r"(?:[–—―,-]|\b(?:of|the|and|to|in|for|an?|or|by|on|under|with))\s*$")


def subject_phrase(text: str) -> SubjectPhrase | None:
    """The chains above the first numbered paragraph, one per line, with " – " between parts."""
    normalised = normalise(text[: HEADER_LENGTH + MAX_LENGTH])
    text = normalised.text
    body = _FIRST_PARAGRAPH.search(text, 0, HEADER_LENGTH)
    limit = body.start() if body else HEADER_LENGTH
    label = _LABEL.search(text, 0, limit)
    # Where paragraphs have no numbers, running prose shows that the header is over.
    if prose := next(islice(_SENTENCE_END.finditer(text, 0, limit), MAX_SENTENCES, None), None):
        limit = prose.start()
    if not label and (span := _bracketed_chain(text, limit)):
        return SubjectPhrase(_format_chain(text[slice(*span)]), *normalised.span(*span))
    at = label.end() if label else 0
    chains: list[str] = []
    start, end, above = 0, 0, ""
    for line in text[at:].split("\n"):
        stripped = line.strip()
        wrapped = chains and at == end + 1 and stripped
        if wrapped and _continues(chains[-1], stripped):
            chains[-1] += f" {stripped}"
        elif stripped and (
            (label and not chains) or (_is_chain(line) and (chains or not _runs_into(above, line)))
        ):
            start = start if chains else at + len(line) - len(line.lstrip())
            chains.append(stripped)
        elif (chains and stripped) or (not chains and at + len(line) >= limit):
            break
        if stripped:
            end = at + len(line)
        at, above = at + len(line) + 1, stripped
    if not chains:
        return None
    span = normalised.span(start, len(text[:end].rstrip()))
    return SubjectPhrase("\n".join(map(_format_chain, chains)), *span)


def _bracketed_chain(text: str, limit: int) -> tuple[int, int] | None:
    for found in _BRACKETED.finditer(text, 0, limit):
        parts = len(re.findall(_DASH, found[0])) + 1
        if parts > 2 or (parts == 2 and found["case"]):
            return found.span("chain")
    return None


def _is_chain(line: str) -> bool:
    chain = _CHAIN.match(line)
    if not chain or _CONTENTS_ENTRY.search(line):
        return False
    heading, (second, *others) = chain[1], re.split(_DASH, line.strip())[1:]
    in_capitals = heading.isupper()
    if len(heading.split()) >= (12 if in_capitals else 8) or _NOT_A_HEADING.search(heading):
        return False
    if _PARTY.search(heading) or (not others and _PARTY.match(second)):
        return False
    if not others and (_COVER_SHEET.search(heading) or not re.search("[A-Za-z]{3}", second)):
        return False
    if not others and len(second.split()) > MAX_LONE_PART:
        return False
    if in_capitals:
        return True
    # A sentence may hold a pair of dashes, but it goes on after them with "and", "is" or the like.
    if len(others) == 1 and _GOES_ON.match(others[0]):
        return False
    if chain[2].isalnum() and not chain[2].isupper():
        return len(others) > 1 or (bool(others) and heading.istitle() and "," not in heading)
    return True


def _runs_into(above: str, line: str) -> bool:
    """Whether the line above is wrapped prose, whose sentence goes on in this one."""
    is_full = len(above) >= MIN_FULL_LINE and len(above) + len(line.split()[0]) >= 0.9 * len(line)
    return is_full and bool(_MID_SENTENCE.fullmatch(above))


def _continues(chain: str, line: str) -> bool:
    """Whether the line is the rest of a chain that was wrapped."""
    return line[0].islower() or line[0] in "–—―(" or bool(_UNFINISHED.search(chain[-12:]))


def _format_chain(chain: str) -> str:
    parts = re.split(_DASH, " ".join(chain.split()))
    return " – ".join(part[1:-1] if part[:1] + part[-1:] == "[]" else part for part in parts)

"""Parts that are cited without their provision: "subsection (2)", or "paragraph 6" of a schedule.

Judgments, statements and reports number their paragraphs in the same way. So a paragraph counts
only where its words point to a provision, a provision is being quoted, or a schedule is discussed.
"""

import re
from bisect import bisect

from decisis.references.citations import Citation
from decisis.references.common_law.provisions import (
    ARTICLE,
    ITEM_NUMBERS,
    PARAGRAPH,
    REGULATION,
    RULE,
    SCHEDULE,
    SECTION,
    parse_items,
)
from decisis.references.common_law.quotations import (
    MAX_LOOK_BACK,
    MAX_QUOTATION,
    REACH,
    introduces_quotation,
    quoted_provision,
)
from decisis.references.guessing import NEAR

_PARAGRAPH = re.compile(
    rf"ara(?:graph)?s?\.?\s?{ITEM_NUMBERS}(?![\w-]|\.[0-9])"  # a literal start is found far faster
    r"(?:\s(?:of\s(?P<which>that|this|the(?:\ssame)?)\s(?i:(?P<unit>"
    rf"{ARTICLE}|{SECTION}|{REGULATION}|{RULE}|{SCHEDULE}))\b(?!\s(?:to|of)\s)|(?P<thereof>thereof))"
    r"|(?P<elsewhere>,?\s\(?(?:of|above|below|supra|here\w+|(?:in|to)\s(?:the|his|her|my))\b))?"
)
_PROVIDES_IN = re.compile(r"\b(?:provide|state|specifie|define|read|add|stipulate)s,\sin\s\Z")
_BRACKETED = re.compile(r"\D*\(")
_SENTENCE_END = re.compile(r"[.;:]\s|\n")
_START = re.compile(r"\b(?:[Ss]ub-?)?[Pp]\Z")
# A case or a statement is cited "at" a paragraph, or with a comma before it.
_PINPOINT = re.compile(
    r"(?=[aSs0-9\]):])(?:\bat|\b[Ss]ee|(?<!Part\s[0-9])(?<!Schedule\s[0-9])[0-9\])],|[\]:])\s\(?\Z"
)


def with_parts(text: str, citations: list[Citation], subsections: list[Citation]) -> list[Citation]:
    """The resolved `citations`, with the bare `subsections` and paragraphs that can be placed."""
    paragraphs = []
    if _may_have_paragraphs(text, citations):
        # A "Paragraph 6" that opens a sentence was first tried as a national law's §.
        citations = [c for c in citations if c.act is not None or c.units != (PARAGRAPH,)]
        paragraphs = _paragraphs(text, citations)
    found = [c for c in citations if c.act]
    if not (subsections or paragraphs):
        return found
    cited = [c for c in citations if c.provisions]
    starts, parts = [c.start for c in cited], [*((c, None) for c in subsections), *paragraphs]
    numbered = _stated_paragraphs(cited) if paragraphs else {}
    placed: list[Citation] = []
    for part, words in sorted(parts, key=lambda pair: pair[0].start):
        at = bisect(starts, part.start)
        before = [*cited[max(0, at - MAX_LOOK_BACK) : at], *placed[-MAX_LOOK_BACK:]]
        before = [c for c in before if part.start - c.end <= MAX_QUOTATION]
        before.sort(key=lambda c: -c.start)
        if words:
            owner = _owner_of_paragraph(text, part, words, before, numbered)
        else:
            owner = quoted_provision(text, part, before) or _adjacent(part, before)
        if owner and owner.act:
            part.act, part.units, part.guessed = owner.act, owner.units, True
            section, subsection = owner.provisions[-1]
            below = words and owner.units[0] == SCHEDULE and _BRACKETED.match(words[0])
            numbers = [subsection] if below else [number for _, number in part.provisions]
            part.provisions = tuple((section, number) for number in numbers)
            placed.append(part)
    return sorted(found + placed, key=lambda c: c.start)


def _may_have_paragraphs(text: str, citations: list[Citation]) -> bool:
    """Only schedules, subordinate legislation and the EU's acts are cited by paragraph."""
    for c in citations:
        if c.act and ("/" in c.act or SCHEDULE in c.units or REGULATION in c.units):
            return True
        if c.provisions and RULE in c.units and introduces_quotation(text, c):
            return True
    return False


def _paragraphs(
    text: str, citations: list[Citation]
) -> list[tuple[Citation, re.Match[str] | None]]:
    starts = [c.start for c in citations]
    found: list[tuple[Citation, re.Match[str] | None]] = []
    for words in _PARAGRAPH.finditer(text):
        at = words.start()
        if words["elsewhere"] or not (opening := _START.search(text, max(0, at - 5), at)):
            continue
        if not (i := bisect(starts, words.end() - 1)) or citations[i - 1].end <= at:
            items = tuple(("", number) for number, _ in parse_items(words[0]))
            found.append((Citation(opening.start(), words.end(), None, (), items), words))
    return found


def _stated_paragraphs(cited: list[Citation]) -> dict[str, list[Citation]]:
    """By number, the citations that give a paragraph together with its schedule."""
    numbered: dict[str, list[Citation]] = {}
    for citation in cited:
        if citation.units[0] == SCHEDULE:
            for _, number in citation.provisions:
                numbered.setdefault(number, []).append(citation)
    return numbered


def _owner_of_paragraph(
    text: str,
    part: Citation,
    words: re.Match[str],
    before: list[Citation],
    numbered: dict[str, list[Citation]],
) -> Citation | None:
    near = [c for c in before if part.start - c.end <= REACH]
    if unit := words["unit"]:
        quoted = words["which"] == "this" and quoted_provision(text, part, before)
        return quoted or next((c for c in near if c.units[0] == unit.lower()), None)
    if near and _PROVIDES_IN.search(text, max(0, part.start - 20), part.start):
        return None if "\n" in text[near[0].end : part.start] else near[0]
    if words["thereof"]:
        return _adjacent(part, before)
    bracketed = bool(_BRACKETED.match(words[0]))
    if not bracketed and _PINPOINT.search(text, max(0, part.start - 14), part.start):
        return None
    if quoted := quoted_provision(text, part, before):
        return None if quoted.units[0] == SECTION else quoted  # they are below its subsections
    if bracketed:  # a regulation's or a rule's, if its own sentence has just cited one
        cited = near[0] if near and near[0].units[0] in (REGULATION, RULE) else None
        return None if not cited or _SENTENCE_END.search(text, cited.end, part.start) else cited
    schedule = next((c for c in near if c.units[0] == SCHEDULE), None)
    if stated := numbered.get(part.provisions[0][1]):
        at = bisect(stated, part.start, key=lambda c: c.start)
        if at and part.start - stated[at - 1].end <= (REACH if schedule else 10 * REACH):
            return stated[at - 1]
    return schedule if schedule and _is_decimal(schedule) == _is_decimal(part) else None


def _is_decimal(paragraph: Citation) -> bool:
    return "." in paragraph.provisions[0][1]


def _adjacent(part: Citation, before: list[Citation]) -> Citation | None:
    return before[0] if before and part.start - before[0].end <= NEAR else None

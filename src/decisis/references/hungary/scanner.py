"""Finding citations in Hungarian text, where an act's name stands before its provisions."""

import re

from decisis.references.citations import Citation
from decisis.references.cues import Found
from decisis.references.guessing import resolve_bare_provisions
from decisis.references.hungary.abbreviations import ABBREVIATIONS, alias_key, candidates
from decisis.references.hungary.provisions import ARTICLE, SECTION
from decisis.references.hungary.reading import CUES, read
from decisis.references.ranges import range_after
from decisis.references.scanning import scan_at_cues

MAX_NAME_LENGTH = 45  # characters before a section's number

_RANGE = re.compile(r"(?:t[óő]l\s(?:az?\s)?|..§\s?[-–]\s?)\Z")  # 40. §-tól a 42. §-ig
_LIST_GAP = re.compile(
    r"(?:[\s,–-]|[a-z]{1,2}\.?\)|[0-9]{1,2}\.\s(?=pont)|(?:al)?pont\w*+"
    r"|(?:és|vagy|valamint|illetve|továbbá|az?)\b){0,30}+"
)


def find_citations(text: str) -> list[Citation]:
    return scan_at_cues(text, CUES, _scan)


def _scan(text: str, found: Found) -> list[Citation]:
    citations = list(read(text, found.offsets))
    return resolve_bare_provisions(_resolve(text, citations)) if citations else []


def _resolve(text: str, citations: list[Citation]) -> list[Citation]:
    """Join provisions to the name before them, and replace short names by their acts."""
    aliases: dict[str, str] = {}
    for citation in reversed(citations):  # an alias used before its definition takes the first one
        if citation.alias and citation.units:
            _register_alias(aliases, citation)
    cites_new_code = any(":" in c.section for c in citations)
    resolved: list[Citation] = []
    consumed = 0
    for citation, following in zip(citations, [*citations[1:], None], strict=True):
        if not citation.provisions:
            if not citation.units:  # a short name
                if _precedes_section(text, citation, following) and not citation.alias:
                    continue  # resolved with the section, whose numbering may tell the version
                end = citation.start + len(citation.act or "")
                if not _assign_act(text, citation, consumed, end, aliases, cites_new_code):
                    continue
                citation.units = (ARTICLE,) if citation.act == "Alaptörvény" else (SECTION,)
            if citation.alias:
                _register_alias(aliases, citation)
        elif not citation.act and (section := citation.section):
            last = resolved[-1] if resolved else None
            if last and not last.provisions and _precedes_section(text, last, citation):
                citation.start, citation.act = last.start, resolved.pop().act
            elif last and last.provisions and _RANGE.match(text, consumed - 3, citation.start):
                between = range_after(last.provisions[-1][0], section)[:-1]
                citation.provisions = (*((s, "") for s in between), *citation.provisions)
            elif not text.endswith((" a ", " az ", ", "), 0, citation.start):
                _assign_act(text, citation, consumed, citation.start, aliases, ":" in section)
            if citation.act is None and ":" in section and citation.units == (SECTION,):
                # Only the new Civil Code has "6:519".
                citation.act, citation.guessed = ABBREVIATIONS["Ptk."][-1], True
        if citation.act is None and resolved:
            _continue_list(text, resolved[-1], citation)
        resolved.append(citation)
        consumed = citation.end
    return resolved


def _continue_list(text: str, last: Citation, bare: Citation) -> None:
    """A name governs the whole list after it: "Btk. 370. § (1) bekezdése és 371. §-a"."""
    section = bare.section
    if not last.act or not last.provisions or (section and bare.units != last.units):
        return
    if _LIST_GAP.fullmatch(text, last.end, bare.start):
        bare.act, bare.units, bare.guessed = last.act, last.units, last.guessed
        if not section:
            bare.provisions = tuple((last.provisions[-1][0], part) for _, part in bare.provisions)


def _register_alias(aliases: dict[str, str], citation: Citation) -> None:
    for alias in re.split(r",|\svagy\s", citation.alias or ""):
        if citation.act and alias_key(alias):
            aliases[alias_key(alias)] = citation.act


def _precedes_section(text: str, name: Citation, following: Citation | None) -> bool:
    """Whether a section follows the name with only whitespace between."""
    if not following or following.start - name.end > 4 or name.start == name.end:
        return False
    return bool(following.section) and not text[name.end : following.start].strip()


def _assign_act(
    text: str, citation: Citation, consumed: int, end: int, aliases: dict[str, str], colon: bool
) -> bool:
    """Give `citation` the act named just before `end`, and say whether there is one."""
    before = text[max(consumed, end - MAX_NAME_LENGTH) : end]
    # A name never includes the article "a" or "az". Cutting there also makes cache hits likelier.
    for length, spelling, act, known in candidates(
        before.rpartition(" a ")[2].rpartition(" az ")[2], colon
    ):
        act = aliases.get(spelling, act if known or citation.provisions else None)
        if act is not None:
            citation.start, citation.act = end - length, act
            return True
    return False

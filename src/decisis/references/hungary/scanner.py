"""Finding citations in Hungarian text, where an act's name stands before its provisions."""

import re
from collections.abc import Iterator

from decisis.languages.hu.spelling import CASE_ENDING
from decisis.references import eu
from decisis.references.citations import MAX_LENGTH, Citation
from decisis.references.cues import Cues, Found
from decisis.references.guessing import resolve_bare_provisions
from decisis.references.hungary.abbreviations import ABBREVIATIONS, alias_key, candidates
from decisis.references.hungary.names import DEFINITION, numbered_act_at
from decisis.references.hungary.provisions import ARTICLE, SECTION, provisions_at, subsections_at
from decisis.references.ranges import range_after
from decisis.references.scanning import scan_at_cues

MAX_NAME_LENGTH = 45  # characters before a section's number

_CUES = Cues(
    [f"{last} {word}" for last in " 0IVX" for word in ("cikk", "Cikk")]
    + [f"{last}  bek" for last in " 0abcd"]
    + [f"{last} {word}" for last in " IVXLCDú" for word in ("tv", "Tv")]
    + [f"{n}{gap}{word}" for n in "IVXLCDú" for gap in (" ", "  ") for word in ("törv", "Törv")]
    + [f"0 {domain[:4]}" for domain in eu.HUNGARIAN_DOMAINS]
    + ["EU  0", "0  EU", "0  tvr", "0 bek", "paragraf"]
    + ["rendelet", "Rendelet", "M utasít", "m  r", "M r", "m r", "Alaptörv", " Alkotmá"]
    + [f" {short[:-1]}"[:8] for short in ABBREVIATIONS if short not in ("Be.", "Ve.")]
    + ["a Be ", "A Be ", "a Ve ", "A Ve ", " rPtk", " rPp", " rBtk"]
)

_SHORT_NAME = re.compile(
    rf"(?P<name>Alaptörvén(?:y(?!-)|(?=nyel))|Alkotmány(?![bojs])|\w{{2,8}}(?:\.|(?=-)))"
    rf"(?:(?<=[ny]){CASE_ENDING}|-{CASE_ENDING})?{DEFINITION}"
)
# A section heading in an act's own text, "12. § (1) A kérelmet ...", which is no citation.
_HEADING = re.compile(
    r"\n[#„\" ]*[0-9IVX][0-9IVX/A-Z–.-]*\s*(?:§|[Cc]ikk)\.?(?: \(\w+\))?\s+"
    r"(?![0-9]+\. (?:pont|bek(?!ezdés\n)))[A-ZÁÉÍÓÖŐÚÜŰ0-9#„]"
)
_RANGE = re.compile(r"(?:t[óő]l\s(?:az?\s)?|..§\s?[-–]\s?)\Z")  # 40. §-tól a 42. §-ig
_LIST_GAP = re.compile(
    r"(?:[\s,–-]|[a-z]{1,2}\.?\)|[0-9]{1,2}\.\s(?=pont)|(?:al)?pont\w*+"
    r"|(?:és|vagy|valamint|illetve|továbbá|az?)\b){0,30}+"
)
# "Art. 12" is a foreign article, where "Art. 12. §" is the Taxation Act's section.
_FOREIGN_ARTICLE = re.compile(r"Art\.?\s?[0-9]++(?![./]|\s?§|\s?[-–])")
_AFTER_NUMBER = ("Tv", *filter(str.isupper, eu.HUNGARIAN_DOMAINS))  # capitalised, yet no short name
_THIS_ACT = (" e törvény ", "E törvény ")
_OWN_NUMBER = re.compile(r"[#\s]*[0-9]{4}\. évi [IVXLCDM]+\. törvény[^\S\n]*\n")


def find_citations(text: str) -> list[Citation]:
    return scan_at_cues(text, _CUES, _scan)


def _scan(text: str, found: Found) -> list[Citation]:
    citations = list(_mentions(text, found.offsets))
    return resolve_bare_provisions(_resolve(text, citations)) if citations else []


def _mentions(text: str, cue_offsets: list[int]) -> Iterator[Citation]:
    """Acts by number, abbreviations as written, and provisions whose act is not yet known."""
    own = _OWN_NUMBER.match(text, 0, MAX_LENGTH)
    own_act = own[0].strip("# \t\r\n") if own else None
    consumed, cited_since_heading = 0, False
    for at in cue_offsets:
        if at < consumed:
            continue
        first = text[at]  # "c" starts cikk, "p" paragrafus and "b" bekezdés
        if first in "§cp" or text.startswith("Cikk", at):
            line = text.rfind("\n", max(0, at - 20), at)
            heading = line >= 0 and _HEADING.match(text, line, at + 20)
            # A decision that quotes a section with its heading does cite it.
            if heading and heading.end() > at and (own_act or text[line + 1] != "„"):
                if own_act and cited_since_heading:  # later bare sections are the act's own again
                    yield Citation(at, at, own_act, (SECTION, ARTICLE))
                cited_since_heading = False
                continue
            citation = provisions_at(text, at, consumed)
            if citation and own_act and text.endswith(_THIS_ACT, 0, citation.start):
                citation.act = own_act
        elif first == "b":
            citation = subsections_at(text, at, consumed)
        else:
            citation = _act_at(text, at, consumed)
        if citation:
            consumed, cited_since_heading = citation.end, True
            yield citation


def _act_at(text: str, at: int, consumed: int) -> Citation | None:
    if _FOREIGN_ARTICLE.match(text, at):
        return None
    if not text[at : at + 2].islower() and not text.startswith(_AFTER_NUMBER, at):
        if match := _SHORT_NAME.match(text, at, at + MAX_LENGTH):
            return Citation(*match.span(), match["name"], (), (), match["alias"])
        if text[at] == "A":
            return None
    return numbered_act_at(text, at, consumed)


def _resolve(text: str, citations: list[Citation]) -> list[Citation]:
    """Join provisions to the name before them, and replace short names by their acts."""
    aliases: dict[str, str] = {}
    for citation in reversed(citations):  # an alias used before its definition takes the first one
        if citation.alias and citation.units:
            _register_alias(aliases, citation)
    cites_new_code = any(":" in c.provisions[0][0] for c in citations if c.provisions)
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
        elif not citation.act and (section := citation.provisions[0][0]):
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
    section = bare.provisions[0][0]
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
    has_section = following.provisions and following.provisions[0][0]
    return bool(has_section) and not text[name.end : following.start].strip()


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

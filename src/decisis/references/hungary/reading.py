"""Citations in Hungarian as they are written. The scanner gives their provisions an act."""

import re
from collections.abc import Iterator

from decisis.languages.hu.spelling import CASE_ENDING
from decisis.references import eu
from decisis.references.citations import MAX_LENGTH, Citation
from decisis.references.cues import Cues
from decisis.references.hungary.abbreviations import ABBREVIATIONS
from decisis.references.hungary.names import DEFINITION, numbered_act_at
from decisis.references.hungary.provisions import ARTICLE, SECTION, provisions_at, subsections_at

CUES = Cues(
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
# "Art. 12" is a foreign article, where "Art. 12. §" is the Taxation Act's section.
_FOREIGN_ARTICLE = re.compile(r"Art\.?\s?[0-9]++(?![./]|\s?§|\s?[-–])")
_AFTER_NUMBER = ("Tv", *filter(str.isupper, eu.HUNGARIAN_DOMAINS))  # capitalised, yet no short name
_THIS_ACT = (" e törvény ", "E törvény ")
_OWN_NUMBER = re.compile(r"[#\s]*[0-9]{4}\. évi [IVXLCDM]+\. törvény[^\S\n]*\n")


def read(text: str, cue_offsets: list[int]) -> Iterator[Citation]:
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

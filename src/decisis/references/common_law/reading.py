"""Citations in English as they are written. Each cue may start a list of provisions or end a name.

Short names and bare provisions are left for the scanner to resolve.
"""

import re

from decisis.references import echr, eu
from decisis.references.citations import MAX_LENGTH, NO_ACT, Citation, Reader
from decisis.references.common_law import capitals, names, procedure_rules, titles
from decisis.references.common_law.aliases import parse_name
from decisis.references.common_law.names import ACRONYM, DEFINITION, OF_ACT, canonical
from decisis.references.common_law.provisions import (
    ARTICLE,
    ITEMS_OF,
    PARAGRAPH,
    PARTS_OF,
    PROVISIONS,
    SCHEDULE,
    SCHEDULES,
    SECTION,
    parse_provisions,
    parse_schedule,
)
from decisis.references.cues import Cues
from decisis.references.patterns import compile_unrolled
from decisis.references.ranges import ORDINALS
from decisis.references.united_states import MARKS

# A cue has at most eight characters, so long words are cut.
_KEYWORDS = "ection|ections|CTION|IONS|ticle|icles|ICLE|CLES|ule|ules|lation|lations|Order|Decision"
_SHORT_KEYWORDS = " s| S| ss| Ss|sec|Sec|ecs|ect| art|Art|rts| r| rr|reg|Reg|egs| O|Ord"
_HEADS = (
    " Act| Code| Ordinan| Rules| Regulat| Charter| Constit| Convent| Covenan| Treaty| Directi"
    "| Protoco| Law| Decree| Agre"
)
CUES = Cues(
    [f"{word} 0"[-8:] for word in _KEYWORDS.split("|")]
    + [f"{word}{gap}0" for word in _SHORT_KEYWORDS.split("|") for gap in (" ", "  ")]
    + ["ction  0", "tions  0", "ph 0 0 ", "ph 00 0 ", "ph 000 0"]  # subsection (2), paragraph 36(2)
    + [" Sch ", " sch ", " Sched ", " sched ", "ubs 0", "ubs  0", " Annex ", "Paragrap", "chedule "]
    + ["ra 00 0 ", "ra 000 0"]  # para 36(2)
    + procedure_rules.CUES
    + capitals.CUES
    + [" s0", " ss0", " S0", "Art0", " O0", *_HEADS.split("|")],
    unless=["the Act", "The Act", "his Act", "hat Act", "hedule 0"],
    marks=MARKS,
)

_PROVISIONS = compile_unrolled(
    rf"(?<![\w'’`.])(?P<cited>{PROVISIONS})(?:(?!,?\s+to){OF_ACT}{DEFINITION})?"
)
_SCHEDULES = re.compile(rf"(?<!\w)(?P<cited>{SCHEDULES})(?:{OF_ACT}{DEFINITION})?")
_BEFORE_SCHEDULE = re.compile(
    rf"(?=[CcEFGgIiNPpST])\b(?:(?:{ITEMS_OF})(?:(?:{'|'.join(ORDINALS)})\s)?|(?:{'|'.join(ORDINALS)})\s)\Z"
)
_AFTER_ACRONYM = re.compile(r"(?<=[A-Z0-9] )|(?<=[A-Z0-9], )")
_ACRONYM_BEFORE = re.compile(rf"\b({ACRONYM}(\s[12][0-9]{{3}})?),? \Z")
# "Rules 2011" ends a title, and "Rules" above a numbered paragraph ends a heading.
_LAST_WORD = re.compile(
    r"(?:Rules|Regulations?|Order),?\s(?:19|20)[0-9]{2}(?![0-9/]|\s?\([0-9a-z]\))"
    r"|(?:Rules|Regulations|Order)\n[0-9]{1,3}\.\s"
)
_OF_THIS_DOCUMENT = (" hereof", " herein")
_LABEL = re.compile("[SO][0-9]+")
_SUBSECTIONS_OF = re.compile(rf"{PARTS_OF}\Z")
_EU_LIST = re.compile(eu.ENGLISH.list_pattern)
_CONJUNCTIONS = re.compile(
    r"(?:[\s,/]|and|n?or|read|taken|together|in\sconjunction|combined|with|r/w|punishable|under"
    r"|also|as\swell\sas|alternatively|but|not|rather\sthan|alone|both)*+"
)


def read(text: str, cue_offsets: list[int]) -> list[Citation]:
    citations: list[Citation] = []
    previous, consumed, tried = Citation(0, 0, NO_ACT, ()), 0, 0
    aliases: set[str | None] = set()
    readers = _READERS | procedure_rules.readers(text)
    for at in cue_offsets:
        if at < consumed:
            continue
        prefix = text[at : at + 2]
        reader = readers.get(prefix, _provisions_at)
        if reader and (citation := reader(text, at, consumed)):
            if citation.act is None:
                if citation.start - consumed <= 3 and join_to_name(text, previous, citation):
                    consumed = citation.end
                    continue
                if text[citation.start - 2] < "a" and _AFTER_ACRONYM.match(text, citation.start):
                    _add_acronym_before(text, citation, consumed, aliases)
            elif previous.act is None or citation.act.startswith(echr.PROTOCOL):
                _share_act(text, citations, citation)
        elif prefix in ("Di", "Re") and (listed := _EU_LIST.match(text, at, at + MAX_LENGTH)):
            *others, citation = (
                Citation(*act, (ARTICLE,)) for act in eu.ENGLISH.listed_acts(listed)
            )
            citations += others
        elif not titles.HEAD.match(text, at):
            continue
        elif not (citation := titles.act_at(text, at, max(consumed, tried))):
            tried = at + 1  # no name starts earlier, or it would have included this head noun
            continue
        elif previous.act is None and _on_next_line(text, previous, citation):
            previous.act, previous.alias = citation.act, citation.alias
            previous.end = consumed = citation.end
            continue
        citations.append(citation)
        if citation.alias:
            aliases.add(citation.alias)
        previous, consumed = citation, citation.end
    return citations


def _provisions_at(text: str, at: int, consumed: int) -> Citation | None:
    # Only after "of " or "sub-" can the citation start before its cue.
    start = _citation_start(text, at, consumed) if at >= 2 and text[at - 2] in "fbt" else at
    if not (match := _PROVISIONS.match(text, start, at + MAX_LENGTH)):
        return None
    cited, ambiguous, name, alias = match.group("cited", "ambiguous", "name", "alias")
    units, provisions = parse_provisions(cited)
    act = canonical(name) if name and provisions[0][0] else None
    citation = Citation(start, match.end(), act, units, provisions, alias)
    if name and units[0] != SECTION and not (act and parse_name(act).act):
        translated = names.TRANSLATED.match(text, match.end("cited"), at + MAX_LENGTH)
        if translated and names.is_foreign(translated["foreign"]):
            return Citation(
                start, translated.end(), canonical(translated["name"]), units, provisions
            )
    if not name and (_LABEL.fullmatch(cited) or text.startswith(_OF_THIS_DOCUMENT, match.end())):
        citation.doubtful = True  # "S1" and "O2" are mostly labels
    elif not name and units[0] == SECTION and "." in provisions[0][0]:
        citation.doubtful = True  # plans and reports have a "section 3.1" more often than acts
    if ambiguous:
        stated = act and "of" in match[0].replace("[", " ").split()
        if not stated and (name or units[0] != PARAGRAPH):
            return None
        # Within a sentence, a judgment's own paragraph would have no capital.
        citation.doubtful = bool(stated) or not text[start - 2 : start - 1].islower()
    return citation


def _rules_at(text: str, at: int, consumed: int) -> Citation | None:
    return None if _LAST_WORD.match(text, at) else _provisions_at(text, at, consumed)


def _signed_at(text: str, at: int, consumed: int) -> Citation | None:
    """Most section signs number a judgment's paragraphs, and have no "of" after them."""
    return _provisions_at(text, at, consumed) if text.find("of", at, at + 40) >= 0 else None


def _schedule_at(text: str, at: int, consumed: int) -> Citation | None:
    """Judgments and contracts have schedules too, so one without its act is doubtful."""
    before = _BEFORE_SCHEDULE.search(text, max(consumed, at - 60), at)
    if not (match := _SCHEDULES.match(text, before.start() if before else at, at + MAX_LENGTH)):
        return None
    name, provisions = match["name"], parse_schedule(match["cited"])
    doubtful = not (name and name[-1].isdigit())
    act = canonical(name) if name else None
    return Citation(*match.span(), act, (SCHEDULE,), provisions, match["alias"], doubtful)


# By the first two characters of a cue, what reads provisions there. None is for head nouns.
_READERS: dict[str, Reader | None] = {
    **dict.fromkeys(["Ac", "Ag", "Co", "Ch", "Tr", "De", "La", "Pr"]),
    **dict.fromkeys(["Sc", "sc", "An"], _schedule_at),
    **dict.fromkeys(["Ru", "Re", "Or"], _rules_at),
    **dict.fromkeys(["§ ", "§§"], _signed_at),
}


def _citation_start(text: str, at: int, consumed: int) -> int:
    """The cue may be the "section" of "sub-section", or that of "paragraph 2 of section 5"."""
    if at < 5:
        return 0 if text[:at].lower() == "sub-" else at
    if text[at - 5] in "0123456789)" or text.endswith("of that ", 0, at):
        parts = _SUBSECTIONS_OF.search(text, max(consumed, at - 40), at)
        return parts.start() if parts else at
    return at - 4 if text[at - 1] == "-" and text[at - 4 : at].lower() == "sub-" else at


def join_to_name(text: str, name: Citation, bare: Citation) -> bool:
    """Give a name the provision directly after it, as in "the Distress Act, s 5", if it is one."""
    if name.provisions or not (name.act and bare.section):
        return False
    gap = text[name.end : bare.start]
    is_heading = gap == "\n" and text[bare.start].isupper()
    if is_heading or gap not in (" ", ", ", " , ", "\n", ",\n"):
        return False
    name.units, name.provisions, name.end = bare.units, bare.provisions, bare.end
    return True


def _on_next_line(text: str, bare: Citation, name: Citation) -> bool:
    """Whether a line break is all that parts the two of "s 2 Defamation Act 2013"."""
    adjacent = name.start - bare.end == 1 and text[bare.end] == "\n"
    return adjacent and bare.units[0] in name.units and bool(bare.section)


def _add_acronym_before(text: str, bare: Citation, consumed: int, aliases: set[str | None]) -> None:
    """Give a section the act before it in "TMA 1970, s 34", or in "ERA s 98" if that is defined."""
    name = _ACRONYM_BEFORE.search(text, max(consumed, bare.start - 20), bare.start)
    if name and (name[2] or name[1] in aliases) and bare.section:
        bare.start, bare.act, bare.doubtful = name.start(), canonical(name[1]), False


def _share_act(text: str, earlier: list[Citation], citation: Citation) -> None:
    """Give the act to earlier bare sections too, as in "s 394 read with s 34 of the Penal Code"."""
    act, units, start = citation.act, citation.units, citation.start
    if act and act.startswith(echr.PROTOCOL):
        # In "Article 14 and Article 1 of Protocol No. 1", the first is the Convention's.
        act, citation.units = echr.CONVENTION, (echr.PROTOCOL,)
    for bare in reversed(earlier):
        if bare.act is not None or bare.units != units or not bare.section:
            break
        if not _CONJUNCTIONS.fullmatch(text, bare.end, start):
            break
        bare.act, start = act, bare.start

"""Finding citations in English text. Each cue may start a list of provisions or end a name."""

import re
from collections.abc import Iterator

from decisis.references import echr, eu
from decisis.references.citations import MAX_LENGTH, NO_ACT, Citation
from decisis.references.common_law import literature, names, procedure_rules
from decisis.references.common_law.aliases import parse_name, resolve_aliases
from decisis.references.common_law.amendments import pass_over_amending_acts
from decisis.references.common_law.names import ACRONYM, DEFINITION, NAME, OF_ACT, canonical
from decisis.references.common_law.provisions import (
    ARTICLE,
    ITEMS_OF,
    PARAGRAPH,
    PARTS_OF,
    PROVISIONS,
    RULE,
    SCHEDULE,
    SCHEDULES,
    SECTION,
    parse_provisions,
    parse_schedule,
)
from decisis.references.cues import Cues, Found
from decisis.references.guessing import ByNumber, resolve_bare_provisions
from decisis.references.ranges import ORDINALS
from decisis.references.scanning import scan_at_cues
from decisis.references.united_states import MARKS
from decisis.text.normalising import mask

MAX_TITLE_LENGTH = 110  # characters before the word "Act"

# A cue has at most eight characters, so long words are cut.
_KEYWORDS = "ection|ections|CTION|IONS|ticle|icles|ICLE|CLES|ule|ules|lation|lations|Order|Decision"
_SHORT_KEYWORDS = " s| S| ss| Ss|sec|Sec|ecs|ect| art|Art|rts| r| rr|reg|Reg|egs| O|Ord"
_HEADS = (
    " Act| Code| Ordinan| Rules| Regulat| Charter| Constit| Convent| Covenan| Treaty| Directi"
    "| Protoco| Law| Decree"
)
_CUES = Cues(
    [f"{word} 0"[-8:] for word in _KEYWORDS.split("|")]
    + [f"{word}{gap}0" for word in _SHORT_KEYWORDS.split("|") for gap in (" ", "  ")]
    + ["ction  0", "tions  0", "ph 0 0 ", "ph 00 0 ", "ph 000 0"]  # subsection (2), paragraph 36(2)
    + [" Sch ", " sch ", " Sched ", " sched ", "ubs 0", "ubs  0", " Annex ", "Paragrap", "chedule "]
    + ["ra 00 0 ", "ra 000 0"]
    + procedure_rules.CUES
    + [" s0", " ss0", " S0", "Art0", " O0", *_HEADS.split("|")],
    unless=["the Act", "The Act", "his Act", "hat Act", "hedule 0"],
    marks=MARKS,
)

_PROVISIONS = re.compile(
    rf"(?<![\w'’`.])(?P<cited>{PROVISIONS})(?:(?!,?\s+to){OF_ACT}{DEFINITION})?"
)
_SCHEDULES = re.compile(rf"(?<!\w)(?P<cited>{SCHEDULES})(?:{OF_ACT}{DEFINITION})?")
_BEFORE_SCHEDULE = re.compile(
    rf"\b(?:(?:{ITEMS_OF})(?:(?:{'|'.join(ORDINALS)})\s)?|(?:{'|'.join(ORDINALS)})\s)\Z"
)
_PARAGRAPH_OF_RULES = re.compile(
    r"\bpara(?:graph)?\s([0-9]{1,3}[A-Z]{0,3})(?:\((\w+)\)\S*)?\sof\sthe\s\Z"
)
_AFTER_ACRONYM = re.compile(r"(?<=[A-Z0-9] )|(?<=[A-Z0-9], )")
_ACRONYM_BEFORE = re.compile(rf"\b({ACRONYM}(\s[12][0-9]{{3}})?),? \Z")
# "Rules 2011" and "Order 2015" end a title, and are no provisions.
_DATED_HEAD = re.compile(
    r"(?:Rules|Regulations?|Order),?\s(?:19|20)[0-9]{2}(?![0-9/]|\s?\([0-9a-z]\))"
)
_DECLARATION = re.compile(r"references?\b[^.]{0,60}\bare\s(?:references\s)?to\s[a-z\s]{0,30}\Z")
_RIGHT = re.compile(r"\s(?:rights?|claim|grounds?|compliant)\b")
_SUBSECTIONS_OF = re.compile(rf"{PARTS_OF}\Z")
_ACT = re.compile(rf"(?P<name>{NAME}){DEFINITION}")
_EU_LIST = re.compile(eu.ENGLISH.list_pattern)
_CAPITAL = re.compile(r"[A-Z](?<![\w'’`-].)")
_NOT_IN_NAME = re.compile(rf"(?:{names.NOT_IN_NAME})\b")
# "Law" is too common a word to name an act without a number, a topic or a section.
_HEAD = re.compile(
    rf"(?!(?:Law|Decree)(?!\s[Nn]o\b|\son\s|\s[0-9]+/)|Order(?!,?\s[0-9]{{4}}))(?:{'|'.join(names.HEADS)})\b"
)
_HEAD_PREFIXES = frozenset({"Ac", "Co", "Ch", "Tr", "Di", "De", "La", "Pr"})  # never a provision
_SCHEDULE_PREFIXES = frozenset({"Sc", "sc", "An"})
_RULES_PREFIXES = frozenset({initials[:2] for initials in procedure_rules.INITIALS} | {"PD"})
_BEFORE_DECLARED = (
    "are to the ",
    "are to ",
    "ces to the ",
    "ions of the ",
    "to the\n",
    "\nto the ",
)
_CONJUNCTIONS = re.compile(
    r"(?:[\s,/]|and|n?or|read|taken|together|in\sconjunction|combined|with|r/w|punishable|under"
    r"|also|as\swell\sas|alternatively|but|not|rather\sthan|alone|both)*+"
)


def find_citations(text: str) -> list[Citation]:
    return scan_at_cues(text.replace("_", " "), _CUES, _scan)  # Markdown writes _italics_


def _scan(text: str, found: Found) -> list[Citation]:
    if found.marks:
        return _scan_with_american_citations(text, found)
    citations = _read(text, found.offsets)
    declared = _resolve_names(text, citations, set())
    return resolve_bare_provisions(citations, ByNumber(text, citations, declared))


def _scan_with_american_citations(text: str, found: Found) -> list[Citation]:
    from decisis.references.united_states import scanner  # most corpora never need its patterns

    american = scanner.is_american(text, found.marks)
    taken, codes = scanner.find_citations(text, found.marks, american)
    rest = mask(text, [(c.start, c.end) for c in taken], "\0")
    others = _read(rest, [at for at in found.offsets if rest[at] != "\0"])
    citations: list[Citation] = []
    for citation in sorted(taken + others, key=lambda c: c.start):
        if citations and citation.act is None and _follows_name(text, citations[-1], citation):
            _join(citations[-1], citation)
        else:
            citations.append(citation)
    declared = _resolve_names(text, citations, codes)
    if american:
        scanner.apply_conventions(text, citations, declared)
    return resolve_bare_provisions(citations, ByNumber(text, citations, declared))


def _resolve_names(text: str, citations: list[Citation], codes: set[str]) -> dict[str, str]:
    """Resolve short names. Returns, by unit, the act that bare provisions are declared to be of."""
    pass_over_amending_acts(text, citations)
    resolve_aliases(text, citations, codes)
    declared: dict[str, str] = {}
    for citation in citations:
        start = citation.start
        if citation.act is None:
            if citation.units[0] == ARTICLE and _is_human_right(text, citation):
                citation.act, citation.guessed = echr.CONVENTION, True
        elif citation.units == (SCHEDULE,):  # bare sections may follow it too
            citation.units += parse_name(citation.act).units
        elif not citation.provisions and text.endswith(_BEFORE_DECLARED, 0, start):
            if _DECLARATION.search(text, max(0, start - 110), start):
                declared = dict.fromkeys(citation.units, citation.act) | declared
    return declared


def _is_human_right(text: str, bare: Citation) -> bool:
    """British courts write "her Article 8 rights" without ever naming the Convention."""
    return bare.provisions[0][0] in echr.RIGHTS and bool(_RIGHT.match(text, bare.end))


def _read(text: str, cue_offsets: list[int]) -> list[Citation]:
    """The citations as they are written, with short names and bare provisions unresolved."""
    citations: list[Citation] = []
    aliases: set[str | None] = set()
    previous, consumed, tried = Citation(0, 0, NO_ACT, ()), 0, 0
    for at in cue_offsets:
        if at < consumed:
            continue
        citation, prefix = None, text[at : at + 2]
        if prefix[0] == "§" and text.find("of", at, at + 40) < 0:
            continue  # a paragraph of a judgment
        if prefix in _SCHEDULE_PREFIXES:
            citation = _schedule_at(text, at, consumed)
        elif prefix in _RULES_PREFIXES:
            citation = procedure_rules.citation_at(text, at)
        elif prefix not in _HEAD_PREFIXES and not (
            prefix in "RuReOr" and _DATED_HEAD.match(text, at)
        ):
            citation = _provisions_at(text, at, consumed)
        if citation:
            if citation.act is None:
                if citation.start - consumed <= 3 and _follows_name(text, previous, citation):
                    _join(previous, citation)
                    consumed = citation.end
                    continue
                if _AFTER_ACRONYM.match(text, citation.start):
                    _add_acronym_before(text, citation, consumed, aliases)
            elif previous.act is None or citation.act.startswith(echr.PROTOCOL):
                _share_act(text, citations, citation)
        elif prefix in "DiRe" and (listed := _EU_LIST.match(text, at, at + MAX_LENGTH)):
            *others, citation = (
                Citation(start, end, act, (ARTICLE,))
                for start, end, act in eu.ENGLISH.listed_acts(listed)
            )
            citations += others
        elif not _HEAD.match(text, at):
            continue
        elif not (citation := _act_at(text, at, max(consumed, tried))):
            tried = at + 1  # no name starts earlier, or it would have included this head noun
            continue
        elif previous.act is None and _on_next_line(text, previous, citation):
            previous.act, previous.alias = citation.act, citation.alias
            previous.end = consumed = citation.end
            continue
        citations.append(citation)
        aliases.add(citation.alias)
        previous, consumed = citation, citation.end
    return citations


def _provisions_at(text: str, at: int, consumed: int) -> Citation | None:
    # Only after "of " or "sub-" can the citation start before its cue.
    start = _citation_start(text, at, consumed) if text[at - 2] in "fb" else at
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
    if ambiguous:
        stated = act and "of" in match[0].replace("[", " ").split()
        if not stated and (name or units[0] != PARAGRAPH):
            return None
        # Within a sentence, a judgment's own paragraph would have no capital.
        citation.doubtful = bool(stated) or not text[start - 2 : start - 1].islower()
    return citation


def _schedule_at(text: str, at: int, consumed: int) -> Citation | None:
    """Judgments and contracts have schedules too, so one without its act is doubtful."""
    before = _BEFORE_SCHEDULE.search(text, max(consumed, at - 60), at)
    if not (match := _SCHEDULES.match(text, before.start() if before else at, at + MAX_LENGTH)):
        return None
    name, provisions = match["name"], parse_schedule(match["cited"])
    doubtful = not (name and name[-1].isdigit())
    act = canonical(name) if name else None
    return Citation(*match.span(), act, (SCHEDULE,), provisions, match["alias"], doubtful)


def _citation_start(text: str, at: int, consumed: int) -> int:
    """The cue may be the "section" of "sub-section", or that of "paragraph 2 of section 5"."""
    if at < 5:
        return 0 if text[:at].lower() == "sub-" else at
    if text[at - 5] in "0123456789)":
        parts = _SUBSECTIONS_OF.search(text, max(consumed, at - 40), at)
        return parts.start() if parts else at
    return at - 4 if text[at - 1] == "-" and text[at - 4 : at].lower() == "sub-" else at


def _act_at(text: str, head: int, consumed: int) -> Citation | None:
    """The longest name that includes the head noun at offset `head`."""
    for start in _title_starts(text, max(consumed, head - MAX_TITLE_LENGTH), head):
        match = _ACT.match(text, start, head + MAX_LENGTH)
        if match and match.end(1) > head and not _NOT_IN_NAME.match(text, start):
            written = canonical(match[1])
            name = parse_name(written)
            if not name.act or literature.in_title(text, start, match.end("name")):
                break
            citation = Citation(start, match.end(), written, name.units, (), match["alias"])
            if name.units[0] == RULE and (
                cited := _PARAGRAPH_OF_RULES.search(text, max(consumed, start - 50), start)
            ):
                citation.start, citation.provisions = cited.start(), ((cited[1], cited[2] or ""),)
            return citation
    return None


def _title_starts(text: str, earliest: int, head: int) -> Iterator[int]:
    """Offsets to try, likeliest first: after the nearest "the", then at each capital."""
    article = text.rfind("the ", earliest, head)
    if article >= 0 and not text.endswith(("against ", "on of "), 0, article):
        yield article + len("the ")
    for capital in _CAPITAL.finditer(text, earliest, head + 1):
        yield capital.start()


def _follows_name(text: str, name: Citation, bare: Citation) -> bool:
    """Whether the provision directly follows its act, as in "the Distress Act, s 5"."""
    joined = text[name.end : bare.start] in (" ", ", ", " , ", "\n", ",\n")
    if text[bare.start - 1] == "\n" and text[bare.start].isupper():
        return False  # a heading
    return joined and not name.provisions and bool(name.act and bare.provisions[0][0])


def _join(name: Citation, bare: Citation) -> None:
    name.units, name.provisions, name.end = bare.units, bare.provisions, bare.end


def _on_next_line(text: str, bare: Citation, name: Citation) -> bool:
    """Whether a line break is all that parts the two of "s 2 Defamation Act 2013"."""
    adjacent = name.start - bare.end == 1 and text[bare.end] == "\n"
    return adjacent and bare.units[0] in name.units and bool(bare.provisions[0][0])


def _add_acronym_before(text: str, bare: Citation, consumed: int, aliases: set[str | None]) -> None:
    """Give a section the act before it in "TMA 1970, s 34", or in "ERA s 98" if that is defined."""
    name = _ACRONYM_BEFORE.search(text, max(consumed, bare.start - 20), bare.start)
    if name and (name[2] or name[1] in aliases) and bare.provisions[0][0]:
        bare.start, bare.act, bare.doubtful = name.start(), canonical(name[1]), False


def _share_act(text: str, earlier: list[Citation], citation: Citation) -> None:
    """Give the act to earlier bare sections too, as in "s 394 read with s 34 of the Penal Code"."""
    act, units, start = citation.act, citation.units, citation.start
    if act and act.startswith(echr.PROTOCOL):
        # In "Article 14 and Article 1 of Protocol No. 1", the first is the Convention's.
        act, citation.units = echr.CONVENTION, (echr.PROTOCOL,)
    for bare in reversed(earlier):
        if bare.act is not None or bare.units != units or not bare.provisions[0][0]:
            break
        if not _CONJUNCTIONS.fullmatch(text, bare.end, start):
            break
        bare.act, start = act, bare.start

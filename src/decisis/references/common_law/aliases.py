"""Short names, such as "the Act", "the 1996 Act" and "the CPC", and the acts that they mean."""

import re
from functools import lru_cache
from typing import NamedTuple

from decisis.references import eu
from decisis.references.citations import CACHE_SIZE, MAX_LENGTH, NO_ACT, Citation
from decisis.references.common_law.names import ACRONYM, AGREEMENT, HEADS, QUALIFIED_HEAD, is_treaty
from decisis.references.common_law.provisions import ARTICLE, SECTION
from decisis.references.common_law.quotations import MAX_LOOK_BACK, is_in_earlier_quotation
from decisis.references.echr import CONVENTION
from decisis.references.guessing import NEAR

MAX_ACRONYMS = 50  # undefined ones per text, since each costs a search of the whole text
MAX_DEFINITION_GAP = 80  # characters between an act's name and its short name

_LEGISLATION = re.compile(
    r"\b(?:Act|Code|Law|Cap|Rules|Regulations?|Directive|Treaty|Convention)\b"
    r"(?:[^.;]|\.\S|\. [0-9])*\Z"
)
_TRANSLATED = re.compile(r"\((?:\w+ ){0,3}(?:Law|Code|Decree)\b[^\n‘]*‘(?:the )?\Z")
_INITIAL = re.compile(r"(?<![\w'])[A-Z]")
_YEAR = re.compile(r"^[0-9]{4} | (?:of )?[0-9]{4}(?: \(\w+\))?$")
_DATED = re.compile(r"(\D+?)( [0-9]{4})( \(\w+\))?")
_GOES_ON = re.compile(r"Act(?: (?!No|Against)[A-Z][a-z]+)+")  # "the 1985 Act Arrangements"
_QUALIFIED_HEAD = re.compile(QUALIFIED_HEAD)
_STRASBOURG = ("Human Rights", "ECHR", "Strasbourg", "§")  # signs that "the Convention" is that one


class ActName(NamedTuple):
    act: str | None  # None for a short name, which only the rest of the text can resolve
    units: tuple[str, ...] = ()
    short_forms: tuple[str, ...] = ()  # for the Wills Act 1837: "Act", "1837 Act" and "WA"


@lru_cache(CACHE_SIZE)
def parse_name(name: str) -> ActName:
    title, year = _split_year(name)
    words = title.split()
    heads = [word for word in words if word in HEADS]
    if not heads or (len(words) == 1 and name not in (CONVENTION, "Constitution")):
        return ActName(None)
    if (
        _QUALIFIED_HEAD.fullmatch(name)
        or _GOES_ON.fullmatch(title)
        or (heads == [AGREEMENT] and not is_treaty(title))
    ):
        return ActName(None)
    head = words[0] if words[0] in HEADS and "Act" not in heads else heads[-1]
    initials = "".join(_INITIAL.findall(title))
    forms = head, f"{year} {head}", initials, f"{initials} {year}"
    units = (ARTICLE,) if title == eu.ACCESSION else HEADS[head]
    return ActName(title if name[:4].isdigit() else name, units, forms)


@lru_cache(CACHE_SIZE)
def _split_year(name: str) -> tuple[str, str]:
    dated = _YEAR.search(name)
    return (_YEAR.sub("", name), re.sub(r"\D", "", dated[0])) if dated else (name, "")


def resolve_aliases(text: str, citations: list[Citation], named: set[str]) -> None:
    """Replace short names by the acts that they mean. Those in `named` are no short names."""
    names = {c.act: parse_name(c.act) for c in citations if c.act}
    for code in named:
        names[code] = ActName(code)
    fuller = _fuller_names(text, names)
    # A short name used before its definition takes its first definition. One that is never defined
    # means the latest act that has it as a short form.
    aliases: dict[str, str] = {}
    for citation in citations:
        if citation.alias and citation.act and (act := names[citation.act].act):
            aliases.setdefault(citation.alias, fuller.get(act, [act])[0])
    by_head: dict[str, list[Citation]] = {}
    first_with = {form: n.act for n in reversed(names.values()) for form in n.short_forms}
    unknown: dict[str, str] = {}
    convention: Citation | None = None  # the last one named, unless that was the European one
    reach = _reach_of_other_conventions(text) if CONVENTION in names else 0
    for citation in citations:
        if not (written := citation.act):
            continue
        act, _, short_forms = names[written]
        if written in aliases and not (act and (citation.alias or "/" in act)):
            act = aliases[written]
            short_forms = parse_name(act).short_forms
        elif written in fuller:
            act = fuller[written][0]
            citation.guessed = len(fuller[written]) > 1 or written == CONVENTION
        elif not act:
            act = _resolve_short_name(text, citation, aliases, by_head, first_with)
            if act is None:
                unlikely = citation.doubtful and written not in unknown
                act = NO_ACT if unlikely else _resolve_undefined(text, written, unknown)
                citation.doubtful = written == "Act" and citation.units != (SECTION,)
        elif convention and act == CONVENTION and _follows(text, convention, citation, reach):
            act, citation.guessed = convention.act, True
        citation.act = act
        if citation.alias and act:
            aliases[citation.alias] = act
        if short_forms and act:
            if citation.units:
                by_head.setdefault(short_forms[0], []).append(citation)
            if short_forms[0] == CONVENTION:
                convention = None if act == CONVENTION else citation


def _follows(text: str, other: Citation, plain: Citation, reach: int) -> bool:
    """Whether a plain "the Convention" means the `other` one, which was named last."""
    if not text.endswith(CONVENTION, 0, plain.end) or text.startswith(" right", plain.end):
        return False
    if text.endswith(("European Convention", "Rights Convention"), 0, plain.end):
        return False
    return plain.start - other.end <= reach


def _reach_of_other_conventions(text: str) -> int:
    """Strasbourg keeps "the Convention" for its own, which other courts often call the "ECHR"."""
    return -1 if "§" in text else len(text) if "ECHR" in text else NEAR


def _fuller_names(text: str, names: dict[str, ActName]) -> dict[str, list[str]]:
    """The acts that a name may mean which could also stand by itself, such as "Evidence Act"."""
    fuller: dict[str, list[str]] = {}
    for name, (act, _, _) in names.items():
        for shorter in _shorter_names(name) if act else ():
            if shorter in names and names[shorter].act:
                fuller.setdefault(shorter, []).append(name)
    if fuller and "(Cap" in text:  # the home acts are cited by chapter, and have no year
        fuller = {}
    if CONVENTION in names:
        others = [n for n in names if CONVENTION in n and n != CONVENTION and names[n].act]
        if others and not any(sign in text for sign in _STRASBOURG):
            fuller[CONVENTION] = others
    return fuller


@lru_cache(CACHE_SIZE)
def _shorter_names(name: str) -> tuple[str, ...]:
    """The name without its year, its jurisdiction, or both."""
    if not (parts := _DATED.fullmatch(name)):
        return ()
    title, year, place = parts.groups()
    if place:
        return title, title + year, title + place
    # A code is given its year to tell it from the one that is in force.
    return (title,) if title.endswith((" Act", " Rules", " Regulations")) else ()


def _resolve_short_name(
    text: str,
    citation: Citation,
    aliases: dict[str, str],
    by_head: dict[str, list[Citation]],
    first_with: dict[str, str | None],
) -> str | None:
    written = citation.act or ""
    short, year = _split_year(written)
    if _QUALIFIED_HEAD.fullmatch(short):
        short = short.split()[-1]
    act = (first_with.get(written) or first_with.get(f"{year} {short}")) if year else None
    defined = not act and short in aliases
    act = act or aliases.get(short) or _latest(text, by_head.get(short, []), citation)
    act = act or first_with.get(short)
    if not act or (year and _split_year(act)[1] not in ("", year)):
        return None
    citation.guessed |= not defined
    return act


def _latest(text: str, named: list[Citation], short: Citation) -> str | None:
    """After a quotation, "that directive" is not one that only the quoted words name."""
    recent = named[: -MAX_LOOK_BACK - 1 : -1]
    if len({citation.act for citation in recent}) > 1:
        for citation in recent:
            if not is_in_earlier_quotation(text, citation.start, short.start):
                return citation.act
    return recent[0].act if recent else None


def _resolve_undefined(text: str, name: str, unknown: dict[str, str]) -> str | None:
    """Keep an acronym as written, unless the text defines it as something other than an act."""
    if name in ("Act", "Code", "Law", "Statute", "Directive", "Regulation"):
        return None  # treated as a bare section, which takes the last act named
    if name not in unknown and len(unknown) < MAX_ACRONYMS:
        short, year = _split_year(name)
        plausible = (
            short in ("Charter", "Treaty")
            or _QUALIFIED_HEAD.fullmatch(short)
            or (year and short in HEADS and short != AGREEMENT)
            or re.fullmatch(rf"(?:\w+ )?{ACRONYM}", short)
        )
        unknown[name] = name if plausible and not _defined_as_non_act(text, name) else NO_ACT
    return unknown.get(name, NO_ACT)


def _defined_as_non_act(text: str, name: str) -> bool:
    at = text.find(f"({name})")
    for quote in "”\"’'":
        if at < 0 and quote in text:
            at = text.find(f"{name}{quote})")
    if at < 0 or _TRANSLATED.search(text, max(0, at - MAX_LENGTH), at):
        return False
    return not _LEGISLATION.search(text, max(0, at - MAX_DEFINITION_GAP), at)

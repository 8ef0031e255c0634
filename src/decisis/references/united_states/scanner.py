"""Finding American citations. The English scanner reads the rest of the text, and resolves all."""

import re

from decisis.references.citations import MAX_LENGTH, NO_ACT, Citation, Provision
from decisis.references.common_law import names
from decisis.references.common_law.provisions import RULE, SECTION, parse_list, token_pattern
from decisis.references.cues import Cues
from decisis.references.united_states import codes, constitutions
from decisis.text.characters import code_points

PAGE = "page"
MAX_CITATION_GAP = 10_000  # characters, on average, between the citations of an American text

# Cases and codes cited with full stops, which few courts elsewhere write.
_AMERICAN = re.compile(
    r"\.(?:\s?[23]d\s[0-9]|(?<=[0-9]\sU\.)\s?S\.|(?<=Fed\.)\s?R\.|C\.\s[0-9]|(?<=Cir\.)\s[0-9]|\sCt\.)"
)

_NUMBER = r"[0-9][0-9A-Za-z]{0,7}+(?:(?:-[A-Z]?|[:/]|(?<![a-z])\.)\.?[0-9][0-9A-Za-z]{0,7}+){0,5}+"
_BRACKETS = r"(?:\s?[(\[](?:[0-9]{1,3}[a-z]?|[A-Za-z]{1,2}|[ivx]{3,5})[)\]])++"
_LINK = r"(?:,?\s(?:and|or|&|through|to)\s|,\s|[-–])"
_ITEM = rf"{_NUMBER}(?:{_BRACKETS}(?:{_LINK}{_BRACKETS})*+|,\ssubd\.{_BRACKETS})?"
# A number before a capital begins the next citation, as the 28 of "§§ 1, 2, 28 U.S.C. § 3" does.
_LIST = rf"{_ITEM}(?:{_LINK}{_ITEM}(?!\s(?:[A-Z][A-Za-z]*\.|USC|CFR|[a-z]+s\b(?<!\sis|\sas))))*+"
_ONE_OR_TWO = rf"{_ITEM}(?:\s(?:and|or)\s(?={_NUMBER}\(){_ITEM})?"
_SIGN = r"(?:(?P<plural>§\s?§|[Ss]ections|[Ss]ecs\.)|§|[Ss]ection|[Ss]ec\.)"
_CITED = (
    rf"\]?\s?(?P<cited>(?(plural){_LIST}|{_ONE_OR_TWO}))(?P<note>\snote\b)?(?:,?\set\.?\sseq\b\.?)?"
)
_OF_TITLE = (
    r",?\sof\s[Tt]itle\s(?P<title>[0-9]{1,2})\b"
    r"(?:(?:,|\sof\sthe)\s(?:United\sStates\sCode|(?P<regulations>Code\sof\sFederal\sRegulations)))?"
)
_CODE_FIRST = re.compile(rf"(?P<code>{codes.CODE})\]?,?\s?\[?{_SIGN}{_CITED}")
_TITLE_LAST = re.compile(_SIGN + _CITED + _OF_TITLE)
_SECTIONS = re.compile(
    rf"(?:(?P<again>[Ii]d\.,?\s(?:at\s)?)|[Ss]ubsection\s\((?P<part>\w+)\)\sof\s)?{_SIGN}{_CITED}"
    rf"(?:(?!,?\s+(?:to|in)|,?\s[A-Z]\w*\.){names.OF_ACT}{names.DEFINITION})?"
)
_UNSIGNED = re.compile(
    rf"(?P<code>{codes.UNSIGNED_CODE})\s(?:(?P<part>[Pp](?:ar)?ts?\b\.?)\s?)?"
    rf"(?P<cited>(?(part){_LIST}|{_ITEM}))"
)
_RULES = re.compile(rf"(?P<code>{codes.RULES}),?\s?(?:Rules?\s)?(?P<cited>{_LIST})")
_WHOLE = re.compile(rf"(?=Pub|[Tt]itle\s[0-9]+,?\s(?:U|C\.?\s?F))(?:{codes.CODE})")
# Session laws and new regulations are cited by the volume and page where they were published.
_PAGE = re.compile(r"([0-9]{1,3})\s(Stat\.|Fed\.\s?Reg\.)\s(?:at\s)?([0-9]{1,3}(?:,?[0-9]{3})?)\b")
_DATED_ACT = re.compile(
    rf"(?P<act>Act\sof\s[A-Z][a-z]{{2,8}}\.?\s[0-9]{{1,2}},\s[0-9]{{4}})"
    rf"(?:,\sch\.\s[0-9]+)?(?:,\s{_SIGN}{_CITED})?"
)
_TOKEN = token_pattern(_NUMBER)
_RANGE = re.compile(r"(?<![\w.-])([0-9]{3,4})[-–]([0-9]{2,4})(?![\w.-])")
_SHORT_NUMBER = re.compile(r"(?:[0-9]|[0-9]{1,2}\.[0-9]{1,2})(?:[\s(,–].*)?|[0-9]{2}", re.S)
_WORD_BEFORE = re.compile(r"(?:(?<![\w.'’])[\w.'’]+|\)),?\s?\Z")
_ACRONYM = re.compile(names.ACRONYM)
_OTHER_WORK = re.compile(rf"\)|at|supra,?|[0-9ivx]+,|(?!(?:{names.NOT_IN_NAME})\b)[A-Z]\w+")

# Every citation holds a mark or one of these, at most MAX_NAME_LENGTH characters after its start.
_CUES = Cues(
    ["ection 0", "ctions 0", "Sec  0", "ecs  0", "Act of "]
    + ["onstitut", "Const ", "CONST ", "mendment"]
    + [f"{word} {number}" for word in ("ticle", "rt ") for number in "IVXfst"]
    + ["edure 0", "dence 0", "nduct 0", "Evid  0", "Rule 0"]
    + [" P  0", " R  0", " R 0", " C  0", " A  0"]
    + [f" {initials} 0"[-8:] for initials in f"{codes.INITIALS}|FRE|FRAP|NYCRR".split("|")]
)
_START = re.compile(
    rf"(?<![\w.'’-])(?:{codes.START}|{constitutions.START}|[Ss](?:ec[ts.]|ubsec)|[Ii]d\.|Act\sof)"
    r"|(?<!§)§"
)
MAX_NAME_LENGTH = 70


def is_american(text: str, marks: list[int]) -> bool:
    """Courts elsewhere cite the odd American case too, but not every few pages."""
    cited = sum(bool(_AMERICAN.search(text, max(0, at - 8), at + 8)) for at in marks)
    return cited > len(text) // MAX_CITATION_GAP


def find_citations(text: str, marks: list[int], american: bool) -> tuple[list[Citation], set[str]]:
    """In any text, what names its code. In an `american` one, also "§ 1983" and "Article III".

    Also returns the names of the codes, which are no short names to be resolved.
    """
    cues = _CUES.find(code_points(text)).offsets if american else []
    citations: list[Citation] = []
    named: set[str] = set()
    tried = consumed = 0
    for cue in sorted(marks + cues):
        # The pattern may read past the cue, but a citation must not start there.
        for word in _START.finditer(text, max(tried, cue - MAX_NAME_LENGTH), cue + 20):
            if not tried <= (start := word.start()) <= cue:
                continue
            if found := _code_at(text, start, american):
                named.add(found.act or NO_ACT)
            if found := found or _sections_at(text, start, american, consumed):
                citations.append(found)
                tried = consumed = found.end
        tried = max(tried, cue + 1)
    return citations, named - {NO_ACT}


def _code_at(text: str, start: int, american: bool) -> Citation | None:
    """A citation that names a code, rules of court or a constitution."""
    limit = start + MAX_LENGTH
    if match := _CODE_FIRST.match(text, start, limit):
        return Citation(*match.span(), codes.canonical(match["code"]), (SECTION,), _sections(match))
    if match := _TITLE_LAST.match(text, start, limit):
        act = f"{match['title']} {'C.F.R.' if match['regulations'] else 'U.S.C.'}"
        return Citation(*match.span(), act, (SECTION,), _sections(match))
    if match := _RULES.match(text, start, limit):
        act = codes.canonical(match["code"])
        return Citation(*match.span(), act, (RULE,), _provisions(match["cited"], True))
    if match := _UNSIGNED.match(text, start, limit):
        provisions = _provisions(match["cited"], bool(match["part"]))
        if match["part"]:
            provisions = tuple((f"pt. {number}", part) for number, part in provisions)
        return Citation(*match.span(), codes.canonical(match["code"]), (SECTION,), provisions)
    if match := _WHOLE.match(text, start, limit):
        return Citation(*match.span(), codes.canonical(match[0]), ())
    if match := _PAGE.match(text, start, limit):
        act = f"{match[1]} {'Stat.' if match[2] == 'Stat.' else 'Fed. Reg.'}"
        return Citation(*match.span(), act, (PAGE,), ((match[3].replace(",", ""), ""),))
    if american and (match := _DATED_ACT.match(text, start, limit)):
        provisions = _sections(match) if match["cited"] else ()
        return Citation(*match.span(), " ".join(match["act"].split()), (SECTION,), provisions)
    return constitutions.citation_at(text, start, american)


def _sections_at(text: str, start: int, american: bool, consumed: int) -> Citation | None:
    """Sections that stand alone, after "Id.", or with the title or initials of an act."""
    match = _SECTIONS.match(text, start, start + MAX_LENGTH)
    if not match or not (american or match["again"]):
        return None
    act = names.canonical(match["name"]) if match["name"] else None
    citation = Citation(*match.span(), act, (SECTION,), _sections(match), match["alias"])
    if match["part"]:
        citation.provisions = ((citation.section, match["part"]),)
    if act is None:
        # Contracts, treatises and opinions have sections too, with short numbers.
        citation.doubtful = bool(_SHORT_NUMBER.fullmatch(match["cited"]))
        if text[start] == "§" and not (consumed and text[consumed:start] == ", "):
            _read_word_before(text, citation)
    return citation


def _sections(match: re.Match[str]) -> tuple[Provision, ...]:
    *others, last = _provisions(match["cited"], bool(match["plural"]))
    return (*others, (f"{last[0]} note", "") if match["note"] else last)


def _read_word_before(text: str, bare: Citation) -> None:
    """It may name an act, as in "ERISA § 502", or a treatise, as in "Dobbs § 159"."""
    if not (word := _WORD_BEFORE.search(text, max(0, bare.start - 20), bare.start)):
        return
    name = word[0].rstrip()
    if _ACRONYM.fullmatch(acronym := name.rstrip(",")):
        bare.start, bare.act, bare.doubtful = word.start(), acronym, False
    elif _OTHER_WORK.fullmatch(name) or _OTHER_WORK.fullmatch(acronym):
        # Any act may have a short number, so that is no sign that one is meant.
        bare.act, bare.doubtful = NO_ACT if bare.doubtful else None, True


def _provisions(cited: str, plural: bool) -> tuple[Provision, ...]:
    cited = cited.replace("[", "(").replace("]", ")").replace(", subd.", "")
    if plural:  # "1961-68" is a range, where "53a-8" and "18-12" are numbers
        cited = _RANGE.sub(lambda r: f"{r[1]} to {r[1][: -len(r[2])]}{r[2]}", cited)
    return tuple(dict.fromkeys(parse_list(cited, plural, _TOKEN)))

"""Lists of sections, articles and rules, such as "ss 5(1), (2) and 7" or "Article 5 §§ 1 and 4"."""

import re
from functools import cache, lru_cache

from decisis.references.citations import CACHE_SIZE, Provision
from decisis.references.ranges import ORDINALS, range_after

SECTION, ARTICLE, RULE, REGULATION = "section", "article", "rule", "regulation"
SCHEDULE = "schedule"
PARAGRAPH = "Paragraph"  # how the EU's Court translates the § of a national law

_SINGULAR = (
    r"[Ss](?:ection|ect?)?|[Aa]rt(?:icle)?|[Rr](?:ule|eg(?:ulation)?)|r|O(?:rder|rd)?"
    r"|SECTION|ARTICLE|[Ss]ub-?s(?:ections?)?(?=\.?\s[0-9]+[A-Z]*\()"
)
# Judgments and contracts number their own paragraphs, so these need "of" and an act's name.
_AMBIGUOUS = r"Paragraphs?|para(?:graph)?s?(?=\s[0-9]+[A-Z]*\()|§"
_PLURAL = r"[Ss](?:ection|ec)?s|[Aa]rt(?:icle)?s|[Rr](?:ule|eg(?:ulation)?)s|rr|SECTIONS|ARTICLES"
_NUMBER = (
    r"[0-9]{1,4}+(?:[A-Z]{1,4}(?:(?<=Z)[0-9]{1,2})?|/[A-Z]"
    r"|\s[A-H](?=\s(?:\(|of\s|provides|states)|,\s[a-z]|\]|\Z)"
    r"|-?\s?(?:bis|ter|quater|(?:quinqu|sex|sept|oct|non|[a-z]{0,8}dec)ies)(?:(?:\s?\.)?[0-9]\b)?"
    r"|[a-z]|[A-Z]?(?:\.[0-9]{1,3}){1,2}[A-Z]{0,2})?"
    r"(?![A-Za-z0-9/%]|,[0-9]{3}|(?<=[A-Z])\.[0-9])"
)
_BRACKET = r"\( ?(?:[0-9]{1,3}[A-Za-z]{0,2}|[A-Za-z]|[ivx]{2,6}|[a-z][a-h]) ?\)"
_SUBSECTION_WORD = r"§§?|(?:para(?:graph)?|point|sub-?s(?:ection)?|[Rr]ule)s?\.?|rr?\.?"
_RANGES = ("-", "‐", "‑", "–", "—", "to", "through")
_LINK = (
    r"(?:,?\s+(?:and/or|and|or|&)\s+|\s?,\s*"
    rf"|\s*(?:{'|'.join(_RANGES)})\s*(?:(?<=to\s)(?:{_SINGULAR})\.?\s)?)"
)
# In "s 304A and 12 strokes" the 12 is no section. These two tell by what follows the number.
_LIST_CONTINUES = r"(?=\s*[(§,.;:)\]]|\s+(?:and|or|to|of|para|are|were)|\Z)"
_COUNTED_NOUN = r"\s+(?:years?|months?|weeks?|days?|others?|[A-Z][a-z]+\s[0-9]{4})\b"
# Australia's "subsection 82(2)", or "paragraph 6 of Schedule 1".
_ANOTHER_SECTION = r"(?:sub|para)[\w-]*\.?\s[0-9]+[A-Z]*(?:\(|\s(?:of\s)?(?:Sch|Annex))"
# How whatever continues a list can begin. Trying this first saves time.
_GOES_ON = r"(?:[-‐-—§&0-9(]|and|or|to|thr|para|poi|sub|Rule|r(?![a-qstv-z]))"
_SUBSECTION = rf"(?:{_BRACKET}|[0-9]{{1,2}})"

# The start of "subsections (1) and (2) of section 5".
PARTS_OF = (
    r"(?:[Ss]ub-?s(?:ection)?|[Pp]ara(?:graph)?|[Pp]oint)s?\.?\s*"
    rf"{_SUBSECTION}(?:{_BRACKET}|{_LINK}{_SUBSECTION})*+\s+of\s+(?:that\s)?"
)
_ORDINAL = "|".join(ORDINALS)
_ITEM = rf"[0-9]{{1,4}}[A-Z]{{0,3}}(?:\.[0-9]{{1,4}}[A-Z]?){{0,2}}(?:\s?{_BRACKET})*+"
ITEM_NUMBERS = (
    rf"(?:{_ITEM}|\([0-9]{{1,2}}[A-Z]?\)(?:{_BRACKET})*+)"
    rf"(?:{_LINK}(?:{_ITEM}|{_BRACKET})){{0,50}}+"
)
_ITEMS = rf"(?:[Pp]ara(?:graph)?|[Cc]l(?:ause|l)?|[Ii]tem|[Gg]round|[Pp]oint)s?\.?\s?{ITEM_NUMBERS}"
_PART = r"P(?:ar)?t\.?\s[0-9IVX]{1,4}[A-Z]?"
# The start of "paragraph 3 of Part 1 of Schedule 2".
ITEMS_OF = rf"{_ITEMS}(?:,|\s(?:of|in|to))?\s(?:{_PART}(?:,|\s(?:of|to))\s)?(?:the\s)?"
_SECTIONS = rf"ss?\s{ITEM_NUMBERS}"  # an Australian schedule has them: "sch 2, ss 18, 29"
SCHEDULES = (
    rf"sch\s[0-9]{{1,2}},?\s{_SECTIONS}|"
    rf"(?:{ITEMS_OF})?(?:(?:{_ORDINAL})\sSchedule\b|(?:[Ss]ch(?:edule|ed)?\.?|Annex)\s?"
    rf"(?:[A-Z]?[0-9]{{1,2}}[A-Z]{{0,2}}|[IVX]{{1,5}})\b)(?:,?\s{_PART})?(?:,?\s{_ITEMS})?"
)
PROVISIONS = (
    rf"(?:{PARTS_OF})?(?:{_SINGULAR}|(?P<plural>{_PLURAL})|(?P<ambiguous>§§|{_AMBIGUOUS}))"
    rf"(?:(?<!tion|ions|icle|cles|Rule|rule|ules|rder)\.)?\s*{_NUMBER}"
    rf"(?:[^\S\n]?{_BRACKET}|\n{_BRACKET}(?=[,.;]| ?\(| (?:of|and|or) )"
    rf"|(?=\s?,?\s*+{_GOES_ON})(?:"
    rf"{_LINK}(?:{_BRACKET}(?!\s+(?:the|that|an?|whether)\b)"
    rf"|(?<=[0-9]\sor\s){_NUMBER}(?!{_COUNTED_NOUN})"
    rf"|{_NUMBER}(?(plural)(?!{_COUNTED_NOUN})|{_LIST_CONTINUES})"
    rf"|(?!{_ANOTHER_SECTION})(?:{_SUBSECTION_WORD})\s*(?:{_NUMBER}|{_BRACKET}))"
    rf"|\s*§§\s*{_NUMBER}(?: ?{_BRACKET}|{_LINK}{_NUMBER}(?!{_COUNTED_NOUN}))*+"
    rf"|\s*(?:{_SUBSECTION_WORD})\s*(?:{_NUMBER}|{_BRACKET})))*"
    rf"|[Ss]ub-?s(?:ection)?s?\.?\s*{_BRACKET}(?:{_LINK}?{_BRACKET})*+"
)

_KEYWORD = re.compile(rf"({PARTS_OF})?(?:({_PLURAL}|§§)|({_SINGULAR}|{_AMBIGUOUS}))\.?\s*(?=[0-9])")
_SCHEDULE = re.compile(rf"({_ORDINAL})\sSchedule|(?:[Ss]ch(?:edule|ed)?\.?|(Annex))\s?(\w+)")
_ITEM_NUMBERS = re.compile(rf"{_ITEMS}|\b{_SECTIONS}")
_SUFFIX_GAP = re.compile(r"-?\s|-(?=[a-z]{3})")  # in "304 A" and "38-bis"
_SIMPLE = re.compile(
    r"([A-NP-Za-z]+)\.? ([0-9]+[A-Za-z]?)(?: ?(?:\( ?(\w+) ?\)|§ ([0-9]+))(?: ?\( ?\w+ ?\))*)?"
)


def token_pattern(number: str) -> re.Pattern[str]:
    """For `parse_list`: a section's number, a bracket, a word for a subsection, or a link."""
    return re.compile(
        rf"({number})|\( ?(\w+) ?\)|({_SUBSECTION_WORD})(?![a-z])"
        rf"|({'|'.join(_RANGES)}|and|or|[,&])|[A-Za-z]+"
    )


_TOKEN = token_pattern(_NUMBER)


@lru_cache(CACHE_SIZE)
def parse_schedule(cited: str) -> tuple[Provision, ...]:
    """Parse a match of SCHEDULES. The schedule is the section, and its paragraph the subsection."""
    ordinal, annex, number = next(_SCHEDULE.finditer(cited)).groups()
    schedule = f"{annex or 'Sch'} {number or ORDINALS.index(ordinal) + 1}"
    items = _ITEM_NUMBERS.search(cited)
    listed = parse_items(items[0]) if items else ()
    return tuple(dict.fromkeys((schedule, item) for item, _ in listed or [("", "")]))


@lru_cache(CACHE_SIZE)
def parse_items(cited: str) -> tuple[Provision, ...]:
    """Parse "paragraphs 3(1) and 4" or "paragraphs (3) and (4)", as if they were sections."""
    numbers = re.sub("^[^0-9(]+", "", cited)
    if numbers[0] == "(":
        numbers = re.sub(r"(?<!\))\(([0-9]\w*)\)", r"\1", numbers)
    return tuple(parse_list(numbers, True))


@lru_cache(CACHE_SIZE)
def parse_provisions(cited: str) -> tuple[tuple[str], tuple[Provision, ...]]:
    """Parse a match of PROVISIONS into its unit and its provisions."""
    if simple := _SIMPLE.fullmatch(cited):  # a fast path for the usual single provision
        return _unit(simple[1]), ((simple[2], simple[3] or simple[4] or ""),)
    keyword = _KEYWORD.match(cited)
    if not keyword:  # subsections alone
        return (SECTION,), tuple(parse_list(cited, False))
    parts, plural, singular = keyword.groups()
    word = plural or singular
    found = parse_list(cited[keyword.end() :], bool(plural) or word == "Paragraphs")
    if parts and not found[0][1]:
        listed = parse_list(re.sub("^[^0-9(]+", "§§", parts), False)
        found[:1] = [(found[0][0], part) for _, part in listed]
    if word == "art":  # the Strasbourg court once wrote Article 6 § 1 as "art. 6-1"
        found = [(s.partition("-")[0], s.partition("-")[2] or part) for s, part in found]
    if word[0] == "O":  # "O 18 r 19": the Order is the section, and its rule the subsection
        found = [(f"O {order}", rule) for order, rule in found]
    return _unit(word), tuple(dict.fromkeys(found))


@cache
def _unit(keyword: str) -> tuple[str]:
    if keyword.startswith(PARAGRAPH):
        return (PARAGRAPH,)
    keyword = keyword.lower()
    if keyword.startswith("reg"):
        return (REGULATION,)
    return (SECTION,) if keyword[0] in "sp§" else (ARTICLE,) if keyword[0] == "a" else (RULE,)


def parse_list(
    cited: str, several_sections: bool, pattern: re.Pattern[str] = _TOKEN
) -> list[Provision]:
    """`several_sections`: the keyword was plural, so a number after a link is a new section."""
    tokens = [token for token in pattern.findall(cited) if any(token)]
    found: list[Provision] = []
    link, after_marker = "", False  # before this token: the "and" or "to", and any "§" or "para"
    in_subsections = False  # plain numbers are subsections, as the 4 of "Article 5 §§ 1 and 4" is
    deeper = False  # below the subsection, where nothing is reported
    for i, (number, bracket, marker, separator) in enumerate(tokens):
        section, subsection = found[-1] if found else ("", "")
        if separator:
            link = separator
            continue
        if marker:
            after_marker = True
            in_subsections = not several_sections or marker.rstrip(".").endswith(("§§", "s", "rr"))
            continue
        ranged = link in _RANGES
        has_subsections = i + 1 < len(tokens) and tokens[i + 1][2]
        if number and not after_marker and (has_subsections or not in_subsections):
            number = _SUFFIX_GAP.sub("" if number[-1].isupper() else " ", number).replace(" .", ".")
            if link == "-" and not subsection and _is_one_number(section, number, several_sections):
                found[-1] = f"{section}-{number}", ""
            else:
                found += [(s, "") for s in (range_after(section, number) if ranged else [number])]
            in_subsections = deeper = False
        elif subsection and (not link or (bracket and _is_deeper(bracket, subsection, deeper))):
            deeper = True
        else:
            if found and not subsection:
                found.pop()
            part = number or bracket
            found += [(section, p) for p in (range_after(subsection, part) if ranged else [part])]
            in_subsections = in_subsections and not (several_sections and link == "and")
            deeper = False
        link, after_marker = "", False
    return found


def _is_deeper(bracket: str, subsection: str, deeper: bool) -> bool:
    """Whether this is the (b) of "5(1)(a) and (b)" or the (ii) of "300(c)(i) or (ii)"."""
    if deeper and bracket.isalpha() and bracket.isupper() != subsection.isupper():
        return True
    return bracket[0].isdigit() != subsection[0].isdigit() or (deeper and bracket[0] in "ivx")


def _is_one_number(section: str, number: str, plural: bool) -> bool:
    """Whether a hyphen joins the two, as in "Article 111-3" and "s 40-880", or makes a range."""
    return number.isdigit() and (not plural or (section.isdigit() and int(number) <= int(section)))

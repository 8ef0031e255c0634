"""Finding citations in English text: reading them, then resolving the acts that they leave out."""

import re

from decisis.references import echr
from decisis.references.citations import Citation
from decisis.references.common_law.aliases import parse_name, resolve_aliases
from decisis.references.common_law.amendments import pass_over_amending_acts
from decisis.references.common_law.capitals import HEAD, in_title_case
from decisis.references.common_law.inventory import Inventory, is_of_the_act
from decisis.references.common_law.paragraphs import with_parts
from decisis.references.common_law.provisions import ARTICLE, SCHEDULE
from decisis.references.common_law.reading import CUES, join_to_name, read
from decisis.references.cues import Found
from decisis.references.guessing import resolve_bare_provisions
from decisis.references.scanning import scan_at_cues
from decisis.text.characters import code_points
from decisis.text.normalising import mask

# "Unless otherwise stated, statutory references are to the", and a quick test of its last words.
_DECLARATION = re.compile(r"references?\b[^.]{0,60}\bare\s(?:references\s)?to\s[a-z\s]{0,30}\Z")
_BEFORE_DECLARED = (
    "are to the ",
    "are to ",
    "ces to the ",
    "ions of the ",
    "to the\n",
    "\nto the ",
)
_RIGHT = re.compile(r"\s(?:rights?|claim|grounds?|compliant)\b")


def find_citations(text: str) -> list[Citation]:
    return scan_at_cues(text.replace("_", " "), CUES, _scan)  # Markdown writes _italics_


def _scan(text: str, found: Found) -> list[Citation]:
    if heads := [at for at in found.offsets if text[at : at + 3] == HEAD]:
        text = in_title_case(text, heads)
        found = CUES.find(code_points(text))
    if found.marks:
        return _scan_with_american_citations(text, found)
    if not (citations := read(text, found.offsets)):
        return []
    declared = _resolve_names(text, citations, set())
    return _resolve_provisions(text, citations, declared)


def _scan_with_american_citations(text: str, found: Found) -> list[Citation]:
    # Most corpora never need these patterns.
    from decisis.references.united_states import conventions, scanner

    american = scanner.is_american(text, found.marks)
    taken, codes = scanner.find_citations(text, found.marks, american)
    rest = mask(text, [(c.start, c.end) for c in taken], "\0")
    others = read(rest, [at for at in found.offsets if rest[at] != "\0"])
    citations: list[Citation] = []
    for citation in sorted(taken + others, key=lambda c: c.start):
        if not (citations and citation.act is None and join_to_name(text, citations[-1], citation)):
            citations.append(citation)
    declared = _resolve_names(text, citations, codes)
    if american:
        conventions.apply_conventions(text, citations, declared)
    return _resolve_provisions(text, citations, declared)


def _resolve_provisions(
    text: str, citations: list[Citation], declared: dict[str, str]
) -> list[Citation]:
    if not (unsure := [c for c in citations if c.act is None or c.guessed]):
        return with_parts(text, citations, [])
    bare = [c for c in unsure if c.act is None]
    if subsections := [c for c in bare if not c.section]:
        citations = [c for c in citations if c.act is not None or c.section]
    inventory = Inventory(text, citations, declared)
    if of_the_act := [c for c in unsure if c.guessed and is_of_the_act(text, c)]:
        inventory.reconsider(of_the_act)
    if len(bare) > len(subsections):
        resolve_bare_provisions(citations, inventory)
    return with_parts(text, citations, subsections)


def _resolve_names(text: str, citations: list[Citation], codes: set[str]) -> dict[str, str]:
    """Resolve short names. Returns, by unit, the act that bare provisions are declared to be of."""
    pass_over_amending_acts(text, citations)
    resolve_aliases(text, citations, codes)
    declared: dict[str, str] = {}
    for citation in citations:
        if citation.act is None:
            if citation.units[0] == ARTICLE and _is_human_right(text, citation):
                citation.act, citation.guessed = echr.CONVENTION, True
        elif citation.units == (SCHEDULE,):  # bare sections may follow it too
            citation.units += parse_name(citation.act).units
        elif not citation.provisions and _is_declared(text, citation.start):
            declared = dict.fromkeys(citation.units, citation.act) | declared
    return declared


def _is_declared(text: str, start: int) -> bool:
    may_be = text.endswith(_BEFORE_DECLARED, 0, start)
    return may_be and bool(_DECLARATION.search(text, max(0, start - 110), start))


def _is_human_right(text: str, bare: Citation) -> bool:
    """British courts write "her Article 8 rights" without ever naming the Convention."""
    return bare.section in echr.RIGHTS and bool(_RIGHT.match(text, bare.end))

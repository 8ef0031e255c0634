"""Acts that are named only in passing: in another act's title, or as the one that amended it.

In "Directive A of 1 May 2006 repealing Directive B (OJ ...), as amended by Directive C (‘the VAT
Directive’)", the short name and the bare articles that follow are A's.
"""

import re

from decisis.references.citations import Citation
from decisis.references.common_law.names import DATE

MAX_GAP = 400  # characters from an act to the one that amends it

_AMENDED_BY = re.compile(
    r"(?:\bas|and|,)\s(?:(?:last|subsequently|most\srecently)\s)?"
    r"(?:amended|modified|supplemented|updated|corrected|extended|inserted|substituted)"
    r"(?:\sand\s\w+ed|,?\s(?:most\srecently|in\sparticular|inter\salia|with\seffect\sfrom[^,]+),?)?"
    r"\sby\s(?:the\s)?\Z"
)
_ALSO_BY = re.compile(r",?\s(?:and\s)?(?:(?:then\s)?by\s)?")
_SHORT_NAME = r"[‘“](?:the\s)?(?P<alias>[A-Z0-9][^()‘’“”]{0,60})[’”]\)"
_NOTE = r"\([^()‘“]{0,80}(?:\([^()]{0,20}\)[^()‘“]{0,40})?\)"
# The date and title, up to the place of publication, then perhaps a short name.
_TITLE = re.compile(
    rf"(?:(?:,(?=\sof))?\s(?:of\s{DATE}|(?=on\s|establishing\s))"
    r"(?:(?!\(OJ|\.\s[A-Z]|as\samended)[^\n‘“]){0,700}?)?"
    rf"\s?(?:(?:{_NOTE}(?:,\sin\sthe\sversion[^()‘“.]{{0,120}})?\s?)?"
    rf"\((?:[^()‘“]{{0,120}}[;,]\s)?{_SHORT_NAME}"
    r"|\(OJ[^()]{0,80}\))"
)


def pass_over_amending_acts(text: str, citations: list[Citation]) -> None:
    """Give a short name to the principal act, and keep bare provisions from the others."""
    principal: Citation | None = None
    title_end, amended = 0, False
    for citation in citations:
        if not (act := citation.act):
            continue
        start = citation.start
        if principal and start < title_end:
            passing = True
        else:
            passing = amended = bool(
                principal
                and start - title_end <= MAX_GAP
                and (
                    (amended and "/" in act and _ALSO_BY.fullmatch(text, title_end, start))
                    or (
                        text.endswith(("by ", "by the ", "by\n"), 0, start)
                        and _AMENDED_BY.search(text, max(title_end, start - 80), start)
                    )
                )
            )
            title_end = citation.end
            numbered = "/" in act or text[title_end - 1] == ")"
            if numbered and not citation.alias and (title := _TITLE.match(text, title_end)):
                title_end, citation.alias = title.end(), title["alias"]
        if not (passing and principal):
            principal = citation
            continue
        if not citation.provisions:
            citation.units = ()
        if citation.alias and not _names_amending_act(citation.alias, act):
            principal.alias, citation.alias = principal.alias or citation.alias, None


def _names_amending_act(alias: str, act: str) -> bool:
    """Outside the EU's style, a short name after the amending act is usually that act's own."""
    numbers = re.findall("[0-9]{4}", alias)
    return "/" not in act or "mend" in alias or any(number in act for number in numbers)

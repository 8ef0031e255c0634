"""What an American reader assumes of a bare "section 1983", "Rule 56" or "Rule 403"."""

import re

from decisis.references.citations import NO_ACT, Citation
from decisis.references.common_law.provisions import RULE, SECTION
from decisis.references.united_states import codes

DECIMAL = "decimal section"  # regulations have "§ 1.61", and their statute "§ 61"
EVIDENCE_RULE = "evidence rule"  # a unit of its own, so that a bare "Rule 56" is never one

_EVIDENCE_NUMBER = re.compile("(?:[1-9]|1[01])(?:0[1-9]|1[0-5])")  # an article, then its rule


def apply_conventions(text: str, citations: list[Citation], declared: dict[str, str]) -> None:
    """Narrow the citations' units, and add to `declared` the act that a unit usually means."""
    with_provisions = {c.act for c in citations if c.act and c.provisions}
    in_code = bool(with_provisions) or SECTION in declared
    for citation in citations:
        if citation.units == (RULE,) and _is_of_evidence(citation, RULE in declared):
            citation.units = (EVIDENCE_RULE,)
        elif citation.provisions and citation.units == (SECTION,):
            citation.units = (DECIMAL if "." in citation.section else SECTION,)
        if in_code and citation.act not in with_provisions and not citation.provisions:
            # An act goes by its popular name, and its sections by their place in the code.
            citation.units = tuple(unit for unit in citation.units if unit != SECTION)
    if "Treas. Reg." in with_provisions:
        declared.setdefault(SECTION, codes.TAX_CODE)
    usual = {EVIDENCE_RULE: codes.EVIDENCE_RULES, RULE: codes.CIVIL_RULES * ("laintiff" in text)}
    for unit, act in usual.items():
        named = {c.act for c in citations if c.act and c.provisions and unit in c.units} or {act}
        if len(named) == 1 and NO_ACT not in named:
            declared.setdefault(unit, named.pop())


def _is_of_evidence(rule: Citation, other_rules_declared: bool) -> bool:
    if rule.act is not None:
        return "Evid" in rule.act
    return not other_rules_declared and bool(_EVIDENCE_NUMBER.fullmatch(rule.section))

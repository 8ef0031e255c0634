"""Whose each sum and each circumstance is."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from decisis.languages.findings import Circumstance, Quantity
from decisis.languages.zh.attribution import attribute
from decisis.languages.zh.circumstances import find_circumstances
from decisis.languages.zh.defendants import find_defendants
from decisis.text.normalising import Normalised, normalise

Finding = TypeVar("Finding", Quantity, Circumstance)

# What the law weighs for each defendant alone, even in a joint offence.
PERSONAL = frozenset(
    {
        *("surrender", "confession", "guilty_plea", "remorse", "meritorious_service"),
        *("recidivism", "prior_record", "first_offence", "principal", "accessory", "coerced"),
        *("restitution", "compensation", "forgiveness", "minor", "elderly"),
        *("diminished_capacity", "deaf_or_blind", "pregnant", "mitigated", "exempted"),
        *("elderly_at_trial", "ringleader", "drug_reoffending", "major_meritorious_service"),
        *("insanity", "self_defence", "necessity"),
    }
)
_OWN_GAIN = re.compile("获利|分得|分赃|得款|违法所得|非法所得|提成|工资|报酬|好处费|罚金")


def is_personal(clause: str) -> bool:
    """Whether a normalised clause tells a circumstance or a gain that is its subject's alone."""
    return bool(_OWN_GAIN.search(clause)) or any(
        found.name in PERSONAL for found in find_circumstances(Normalised(clause))
    )


def with_defendants(given: str, findings: Sequence[Finding]) -> list[Finding]:
    """`findings` in the text as given, each with the defendants whose it is."""
    normalised = normalise(given)
    text = normalised.text
    accused = find_defendants(Normalised(text)) if findings else []
    if not accused or not (clauses := attribute(text, accused)):
        return list(findings)
    starts = [normalised.span(clause.start, clause.end)[0] for clause in clauses]
    owned = []
    for finding in findings:
        clause = clauses[max(bisect_right(starts, finding.start) - 1, 0)]
        if isinstance(finding, Circumstance):
            personal = finding.name in PERSONAL
        else:
            personal = is_personal(text[clause.start : clause.end])
        names = clause.subjects if personal else clause.involved
        owned.append(replace(finding, defendants=tuple(d.name for d in accused if d.name in names)))
    return owned

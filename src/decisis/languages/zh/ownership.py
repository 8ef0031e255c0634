"""Whose each sum and each circumstance is."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import cache
from typing import TypeVar

from decisis.languages.findings import Circumstance, Quantity
from decisis.languages.zh.attribution import Clause, attribute
from decisis.languages.zh.circumstances import find_circumstances
from decisis.languages.zh.convictions import find_convictions
from decisis.languages.zh.defendants import find_defendants
from decisis.languages.zh.statements import Names, tells_of_accomplice
from decisis.text.normalising import Normalised, Span, normalise

Finding = TypeVar("Finding", Quantity, Circumstance)

# What the law weighs for each defendant alone, even in a joint offence.
PERSONAL = frozenset(
    {
        *("surrender", "confession", "guilty_plea", "remorse", "meritorious_service"),
        *("recidivism", "prior_record", "first_offence", "principal", "accessory", "coerced"),
        *("restitution", "compensation", "forgiveness", "minor", "elderly"),
        *("diminished_capacity", "deaf_or_blind", "pregnant", "mitigated", "exempted"),
        *("elderly_at_trial", "ringleader", "drug_reoffending", "recent_release"),
        *("major_meritorious_service", "insanity", "self_defence", "necessity"),
    }
)
_OWN_GAIN = re.compile("获利|分得|分赃|得款|违法所得|非法所得|提成|工资|报酬|罚金")


def is_personal(clause: str) -> bool:
    """Whether a normalised clause tells a circumstance or a gain that is its subject's alone."""
    return bool(_OWN_GAIN.search(clause)) or any(
        found.name in PERSONAL for found in find_circumstances(Normalised(clause))
    )


def tie_to_defendants(
    given: str, quantities: list[Quantity], circumstances: list[Circumstance]
) -> tuple[list[Quantity], list[Circumstance]]:
    """The findings in the text as given, each with the defendants whose it is.

    An earlier conviction that the circumstances lack is added to them, as a record.
    """
    normalised = normalise(given)
    text = normalised.text
    accused = find_defendants(Normalised(text))
    records = [normalised.span(a, b) for a, b, new in find_convictions(text, accused) if new]
    circumstances = _with_records(circumstances, records)
    if not accused:
        return quantities, circumstances
    only = Names([accused[0].name])
    told_apart = len(accused) > 1 or tells_of_accomplice(text)
    clauses = attribute(text, accused) if told_apart else [Clause(0, len(text), only, only)]
    starts = [normalised.span(clause.start, clause.end)[0] for clause in clauses]

    @cache
    def has_own_sum(clause: Clause) -> bool:
        return clause.subjects != clause.involved and is_personal(text[clause.start : clause.end])

    def tied(finding: Finding) -> Finding:
        clause = clauses[max(bisect_right(starts, finding.start) - 1, 0)]
        own = finding.name in PERSONAL if isinstance(finding, Circumstance) else has_own_sum(clause)
        names = clause.subjects if own else clause.involved
        return replace(finding, defendants=tuple(d.name for d in accused if d.name in names))

    return list(map(tied, quantities)), list(map(tied, circumstances))


def _with_records(found: list[Circumstance], records: list[Span]) -> list[Circumstance]:
    told = [each.start for each in found if each.name == "prior_record"]
    untold = [span for span in records if bisect_left(told, span[0]) == bisect_left(told, span[1])]
    added = [Circumstance("prior_record", True, *span) for span in untold]
    return sorted([*found, *added], key=lambda each: each.start)

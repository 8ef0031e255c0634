"""Narrowing facts about several defendants to one of them."""

import re
from collections.abc import Sequence

from decisis.languages.findings import Defendant
from decisis.languages.zh.attribution import Clause, attribute
from decisis.languages.zh.ownership import is_personal
from decisis.text.normalising import Span, clean

_FULL_DATE = re.compile("[0-9]{4}年(?:[0-9]{1,2}月(?:[0-9]{1,2}日)?)?[^,。]{0,4},?")
_RELATIVE_DATE = re.compile("[同次当][年月日]")


def as_written(name: str) -> str:
    """A name that a user or a record gives, as normalised facts would have it."""
    name = "".join(clean(name).split())
    return name.removeprefix("被告人").removeprefix("被告单位").lstrip(":")


def named(name: str, accused: Sequence[Defendant]) -> Defendant | None:
    """The defendant of that name, or else the only one whose name begins so: 王某 for 王某甲."""
    longer = [each for each in accused if name and each.name.startswith(name)]
    exact = [each for each in longer if each.name == name]
    return (exact or longer)[0] if exact or len(longer) == 1 else None


def narrow(text: str, name: str, accused: Sequence[Defendant]) -> tuple[list[Span], list[Clause]]:
    """What does not concern the defendant `name`, and the clauses that have that subject.

    The first is the episodes of the others, and their personal circumstances and gains.
    """
    others: list[Span] = []
    own: list[Clause] = []
    anchor = None  # the last full date, if it is among the `others`, and its place there
    for clause in attribute(text, accused):
        start, end = clause.start, clause.end
        kept = name in clause.subjects or (
            name in clause.involved and not is_personal(text[start:end])
        )
        if dated := _FULL_DATE.search(text, start, end):
            anchor = None if kept else (dated, len(others))
        elif kept and anchor and _RELATIVE_DATE.search(text, start, end):
            # 同月12日 means nothing without the date before it.
            (dated, at), anchor = anchor, None
            others[at : at + 1] = (others[at][0], dated.start()), (dated.end(), others[at][1])
        if not kept:
            others.append((start, end))
        elif name in clause.subjects:
            own.append(clause)
    return [(start, end) for start, end in others if start < end], own

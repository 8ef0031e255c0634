"""Narrowing facts about several defendants to one of them."""

from collections.abc import Sequence

from decisis.languages.findings import Defendant
from decisis.languages.zh.attribution import Clause, attribute
from decisis.languages.zh.ownership import is_personal
from decisis.text.normalising import Span, clean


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
    for clause in attribute(text, accused):
        if name in clause.subjects:
            own.append(clause)
        elif name not in clause.involved or is_personal(text[clause.start : clause.end]):
            others.append((clause.start, clause.end))
    return others, own

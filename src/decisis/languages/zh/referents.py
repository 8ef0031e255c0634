"""Whom a statement is about: the person last mentioned before it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from decisis.languages.findings import Defendant
from decisis.languages.zh.name_characters import NOT_IN_NAME
from decisis.languages.zh.people import find_names

REACH = 160  # characters; a subject seldom carries further
_OTHER_ROLE = re.compile("被害人|受害人|证人|同案[犯人]|死者|原告人")
# 某 masks places and times as well as names.
_PLACE = re.compile(
    "[省市县区镇乡村州旗路街巷号]|人民|法院|医院|公[司安]|小区|派出所|看守所|监狱|司法鉴定"
)
_AND = re.compile(
    r"(?:\([^()]{0,40}\))?(?:[、和与及]|以及)(?:其?[^,;。、某]{0,5}[人客员妻夫子女])?"
)


@dataclass(frozen=True, slots=True)
class Person:
    """A mention of someone. A role alone (被害人) has an empty `name`."""

    start: int
    end: int
    name: str
    accused: bool


def people_before(
    text: str, at: int, accused: Sequence[Defendant], reach: int = REACH
) -> list[Person]:
    """Those mentioned within `reach` before offset `at` of normalised `text`, in order."""
    first = max(0, at - reach)
    found = [
        Person(start, end, defendant.name, True)
        for defendant in accused
        for start, end in defendant.mentions[
            bisect_left(defendant.mentions, (first, 0)) : bisect_left(defendant.mentions, (at, 0))
        ]
        if end <= at
    ]
    taken = {offset for person in found for offset in range(person.start, person.end)}
    names = sorted(find_names(text[first:at]), key=lambda span: span[0] - span[1])
    for start, end in ((first + start, first + end) for start, end in names):
        if text[start] == "某" and start and text[start - 1] not in f"{NOT_IN_NAME}人致成":
            start -= text[start - 1].isalpha()  # a rare surname, or a letter such as 乙
        if taken.isdisjoint(range(start, end)) and not _PLACE.match(text, end):
            found.append(Person(start, end, text[start:end], False))
            taken.update(range(start, end))
    roles = _OTHER_ROLE.finditer(text, first, at)
    found += [Person(*role.span(), "", False) for role in roles if role.end() not in taken]
    return sorted(found, key=lambda person: person.start)


def listed_last(text: str, people: Sequence[Person]) -> list[Person]:
    """The last of `people`, and those listed with that person: 甲某、乙某和丙某."""
    first = len(people) - 1
    while first > 0 and _AND.fullmatch(text, people[first - 1].end, people[first].start):
        first -= 1
    return list(people[max(first, 0) :])

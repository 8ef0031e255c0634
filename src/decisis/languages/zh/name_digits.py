"""Telling a masked name's number from the sum that follows it: 李某1 and 3000元 in 李某13000元."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import isclose

from decisis.languages.findings import Quantity, Role
from decisis.languages.zh.units import MONEY
from decisis.text.normalising import Span

MAX_DOUBTFUL = 6  # sums in one list whose readings are all tried

_RUN_ON = re.compile(r"某[1-9](?=[1-9][0-9.,]*[余多]?[万元])")
_NUMBERED_NAME = re.compile(r"某[1-9](?![0-9.,]?[0-9]|[余多万千元年月日时次人名个克号])")


def run_on_names(text: str) -> list[Span]:
    """The 某1 of each 李某13000元, where the text has a 李某1 elsewhere."""
    if not (spans := [match.span() for match in _RUN_ON.finditer(text)]):
        return []
    names = {text[max(0, name.start() - 1) : name.end()] for name in _NUMBERED_NAME.finditer(text)}
    return [(start, end) for start, end in spans if text[max(0, start - 1) : end] in names]


def without_name_digits(text: str, found: list[Quantity]) -> list[Quantity]:
    """Drop a sum's first digit where the name has it elsewhere, or a stated total demands it."""
    starts = {match.start() + 1 for match in _RUN_ON.finditer(text)}
    if not starts:
        return found
    known = {start + 1 for start, _ in run_on_names(text)}
    found = found.copy()
    listed: list[int] = []  # the sums since the last total
    for at, quantity in enumerate(found):
        if quantity.unit != MONEY:
            continue
        if quantity.start in known:
            found[at] = _shortened(text, quantity)
        if quantity.role is Role.TOTAL:
            doubtful = [i for i in listed if found[i].start in starts]
            excess = sum(found[i].value for i in listed) - quantity.value
            savings = {i: found[i].value - _shortened(text, found[i]).value for i in doubtful}
            for i in _adding_to(excess, savings):
                found[i] = _shortened(text, found[i])
            listed = []
        else:
            listed.append(at)
    return found


def _shortened(text: str, quantity: Quantity) -> Quantity:
    digits = re.split("[^0-9.]", text[quantity.start : quantity.end].replace(",", ""))[0]
    digits = digits.rstrip(".")
    value = quantity.value * float(digits[1:]) / float(digits)
    return replace(quantity, value=round(value, 6), start=quantity.start + 1)


def _adding_to(excess: float, savings: dict[int, float]) -> Sequence[int]:
    if excess > 0 and len(savings) <= MAX_DOUBTFUL:
        for size in range(len(savings), 0, -1):
            for chosen in combinations(savings, size):
                if isclose(sum(savings[i] for i in chosen), excess):
                    return chosen
    return ()

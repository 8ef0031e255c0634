"""The arithmetic of the 2021 sentencing guidelines (关于常见犯罪的量刑指导意见).

The ranges are the guidelines' own. The `typical` columns and the increase by amount are our
estimates, since the national text leaves both to the provinces.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache
from typing import Literal

from decisis.judgment.law.conditions import Conditions, parse_conditions
from decisis.judgment.law.conduct import Conduct, Inquiry
from decisis.judgment.law.criteria import Version
from decisis.judgment.law.elements import element_terms
from decisis.judgment.law.limits import LONGEST_DETENTION, Limits, limits_of
from decisis.judgment.law.offences import Tier, offences
from decisis.judgment.law.selection import PossibleTier
from decisis.judgment.law.table_rows import TABLES, grouped, listed, read_rows

_IN_FORCE = date(2021, 7, 1)
_SHORTEST = 1  # month of detention, by article 42
# The guidelines' own starting points cover about the lowest quarter of a tier.
_ANALOGOUS_START, _ANALOGOUS_TYPICAL = 0.25, 0.15
_OPEN_TOP = 1000  # the gravest tier has no upper figure; it is taken to span this multiple
# Provinces add months in proportion to the amount. These shares of the way to the tier's top are
# reached at the next tier's figure.
_INCREASE = (0.25, 0.6, 1.0)
_MOST_REDUCTION = 0.9  # added reductions can pass 100%, but exemption is a decision of its own
_REMEMBERED = 4096  # results; most cases share their circumstances with many others
_ANALOGY = "by analogy with 量刑指导意见 2021, part 5"
_APPROXIMATION = (
    "our approximation within the tier; 量刑指导意见 2021 leaves the figures to provinces"
)
_LIMITS = "量刑指导意见 2021, part 2(3); 刑法, article 63"

_Estimate = tuple[float, float, float]  # low, typical and high


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    unit: Literal["percent", "months"]
    change: tuple[float, float]
    months: tuple[float, float]
    """After this step."""
    source: str


@dataclass(frozen=True, slots=True)
class Guideline:
    tier: Tier
    start: tuple[float, float]
    steps: tuple[Step, ...]
    months: tuple[float, float]
    likely: float
    by_analogy: bool
    """The guidelines give no starting point for this offence, or for this version of its tier."""
    source: str


@dataclass(frozen=True, slots=True, eq=False)
class _Start:
    when: Conditions
    months: _Estimate
    source: str


@dataclass(frozen=True, slots=True, eq=False)
class _Adjustment:
    name: str
    offences: tuple[str, ...]
    when: Conditions
    first: bool  # applied on its own, before the others are added up
    group: str  # of which only the first row that holds counts
    replaces: tuple[str, ...]  # groups that it already takes into account
    percent: _Estimate
    least_months: float
    source: str


def guideline(
    possible: PossibleTier, lawful: Limits, inquiry: Inquiry, age: int | None
) -> Guideline | None:
    """`lawful` is what the general part makes of the tier. None if that has no fixed term."""
    tier = possible.tier
    if not limits_of(tier).most or not lawful.most:
        return None
    if tier.death and inquiry.holds("death"):
        increase = "death", 1.0
    else:
        increase = "amount", _progress(possible, inquiry.conduct)
    stated, sought = _names_for(tier.offence)
    mentioned = stated.intersection(inquiry.conduct.circumstances)
    names = frozenset(filter(inquiry.holds, (*mentioned, *sought)))
    if lawful.heaviest <= LONGEST_DETENTION:  # article 65 needs imprisonment
        names = names - {"recidivism"}
    adjustments = _adjustments_for(tier.offence, names, age)
    return _worked(tier, _start(tier, inquiry), increase, adjustments, lawful)


@lru_cache(_REMEMBERED)
def _worked(
    tier: Tier,
    start: _Start | None,
    increase: tuple[str, float],
    adjustments: tuple[_Adjustment, ...],
    lawful: Limits,
) -> Guideline:
    own, steps = limits_of(tier), list[Step]()
    first = start.months if start else _analogous_start(own)
    months = _increase(increase[0], first, increase[1], own.most, steps)
    months = _hold_within(_adjust(months, adjustments, steps), lawful, steps)
    source = start.source if start else _ANALOGY
    likely = round(months[1], 1)
    return Guideline(tier, _ends(first), tuple(steps), _ends(months), likely, not start, source)


def _analogous_start(limits: Limits) -> _Estimate:
    least = max(limits.least, _SHORTEST)
    width = limits.most - least
    return least, least + _ANALOGOUS_TYPICAL * width, least + _ANALOGOUS_START * width


def _increase(
    name: str, months: _Estimate, progress: float, most: float, steps: list[Step]
) -> _Estimate:
    low, typical, high = (
        now + share * progress * (most - now) for now, share in zip(months, _INCREASE, strict=True)
    )
    return _noted(name, months, (low, typical, high), _APPROXIMATION, steps)


def _hold_within(months: _Estimate, lawful: Limits, steps: list[Step]) -> _Estimate:
    least, most = max(lawful.least, _SHORTEST), lawful.most
    low, typical, high = (min(max(each, least), most) for each in months)
    return _noted("statutory limits", months, (low, typical, high), _LIMITS, steps)


def _noted(name: str, old: _Estimate, new: _Estimate, source: str, steps: list[Step]) -> _Estimate:
    """Adds a step in months, unless nothing changed."""
    if new != old:
        least, most = sorted((round(new[0] - old[0], 1), round(new[2] - old[2], 1)))
        steps.append(Step(name, "months", (least, most), _ends(new), source))
    return new


def _ends(months: _Estimate) -> tuple[float, float]:
    return round(months[0], 1), round(months[2], 1)


def _start(tier: Tier, inquiry: Inquiry) -> _Start | None:
    for start in _starts().get((tier.offence, tier.tier, limits_of(tier)), ()):
        if inquiry.meets(start.when.circumstances):
            return start
    return None


def _progress(possible: PossibleTier, conduct: Conduct) -> float:
    """How far the amount has gone from this tier's figure to the next one's, from 0 to 1."""
    span = _span(possible.version, possible.tier.tier)
    if not span:
        return 0
    amount, low, high = span
    value = conduct.amounts.get(amount, 0)
    if value <= low:
        return 0
    if high is None:
        return min(math.log(value / low, _OPEN_TOP), 1)
    return min((value - low) / (high - low), 1)


@cache
def _span(version: Version, tier: int) -> tuple[str, float, float | None] | None:
    amount, figures = version.amount, {}
    for number, rows in version.criteria.items():
        for row in rows:
            figure = row.figure
            if figure and not (row.discretion or row.circumstances or figure.below):
                amount = amount or figure.amount
                if figure.amount == amount:
                    figures[number] = math.sqrt(figure.low * figure.high)
    low = max((n for number, n in figures.items() if number <= tier), default=0)
    high = min((n for number, n in figures.items() if number > tier), default=None)
    return (amount, low, high) if amount and (high > low if high else low) else None


@cache
def _names_for(offence: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """What the adjustments turn on: the circumstances, and the elements to be sought."""
    names = {name for row in _adjustments(offence) for name, _ in row.when.circumstances}
    return frozenset(names), tuple(names & element_terms().keys())


@lru_cache(_REMEMBERED)
def _adjustments_for(
    offence: str, names: frozenset[str], age: int | None
) -> tuple[_Adjustment, ...]:
    chosen: dict[str, _Adjustment] = {}
    for row in _adjustments(offence):
        if figure := row.when.figure:
            if age is None or not figure.admits(age):
                continue
        elif row.group == "age" and age is not None:
            continue
        if all((name in names) == present for name, present in row.when.circumstances):
            chosen.setdefault(row.group, row)
    for row in list(chosen.values()):
        if replaced := [chosen.pop(group) for group in row.replaces if group in chosen]:
            # Signing a plea agreement never earns less than the same conduct would without one.
            low, typical, high = row.percent
            typical = max(low, min(typical, sum(each.percent[1] for each in replaced)))
            chosen[row.group] = replace(row, percent=(low, typical, high))
    return tuple(chosen.values())


def _adjust(months: _Estimate, adjustments: Sequence[_Adjustment], steps: list[Step]) -> _Estimate:
    """Part 2(2): grounds such as age and attempt one after another, then the sum of the rest."""
    base = total = months
    for each in adjustments:
        low, mid, high = (
            now + max(of * percent / 100, each.least_months or -math.inf)
            for now, of, percent in zip(total, base, each.percent, strict=True)
        )
        total, floor = (low, mid, high), 1 - _MOST_REDUCTION
        months = (max(low, floor * base[0]), max(mid, floor * base[1]), max(high, floor * base[2]))
        change = (each.percent[0], each.percent[2])
        steps.append(Step(each.name, "percent", change, _ends(months), each.source))
        if each.first:
            base = months
    return months


@cache
def _starts() -> dict[tuple[str, int, Limits], list[_Start]]:
    """By the tier's limits too, since a starting point does not carry over to an amended tier."""

    def parse(row: dict[str, str]) -> tuple[tuple[str, int, Limits], _Start]:
        tiers = {t.tier: t for t in offences()[row["offence"]].tiers_on(_IN_FORCE)}
        tier = tiers[int(row["tier"])]
        start = _Start(parse_conditions(row["when"]), _three(row), row["source"])
        return (tier.offence, tier.tier, limits_of(tier)), start

    return grouped(read_rows(TABLES / "starting_points.csv", parse))


@cache
def _adjustments(offence: str) -> list[_Adjustment]:
    fault = offences()[offence].fault
    rows = [
        row for row in _all_adjustments() if not row.offences or {offence, fault} & {*row.offences}
    ]
    return sorted(rows, key=lambda row: not row.first)


@cache
def _all_adjustments() -> list[_Adjustment]:
    return read_rows(
        TABLES / "adjustments.csv",
        lambda row: _Adjustment(
            name=row["name"],
            offences=listed(row["only_for"]),
            when=parse_conditions(row["when"]),
            first={"1": True, "2": False}[row["stage"]],
            group=row["group"],
            replaces=listed(row["replaces"]),
            percent=_three(row),
            least_months=float(row["least_months"] or 0),
            source=row["source"],
        ),
    )


def _three(row: dict[str, str]) -> _Estimate:
    return float(row["low"]), float(row["typical"]), float(row["high"])

"""What selects each tier of an offence, in each version of the statute and its interpretations.

The table is model-written. No lawyer has checked it, and a source that says "unchecked" could not
be compared with a copy of the text. A row with no `from` also governs earlier conduct, as a first
interpretation does.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from functools import cache

from decisis.judgment.law.conditions import Figure, parse_conditions
from decisis.judgment.law.offences import Tier, offences
from decisis.judgment.law.table_rows import TABLES, grouped, optional_day, read_rows

CODE_IN_FORCE = date(1997, 10, 1)  # the tables hold no earlier law
# Rough chances, since no interpretation says how often a court uses its discretion.
_HOW_OFTEN = {"": 1.0, "usually": 0.75, "sometimes": 0.3, "rarely": 0.05}
_EVALUATION = re.compile("(?:数[额量]|情节|后果)(?:特别)?(?:较?大|巨大|严重|恶劣|较[轻重])")
HARMS = ("injury", "serious_injury", "death")


@dataclass(frozen=True, slots=True, eq=False)
class Criterion:
    """One route to a tier. A route to tier 1 is a threshold of the offence."""

    offence: str
    tier: int
    figure: Figure | None
    circumstances: tuple[tuple[str, bool], ...]
    discretion: bool
    chance: float
    """That the tier applies when the conditions hold. Without `discretion`, less than 1 means that
    the text's amount or wording may not be the one that the law has in mind."""
    closed: bool
    """An amount below this figure is no offence, unless another route shows."""
    since: date | None
    until: date | None
    source: str


@dataclass(frozen=True, slots=True, eq=False)
class Version:
    """An offence's tiers and criteria, over a period in which neither changed."""

    tiers: tuple[Tier, ...]
    criteria: dict[int, tuple[Criterion, ...]]
    """By tier, the surest first. Empty for an offence that the table does not cover."""
    findings: tuple[Tier, ...]
    """The tiers whose name in the facts counts as the court's finding, the gravest first."""
    amount: str | None
    """The one by which the offence is mainly measured: that of its first threshold."""
    harms: tuple[str, ...]
    """Those that select a tier, where the offence consists in causing one."""
    closed: tuple[Criterion, ...]


def is_evaluation(name: str) -> bool:
    """Whether a tier is named for a grade (数额巨大) that excludes the other grades."""
    return bool(_EVALUATION.fullmatch(name))


def version_on(offence: str, day: date, officer: bool = False) -> Version:
    days = _changes(offence)
    return _version(offence, days[bisect_right(days, day, lo=1) - 1], officer)


@cache
def criteria() -> dict[str, list[Criterion]]:
    return grouped((row.offence, row) for row in read_rows(TABLES / "criteria.csv", _criterion))


@cache
def _changes(offence: str) -> list[date]:
    rows: list[Tier | Criterion] = [*offences()[offence].tiers, *criteria().get(offence, ())]
    return sorted({CODE_IN_FORCE} | {day for row in rows for day in (row.since, row.until) if day})


@cache
def _version(offence: str, day: date, officer: bool) -> Version:
    tiers = offences()[offence].tiers_on(day, officer=officer)
    rows = [
        row
        for row in criteria().get(offence, ())
        if (row.since or day) <= day < (row.until or date.max)
        and any(tier.tier == row.tier for tier in tiers)
    ]
    surest = sorted(rows, key=lambda row: -row.chance)
    thresholds = [row for row in rows if row.tier == 1]
    named = {name for row in thresholds if not row.figure for name, _ in row.circumstances}
    return Version(
        tiers=tiers,
        criteria={
            t.tier: tuple(row for row in surest if row.tier == t.tier) for t in tiers if rows
        },
        findings=tuple(t for t in reversed(tiers) if is_evaluation(t.name) or not rows),
        amount=next((row.figure.amount for row in thresholds if row.figure), None),
        harms=() if named.isdisjoint(HARMS) else HARMS[("injury" not in named) :],
        closed=tuple(row for row in thresholds if row.closed),
    )


def _criterion(row: dict[str, str]) -> Criterion:
    conditions = parse_conditions(row["when"])
    if conditions.discretion and not row["how_often"]:
        raise ValueError("discretion needs how_often: usually, sometimes or rarely")
    return Criterion(
        offence=offences()[row["offence"]].name,
        tier=int(row["tier"]),
        figure=conditions.figure,
        circumstances=conditions.circumstances,
        discretion=conditions.discretion,
        chance=_HOW_OFTEN[row["how_often"]],
        closed={"yes": True, "no": False, "": False}[row["closed"]],
        since=optional_day(row["from"]),
        until=optional_day(row["until"]),
        source=row["source"],
    )

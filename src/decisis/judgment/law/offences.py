"""The Criminal Law's offences, and the penalties of each on any day since October 1997.

The tables are model-written from the statute and its amendments. No lawyer has checked them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from types import MappingProxyType
from typing import Literal, get_args

from decisis.judgment.law.table_rows import TABLES, grouped, listed, optional_day, read_rows

Fine = Literal["no", "with", "alone"]
Fault = Literal["intent", "negligence"]
Offender = Literal["person", "company", "both", "officers"]  # who alone answer for a company

_FLAGS = {"yes": True, "no": False}
_FINES: dict[str, Fine] = {"no": "no", "with": "with", "alone": "alone"}
_FAULTS: dict[str, Fault] = {"intent": "intent", "negligence": "negligence"}
_OFFENDERS: dict[str, Offender] = {name: name for name in get_args(Offender)}


@dataclass(frozen=True, slots=True, eq=False)
class Tier:
    """One statutory range (法定刑幅度), from `since` to the day before `until`."""

    offence: str
    tier: int
    """1 is the basic tier, 0 a lighter one, and 2, 3... rise in gravity."""
    name: str
    article: str
    least_months: int | None
    most_months: int | None
    """Of fixed-term imprisonment. Both are None where the tier has no fixed term."""
    detention: bool
    surveillance: bool
    life: bool
    death: bool
    fine: Fine
    """Not provided for, only with another penalty, or possibly the whole penalty."""
    fine_required: bool
    """The court must fine, unless `confiscation` lets it confiscate instead."""
    confiscation: bool
    deprivation: bool
    """Deprivation of political rights can be the whole penalty."""
    officer: bool
    """The tier is only for the persons responsible for a company's offence."""
    since: date
    until: date | None
    confirmed: bool
    """False where no text that was read states this penalty for this offence."""
    source: str


@dataclass(frozen=True, slots=True)
class Offence:
    """An offence from `since` to the day before `until`, under today's name."""

    name: str
    article: str
    fault: Fault
    offender: Offender
    since: date
    until: date | None
    formerly: tuple[str, ...]
    """What such conduct was charged as before `since`."""
    source: str
    tiers: tuple[Tier, ...]
    """Of every version of the law."""

    def tiers_on(self, day: date, *, officer: bool = False) -> tuple[Tier, ...]:
        """In rising order, and empty if it was no offence on that day.

        An `officer` answers for a company's offence, and has the same tiers as anyone else unless
        the article sets others.
        """
        current = [t for t in self.tiers if t.since <= day and (not t.until or day < t.until)]
        officer = officer and any(tier.officer for tier in current)
        return tuple(tier for tier in current if tier.officer == officer)


@cache
def offences() -> Mapping[str, Offence]:
    """By today's official name without 罪, in the statute's order."""
    rising = sorted(read_rows(TABLES / "tiers.csv", _tier), key=lambda tier: tier.tier)
    tiers = grouped((tier.offence, tier) for tier in rising)
    found = read_rows(TABLES / "offences.csv", lambda row: _offence(row, tiers))
    return MappingProxyType({offence.name: offence for offence in found})


def alternatives_of(name: str) -> frozenset[str]:
    """The offences that an act cannot also be if it is this one, all by today's names."""
    return _alternatives().get(name, frozenset())


@cache
def _alternatives() -> dict[str, frozenset[str]]:
    others: dict[str, frozenset[str]] = {}
    for names in read_rows(TABLES / "alternatives.csv", lambda row: listed(row["offences"])):
        for name in names:
            others[name] = others.get(name, frozenset()).union(names) - {name}
    return others


def _offence(row: dict[str, str], tiers: Mapping[str, list[Tier]]) -> Offence:
    return Offence(
        name=row["offence"],
        article=row["article"],
        fault=_FAULTS[row["fault"]],
        offender=_OFFENDERS[row["offender"]],
        since=date.fromisoformat(row["from"]),
        until=optional_day(row["until"]),
        formerly=listed(row["formerly"]),
        source=row["source"],
        tiers=tuple(tiers.get(row["offence"], ())),
    )


def _tier(row: dict[str, str]) -> Tier:
    return Tier(
        offence=row["offence"],
        tier=int(row["tier"]),
        name=row["name"],
        article=row["article"],
        least_months=int(row["least_months"]) if row["least_months"] else None,
        most_months=int(row["most_months"]) if row["most_months"] else None,
        detention=_FLAGS[row["detention"]],
        surveillance=_FLAGS[row["surveillance"]],
        life=_FLAGS[row["life"]],
        death=_FLAGS[row["death"]],
        fine=_FINES[row["fine"]],
        fine_required=_FLAGS[row["fine_required"]],
        confiscation=_FLAGS[row["confiscation"]],
        deprivation=_FLAGS[row["deprivation"]],
        officer=_FLAGS[row["officer"]],
        since=date.fromisoformat(row["from"]),
        until=optional_day(row["until"]),
        confirmed=_FLAGS[row["confirmed"]],
        source=row["source"],
    )

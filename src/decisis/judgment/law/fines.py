"""The least and the greatest fine that the law allows."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from math import inf

from decisis.judgment.law.assessment import Count, Situation
from decisis.judgment.law.conduct import Conduct
from decisis.judgment.law.limits import limits_of, limits_over
from decisis.judgment.law.offences import Tier
from decisis.judgment.law.table_rows import TABLES, grouped, optional_day, read_rows

LEAST_FINE, LEAST_FOR_A_MINOR = 1000, 500  # yuan (财产刑规定 2000, article 2)
_SHARED = ("joint_offence", "accessory")  # a multiple of the amount then binds all fines together


@dataclass(frozen=True, slots=True)
class FineLimit:
    """In yuan, and in multiples of an `amount`."""

    tier: int | None  # None for all that no earlier row is for
    only_with: str  # a circumstance, or empty
    least: float
    most: float
    least_times: float
    most_times: float
    amount: str
    since: date
    until: date


def fine_limits(
    counts: list[Count], situation: Situation, months: tuple[int, int]
) -> tuple[float, float]:
    """Beside a sentence within these `months`, since the fine goes by the tier that it lies in.

    The fines for several counts add up. Whose amount is whose is then unknown.
    """
    if len(counts) == 1:
        least, most = _of_tiers(_tiers(counts[0], months), situation, proportional=True)
    else:
        each = [_of_tiers(_tiers(count, None), situation, proportional=False) for count in counts]
        least, most = sum(low for low, _ in each), sum(high for _, high in each) or inf
    if situation.conduct.circumstances.get("minor"):
        return LEAST_FOR_A_MINOR, most  # a minor's fine must be lighter, and may be mitigated
    return max(least, LEAST_FINE), most


def _tiers(count: Count, months: tuple[int, int] | None) -> list[Tier]:
    """Those with a fine, as far as they hold these months."""
    tiers = [tier for tier in count.open_tiers if tier.fine != "no"]
    if not months or len(tiers) < 2:
        return tiers
    whole = limits_over(tiers)
    low, high = (min(max(end, whole.least), whole.heaviest) for end in months)
    holding = [t for t in tiers if limits_of(t).least <= high and low <= limits_of(t).heaviest]
    return holding or tiers


def _of_tiers(
    tiers: Iterable[Tier], situation: Situation, *, proportional: bool
) -> tuple[float, float]:
    conduct, found = situation.conduct, []
    for tier in tiers:
        row = _limit_for(tier, conduct)
        least, most = (row.least, row.most) if row else (0, inf)
        if row and proportional and row.amount in conduct.amounts:
            values = [each[row.amount] for each in (conduct.amounts, *situation.other_readings)]
            most = max(min(most, row.most_times * max(values)), least, LEAST_FINE)
            if not (conduct.upper_bounds or any(map(conduct.circumstances.get, _SHARED))):
                least = max(least, row.least_times * min(values))
        found.append((least, most))
    return min((low for low, _ in found), default=0), max((high for _, high in found), default=0)


def _limit_for(tier: Tier, conduct: Conduct) -> FineLimit | None:
    day = max(conduct.day, tier.since)  # a tier of a later, lighter law brings its own fine
    for row in fine_table().get(tier.offence, ()):
        applies = not row.only_with or conduct.circumstances.get(row.only_with)
        if applies and row.tier in (None, tier.tier) and row.since <= day < row.until:
            return row
    return None


@cache
def fine_table() -> dict[str, list[FineLimit]]:
    def parse(row: dict[str, str]) -> tuple[str, FineLimit]:
        return row["offence"], FineLimit(
            tier=int(row["tier"]) if row["tier"] else None,
            only_with=row["only_with"],
            least=float(row["least"] or 0),
            most=float(row["most"] or inf),
            least_times=float(row["least_times"] or 0),
            most_times=float(row["most_times"] or inf),
            amount=row["amount"],
            since=optional_day(row["from"]) or date.min,
            until=optional_day(row["until"]) or date.max,
        )

    return grouped(read_rows(TABLES / "fines.csv", parse))

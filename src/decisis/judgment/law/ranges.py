"""Each offence's range over all its tiers, and the user's tables of ranges and of articles."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from decisis.corpus.reading.cases import article_name, charge_name
from decisis.corpus.reading.cells import parse_amount, parse_bool, parse_text
from decisis.errors import InputError
from decisis.judgment.answers import StatutoryRange
from decisis.judgment.law.limits import Limits, limits_over
from decisis.judgment.law.names import resolve
from decisis.judgment.law.offences import Tier, offences
from decisis.judgment.law.user_tables import file_stamp, user_rows

LAW = "PRC Criminal Law"
KNOWN_UNTIL = 2025  # the last year whose amendments and interpretations the tables follow
RANGE_COLUMNS = (
    *("charge", "article", "least_months", "most_months"),
    *("life", "death", "fine", "law", "until"),
)


@dataclass(frozen=True, eq=False)
class Ranges:
    """The user's rows, by official name where there is one, and the texts of articles."""

    own: Mapping[str, StatutoryRange]
    until: Mapping[str, int]  # the last year for which each row is known to hold
    texts: Mapping[str, str]

    @cached_property
    def limits(self) -> dict[str, Limits]:
        """A heading's row spans several offences, so it can narrow one but never widen it."""
        found = {}
        for name, row in self.own.items():
            limits = Limits(row.least_months, row.most_months, row.life, row.death)
            widest = len(resolve(row.charge)) > 1 and widest_limits(name)
            found[name] = widest.within(limits) if widest else limits
        return found

    @lru_cache(1024)  # noqa: B019 (few instances exist, and `read_ranges` keeps them anyway)
    def of(self, offence: str, tiers: tuple[Tier, ...]) -> StatutoryRange:
        """`tiers` are those of the version of the law that applies."""
        found = self.own.get(offence) or _built_in(offence, tiers)
        cited = [self.texts[number] for number in found.article.split() if number in self.texts]
        return found.model_copy(update={"text": "\n".join(cited)}) if cited else found


@cache
def widest_limits(charge: str) -> Limits | None:
    """Over every tier of today's law, and for a heading over all its offences."""
    tiers = [t for name in resolve(charge) for t in offences()[name].tiers_on(date.max)]
    return limits_over(tiers) if tiers else None


@lru_cache(1024)
def repeats_the_statute(offence: str, own: Limits) -> bool:
    """A range that some version of the law had corrects nothing, and the date picks the version."""
    found = offences()[offence]
    versions = (found.tiers_on(day) for day in {tier.since for tier in found.tiers})
    return any(limits_over(tiers) == own for tiers in versions if tiers)


def _built_in(offence: str, tiers: tuple[Tier, ...]) -> StatutoryRange:
    limits = limits_over(tiers)
    articles = dict.fromkeys([offences()[offence].article, *(tier.article for tier in tiers)])
    return StatutoryRange(
        charge=offence,
        article=" ".join(articles),
        least_months=limits.least,
        most_months=limits.most,
        life=limits.life,
        death=limits.death,
        fine=any(tier.fine != "no" for tier in tiers),
        law=f"{LAW}, as in force from {max(tier.since for tier in tiers)}",
    )


def read_ranges(table: Path | None = None, statute: Path | None = None) -> Ranges:
    return _read_ranges(
        table, statute, table and file_stamp(table), statute and file_stamp(statute)
    )


@lru_cache(4)
def _read_ranges(table: Path | None, statute: Path | None, *stamps: object) -> Ranges:
    rows = list(user_rows(table, RANGE_COLUMNS, _range)) if table else []
    charges = Counter(allowed.charge for allowed, _ in rows)
    if twice := next((name for name, count in charges.items() if count > 1), None):
        raise InputError(f"{table}: {twice} has two rows. Keep one.")
    # A row under today's name outranks one under a former name or a heading.
    rows.sort(key=lambda row: row[0].charge in offences())
    named = {key: row for row in rows for key in resolve(row[0].charge) or [row[0].charge]}
    return Ranges(
        {key: allowed for key, (allowed, _) in named.items()},
        {key: until for key, (_, until) in named.items()},
        dict(user_rows(statute, ("article", "text"), _article)) if statute else {},
    )


def _article(row: dict[str, Any]) -> tuple[str, str]:
    """133之一 is "133-1", or 133 with 1 in the column `sub`."""
    number, sub = article_name(parse_text(row["article"])), parse_text(row.get("sub"))
    return number if sub in ("", "0") else f"{number}-{sub}", parse_text(row["text"])


def _range(row: dict[str, Any]) -> tuple[StatutoryRange, int]:
    least, most, until = (_whole(row, name) for name in ("least_months", "most_months", "until"))
    if least > most:
        raise InputError("least_months is above most_months. Swap them.")
    allowed = StatutoryRange(
        charge=charge_name(parse_text(row["charge"])),
        article=parse_text(row["article"]),
        least_months=least,
        most_months=most,
        life=parse_bool(row["life"]),
        death=parse_bool(row["death"]),
        fine=parse_bool(row["fine"]),
        law=parse_text(row["law"]),
    )
    return allowed, until


def _whole(row: dict[str, Any], name: str) -> int:
    value = parse_amount(row[name], name)
    if value is None:
        raise InputError(f"{name} is empty. Give a whole number.")
    return int(value)

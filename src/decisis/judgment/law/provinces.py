"""The figures that provinces have chosen within the national bands.

The built-in ones are from unofficial copies of notices of 2013, which may have been replaced.
"""

import math
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from decisis.corpus.reading.cells import parse_amount, parse_text
from decisis.errors import InputError
from decisis.judgment.law.conditions import Figure
from decisis.judgment.law.criteria import Criterion, version_on
from decisis.judgment.law.names import resolve
from decisis.judgment.law.table_rows import TABLES, read_rows
from decisis.judgment.law.user_tables import file_stamp, user_rows
from decisis.languages.zh.provinces import province_named

_COLUMNS = ("province", "offence", "tier", "amount", "figure")
_ENOUGH_PROVINCES = 8  # a quarter of them; the share of fewer says little of the rest
_DOUBT = 0.05  # inside a band, some province whose figure we lack may decide either way

Band = tuple[str, int, str, float, float]
"""An offence, a tier, an amount, and the lowest and highest figure that a province may choose."""


@dataclass(frozen=True, slots=True)
class LocalFigure:
    """`low` and `high` differ where the province sets a figure for each class of city."""

    low: float
    high: float
    source: str


@dataclass(frozen=True, slots=True)
class Provinces:
    figures: dict[Band, dict[str, LocalFigure]]

    def figure(self, row: Criterion, province: str | None) -> LocalFigure | None:
        if not province or not row.figure:
            return None
        return self.figures.get(_band(row, row.figure), {}).get(province)

    def chance(self, row: Criterion, figure: Figure, value: float, province: str | None) -> float:
        """That a `value` inside the band reaches the figure of the province, or of any one."""
        if local := self.figure(row, province):
            return 1.0 if value >= local.high else 0.5 if value >= local.low else 0.0
        known = self.figures.get(_band(row, figure), {}).values()
        if len(known) >= _ENOUGH_PROVINCES:
            share = sum((value >= one.low) + (value >= one.high) for one in known) / 2 / len(known)
        else:
            share = math.log(value / figure.low) / math.log(figure.high / figure.low)
        return _DOUBT + (1 - 2 * _DOUBT) * share


def read_provinces(table: Path | None = None) -> Provinces:
    """The built-in figures, with those of the user's `table` in addition or in their place."""
    return _with_table(table, file_stamp(table)) if table else _built_in()


@cache
def _built_in() -> Provinces:
    figures: dict[Band, dict[str, LocalFigure]] = {}
    for band, province, figure in read_rows(TABLES / "provinces.csv", _local_figure):
        figures.setdefault(band, {})[province] = figure
    return Provinces(figures)


@lru_cache(4)
def _with_table(table: Path, stamp: object) -> Provinces:
    figures = {band: dict(known) for band, known in _built_in().figures.items()}
    for band, province, figure in user_rows(table, _COLUMNS, _local_figure):
        figures.setdefault(band, {})[province] = figure
    return Provinces(figures)


def _band(row: Criterion, figure: Figure) -> Band:
    return row.offence, row.tier, figure.amount, figure.low, figure.high


def _local_figure(row: dict[str, Any]) -> tuple[Band, str, LocalFigure]:
    name = parse_text(row["province"])
    ends = [parse_amount(end, "figure") for end in parse_text(row["figure"]).split("..", 1)]
    if not name or not ends[0] or not ends[-1]:
        raise InputError("province or figure is empty. Give both.")
    if not (province := province_named(name)):
        raise InputError(f'"{name}" is no province. Write it as 浙江 or Zhejiang.')
    band = _band_of(row)
    low, high = sorted((ends[0], ends[-1]))
    if low < band[3] or high > band[4]:
        raise InputError(
            f"the figure {parse_text(row['figure'])} is outside the national band. "
            f"Give one from {band[3]:.0f} to {band[4]:.0f}."
        )
    return (
        band,
        province,
        LocalFigure(low, high, parse_text(row.get("source")) or "the given table"),
    )


def _band_of(row: dict[str, Any]) -> Band:
    """The band in force on the row's `from`, or the latest."""
    name, kind = parse_text(row["offence"]), parse_text(row["amount"]).lower()
    tier = f"{parse_amount(row['tier'], 'tier') or 0:g}"
    if len(offence := resolve(name)) != 1:
        raise InputError(f'"{name}" is not one offence. Give its official name, such as 盗窃.')
    try:
        day = date.fromisoformat(parse_text(row.get("from"))[:10] or "9999-01-01")
    except ValueError:
        raise InputError("from is no date. Write it as 2013-04-04, or leave it empty.") from None
    bands = {
        (str(each.tier), each.figure.amount): _band(each, each.figure)
        for rows in version_on(offence[0], day).criteria.values()
        for each in rows
        if each.figure and each.figure.low < each.figure.high
    }
    if (tier, kind) not in bands:
        choices = "; ".join(f"tier {number} and {measure}" for number, measure in bands)
        advice = f"Choose from: {choices}." if bands else "Remove the row, or give an earlier from."
        raise InputError(f'{name} has no provincial band for tier {tier} and "{kind}". {advice}')
    return bands[tier, kind]

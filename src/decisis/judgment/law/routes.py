"""The chance that conduct reaches each tier of one version of the law, and by which route."""

import math
from typing import NamedTuple

from decisis.judgment.law.conditions import Figure
from decisis.judgment.law.conduct import Conduct, Inquiry
from decisis.judgment.law.criteria import Criterion, Version, is_evaluation
from decisis.judgment.law.offences import Tier
from decisis.judgment.law.provinces import Provinces

# Graver cases are rarer: with nothing to go by, a tier is this likely beside the one below it.
_NEXT_TIER = 0.2
_LIGHTER_TIER = 0.4  # with nothing to go by; 情节较轻 is common where the statute offers it
_OWN_SHARE = 0.6  # that an amount shared with another charge or defendant still reaches the figure
# Where a stated amount and the finding on it disagree, the amount is more often the one misread.
_FINDING_PREVAILS = 0.75

_FINDINGS = {
    "数额较大": "large_amount",
    "数量较大": "large_amount",
    "数额巨大": "huge_amount",
    "数量巨大": "huge_amount",
    "数额特别巨大": "especially_huge_amount",
    "数量特别巨大": "especially_huge_amount",
    "情节严重": "serious",
    "情节恶劣": "serious",
    "情节特别严重": "especially_serious",
    "情节特别恶劣": "especially_serious",
    "情节较轻": "petty",
}


class Route(NamedTuple):
    """`weight` is the chance of exactly this tier."""

    tier: Tier
    weight: float
    criterion: Criterion | None
    found: bool
    """The facts hold the tier's own name."""


def routes(version: Version, inquiry: Inquiry, provinces: Provinces) -> list[Route]:
    """In rising order. A tier is as likely to be reached as by its surest route."""
    finding = _finding(version, inquiry)
    if len(version.tiers) > 1 and not version.criteria:
        return _by_name(version, finding)
    found: list[Route] = []
    graver = 0.0
    for tier in reversed(version.tiers):
        if tier.tier <= 1:
            break
        reached, criterion = _reached(tier, version, inquiry, provinces, finding, graver)
        if reached > graver:
            found.append(Route(tier, reached - graver, criterion, tier is finding))
            if (graver := reached) == 1:
                return found[::-1]
    return _lowest(version, inquiry, provinces, finding, 1 - graver) + found[::-1]


def unmet_threshold(version: Version, inquiry: Inquiry, provinces: Provinces) -> Criterion | None:
    """The closed threshold that the stated amount misses, if no other route shows.

    Where the province's own figure is unknown, the amount must miss that of every province.
    """
    for row in version.closed:
        value = inquiry.amounts.get(row.figure.amount) if row.figure else None
        if value is None or not row.figure or not inquiry.meets(row.circumstances):
            continue
        local = provinces.figure(row, inquiry.conduct.province)
        if value >= (local or row.figure).low or _finding(version, inquiry):
            return None
        rows = [each for tier, listed in version.criteria.items() if tier for each in listed]
        return None if any(_shows(each, inquiry, provinces) for each in rows) else row
    return None


def _shows(row: Criterion, inquiry: Inquiry, provinces: Provinces) -> bool:
    if figure := row.figure:
        local = provinces.figure(row, inquiry.conduct.province)
        if inquiry.amounts.get(figure.amount, -1) < (local or figure).low * figure.share:
            return False
    return inquiry.meets(row.circumstances)


def _lowest(
    version: Version, inquiry: Inquiry, provinces: Provinces, finding: Tier | None, left: float
) -> list[Route]:
    """What no graver tier takes goes to the basic tier, or to the lighter one."""
    first = version.tiers[0]
    if first.tier == 0 and len(version.tiers) > 1:
        chance, row = _reached(first, version, inquiry, provinces, finding, 0)
        lighter = min(chance, left)
        basic = version.tiers[1]
        found = [Route(first, lighter, row, first is finding)] if lighter else []
        return found + ([Route(basic, left - lighter, None, False)] if lighter < left else [])
    # Routes that only keep a threshold open are no basis for the tier, and need no search.
    rows = version.criteria.get(first.tier, ())
    row = next((r for r in rows if not r.discretion and _shows(r, inquiry, provinces)), None)
    return [Route(first, left, row, first is finding)]


def _reached(
    tier: Tier,
    version: Version,
    inquiry: Inquiry,
    provinces: Provinces,
    finding: Tier | None,
    graver: float,
) -> tuple[float, Criterion | None]:
    rows = version.criteria[tier.tier]
    if not finding or tier.tier < finding.tier:
        return _surest(rows, version, inquiry, provinces, graver)
    on_amount = finding.name.startswith("数")
    if tier is finding:
        chance, row = _surest(rows, version, inquiry, provinces, 0)
        amount = version.amount or "money"
        if on_amount and amount in inquiry.conduct.upper_bounds:
            return max(chance, _FINDING_PREVAILS), row
        contradicted = on_amount and not chance and amount in inquiry.amounts
        return _FINDING_PREVAILS if contradicted else 1.0, row
    if not on_amount:
        return _surest(rows, version, inquiry, provinces, graver)
    # A finding on the amount settles a band, and an amount that is not stated.
    best, found = _surest(tuple(r for r in rows if not r.figure), version, inquiry, provinces, 0)
    for row in rows:
        figure, chance = row.figure, min(row.chance, 1 - _FINDING_PREVAILS)
        if not figure or row.discretion or chance <= best:
            continue
        value = inquiry.amounts.get(figure.amount, -1)
        if value >= figure.high * figure.share and inquiry.meets(row.circumstances):
            best, found = chance, row
    return best, found


def _surest(
    rows: tuple[Criterion, ...],
    version: Version,
    inquiry: Inquiry,
    provinces: Provinces,
    best: float,
) -> tuple[float, Criterion | None]:
    """The route with the greatest chance, if that is above `best`."""
    conduct, found = inquiry.conduct, None
    for row in rows:
        chance = 1.0 if conduct.given and _is_given(row, conduct.given) else row.chance
        if figure := row.figure:
            value = inquiry.amounts.get(figure.amount)
            if value is None:
                chance *= _NEXT_TIER ** abs(row.tier - 1) if figure.amount == version.amount else 0
            elif not figure.admits(value):
                continue
            elif not figure.below:
                chance = _with_amount(chance, row, figure, value / figure.share, conduct, provinces)
        if chance > best and inquiry.meets(row.circumstances):
            best, found = chance, row
            if best == 1:
                break
    return best, found


def _with_amount(
    chance: float,
    row: Criterion,
    figure: Figure,
    value: float,
    conduct: Conduct,
    provinces: Provinces,
) -> float:
    """The chance of a route whose amount reaches at least the lowest figure of its band."""
    discretion, read_rightly = (chance, 1.0) if row.discretion else (1.0, chance)
    if figure.amount in conduct.upper_bounds:
        read_rightly *= _OWN_SHARE
    if read_rightly < 1 and figure.low:
        # Doubt about an amount fades as it rises above the figure: tenfold, it is squared.
        read_rightly = 1 - (1 - read_rightly) ** (1 + math.log10(value / figure.low))
    in_band = provinces.chance(row, figure, value, conduct.province) if value < figure.high else 1
    return discretion * read_rightly * in_band


def _is_given(row: Criterion, given: frozenset[str]) -> bool:
    """What the user states needs no allowance for a misreading."""
    if row.discretion or (row.figure and row.figure.amount not in given):
        return False
    return all(name in given for name, present in row.circumstances if present)


def _finding(version: Version, inquiry: Inquiry) -> Tier | None:
    """The gravest tier that the facts name, or the user by its circumstance."""
    conduct = inquiry.conduct
    for tier in version.findings:
        name, circumstance = tier.name, _FINDINGS.get(tier.name)
        if circumstance and (circumstance in conduct.given or not conduct.text):
            found = conduct.circumstances.get(circumstance, False)
        elif name in conduct.text:
            found = conduct.circumstances.get(circumstance or "", True) and inquiry.mentions(name)
        else:
            continue
        overridden = name.startswith("数") and (version.amount or "money") in conduct.given
        if found and not (overridden and version.criteria):
            return tier
    return None


def _by_name(version: Version, finding: Tier | None) -> list[Route]:
    """For an offence without criteria, only a tier's own name in the facts narrows the choice."""
    if finding and is_evaluation(finding.name):
        return [Route(finding, 1.0, None, True)]
    tiers = [tier for tier in version.tiers if not finding or tier.tier >= finding.tier]
    odds = [
        _NEXT_TIER ** (tier.tier - 1) if tier.tier else _LIGHTER_TIER / (1 - _LIGHTER_TIER)
        for tier in tiers
    ]
    total = sum(odds)
    return [Route(t, n / total, None, t is finding) for t, n in zip(tiers, odds, strict=True)]

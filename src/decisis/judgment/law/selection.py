"""The tiers that conduct may fall in, under the lighter of the law of its day and today's."""

from dataclasses import dataclass, field
from datetime import MAXYEAR, date
from functools import cache
from typing import Literal

from decisis.judgment.law.basis import basis_of, below_threshold
from decisis.judgment.law.conduct import Conduct, Inquiry
from decisis.judgment.law.criteria import Version, version_on
from decisis.judgment.law.elements import Element
from decisis.judgment.law.limits import limits_of
from decisis.judgment.law.offences import Tier, offences
from decisis.judgment.law.provinces import Provinces, read_provinces
from decisis.judgment.law.routes import Route, routes, unmet_threshold
from decisis.judgment.terms import LIFE_MONTHS

_ROUNDING = 1e-9  # what subtracting weights leaves behind is no possible tier


@dataclass(frozen=True, slots=True, eq=False)
class PossibleTier:
    tier: Tier
    weight: float
    route: Route = field(repr=False)
    version: Version = field(repr=False)
    conduct: Conduct = field(repr=False)
    provinces: Provinces = field(repr=False)

    @property
    def basis(self) -> tuple[str, ...]:
        """Worded on demand, since training and scoring never read it."""
        return basis_of(self.route, self.version, self.conduct, self.provinces)


@dataclass(frozen=True, slots=True)
class Selection:
    tiers: tuple[PossibleTier, ...]
    """In rising order, with weights that sum to 1. Empty exactly where there is `no_offence`."""
    law: Literal["unchanged", "then", "today"]
    """Whether the law has changed since the offence, and if so, which version article 12 picks."""
    no_offence: str | None = None
    missing: tuple[str, ...] = ()
    """The amount that selects the tier and is not stated, or the harms of which none is."""
    elements: tuple[Element, ...] = ()
    """Those found on the way. One that could not have changed the outcome is not sought."""
    tried_by: date | None = None
    """The end of the limitation period, if it has passed and a later law would be lighter."""

    @property
    def likeliest(self) -> PossibleTier:
        """The median by weight, which unlike the mode never falls as the case grows graver."""
        left = 0.5 - _ROUNDING
        for possible in self.tiers:
            if (left := left - possible.weight) <= 0:
                break
        return possible

    @property
    def law_basis(self) -> str | None:
        if self.tried_by:
            return (
                f"taken as tried by {self.tried_by.year}, when prosecution became time-barred "
                "(刑法, article 87); at a trial today a later, lighter law would apply (article 12)"
            )
        if self.law == "unchanged":
            return None
        if self.law == "today":
            return "the later law applies, being lighter than that of the day (刑法, article 12)"
        return "the law of the day applies, as the later one is no lighter (刑法, article 12)"


def select_tiers(
    offence: str,
    conduct: Conduct,
    provinces: Provinces | None = None,
    *,
    today: date | None = None,
    officer: bool = False,
) -> Selection:
    """`offence` is an official name, and `today` the day of the trial.

    An offence that is time-barred cannot be on trial today, so it is taken to have been tried
    within its limitation period. An `officer` answers for a company's offence.
    """
    provinces, inquiry = provinces or read_provinces(), Inquiry(conduct)
    then = version_on(offence, conduct.day, officer)
    today = today or date.today()
    trial = min(today, time_barred(_heaviest(then), conduct.day))
    now = version_on(offence, max(trial, conduct.day), officer)
    if not then.tiers:
        return Selection((), "then", _not_in_force(offence, conduct.day))
    # An offence that has been repealed was merged into another, so the conduct is still punished.
    changed = now is not then and bool(now.tiers)
    law: Literal["unchanged", "then", "today"] = "then" if changed else "unchanged"
    if row := unmet_threshold(then, inquiry, provinces):
        return Selection((), law, below_threshold(row, conduct, provinces))
    found = [(route, route.weight, then) for route in routes(then, inquiry, provinces)]
    if changed:
        if row := unmet_threshold(now, inquiry, provinces):
            return Selection((), "today", below_threshold(row, conduct, provinces))
        found = _lighter(found, routes(now, inquiry, provinces), now)
        if any(version is now for _, _, version in found):
            law = "today"
    tiers = [PossibleTier(r.tier, weight, r, v, conduct, provinces) for r, weight, v in found]
    missing = _missing(found[-1][2], inquiry, [route for route, _, _ in found])
    elements = tuple(inquiry.elements)  # before a law that does not apply adds its own
    latest = version_on(offence, today, officer) if conduct.day < trial < today else now
    eased = latest is not now and latest.tiers and _is_lighter(latest, found, inquiry, provinces)
    return Selection(tuple(tiers), law, None, missing, elements, trial if eased else None)


def _is_lighter(
    later: Version,
    found: list[tuple[Route, float, Version]],
    inquiry: Inquiry,
    provinces: Provinces,
) -> bool:
    if unmet_threshold(later, inquiry, provinces):
        return True
    kept = _lighter(found, routes(later, inquiry, provinces), later)
    return any(version is later for _, _, version in kept)


def time_barred(heaviest: int, day: date) -> date:
    """Article 87, by the heaviest sentence. After 20 years the gravest may still be tried."""
    if heaviest >= LIFE_MONTHS:
        return date.max
    years = 5 if heaviest < 60 else 10 if heaviest < 120 else 15
    return date(min(day.year + years, MAXYEAR), day.month, min(day.day, 28))


@cache
def _heaviest(version: Version) -> int:
    return max((limits_of(tier).heaviest for tier in version.tiers), default=LIFE_MONTHS)


@cache
def severity(tier: Tier) -> tuple[int, ...]:
    """Article 12 compares the highest penalties first, and then the lowest."""
    most, least = tier.most_months or 0, tier.least_months or 0
    if not most and (tier.life or tier.death):
        most = least = 1000 if tier.life else 2000  # above any fixed term
    lighter_kinds = tier.detention + tier.surveillance + (tier.fine == "alone")
    return tier.death, tier.life or tier.death, most, least, -lighter_kinds, tier.fine_required


def _lighter(
    then: list[tuple[Route, float, Version]], today: list[Route], now: Version
) -> list[tuple[Route, float, Version]]:
    """Pairs the two laws' outcomes from the mildest up, and keeps the lighter of each pair.

    What is unknown, such as the province, is the same under both. So a case that is among the
    graver under one law is among the graver under the other.
    """
    kept: list[tuple[Route, float, Version]] = []
    later = iter(today)
    new, unpaired = today[0], 0.0
    for old, left, earlier in then:
        while left > _ROUNDING:
            if unpaired <= _ROUNDING:
                new = next(later, new)
                unpaired = new.weight
            weight = min(left, unpaired)
            left, unpaired = left - weight, unpaired - weight
            is_lighter = new.tier is not old.tier and severity(new.tier) < severity(old.tier)
            route, version = (new, now) if is_lighter else (old, earlier)
            if kept and severity(kept[-1][0].tier) == severity(route.tier):
                same_route, same_weight, same_version = kept.pop()
                weight += same_weight
                if not is_lighter:
                    route, version = same_route, same_version
            kept.append((route, weight, version))
    return kept


def _missing(version: Version, inquiry: Inquiry, found: list[Route]) -> tuple[str, ...]:
    if version.harms:
        if any(map(inquiry.holds, version.harms)) or found[0].tier.tier > 2:
            return ()
        return tuple("minor_injury" if harm == "injury" else harm for harm in version.harms)
    if not version.amount or version.amount in inquiry.amounts:
        return ()
    settled = len(found) == 1 and (found[0].found or found[0].criterion or not version.closed)
    return () if settled else (version.amount,)


def _not_in_force(name: str, day: date) -> str:
    offence = offences()[name]
    if offence.until and day >= offence.until:
        return f"{name} ceased to be an offence of its own on {offence.until} ({offence.source})"
    why = f"{name} became an offence only on {offence.since} (刑法, article 12)"
    formerly = " or ".join(offence.formerly)
    return f"{why}; earlier conduct may be {formerly}" if formerly else why
